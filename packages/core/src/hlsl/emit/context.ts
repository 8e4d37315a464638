/** What places, conversions and the expansions of builtins can ask of lowering. */
import type { CompileOptions, Stage } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Where } from '../../diagnostics/span.ts'
import type { Builder } from '../../ir/builder.ts'
import type { Instruction, Module } from '../../ir/module.ts'
import type * as ir from '../../ir/types.ts'
import type { MemoryLayout } from '../types/layout.ts'
import type { Field, ObjectType, Type } from '../types/types.ts'
import type { Place } from './place.ts'

export interface EmitContext {
  readonly options: CompileOptions
  readonly reporter: Reporter
  readonly module: Module
  readonly builder: Builder
  readonly places: Places
  readonly stageServices: StageServices

  /**
   * The one matrix convention: `floatRxC` is a matrix of R columns, each holding an HLSL row of C components. An
   * integer or bool matrix is an array of its R rows. Any type with one row or one column is a vector, and any with
   * one component is a scalar. A struct has a member for each of its `slots`. A `ConstantBuffer<T>` is its `T`.
   */
  irType(type: Type): ir.Type

  /** Fails with a `wrong-stage` error, such as "'ddx' is not available in a vertex shader". */
  requireStage(stages: readonly Stage[], what: string, where: Where): void

  /** Fails where another target is being written. `feature` is the subject of the message. */
  requireSpirv(feature: string, where: Where): void

  /** What a variable of an object type starts with: a new ray query, or else a handle that is unset. */
  newObject(type: Type): Instruction

  /** Fails with a `limit-exceeded` error where a value of so many parts is too large to build one by one. */
  requireFlattenable(parts: number): void
}

export interface Places {
  /** A value, as a place that is only read. */
  value(value: Instruction, type: Type): Place
  /** What a pointer outside any buffer points to. It is global where the pointer is an `Op.Global`. */
  pointer(pointer: Instruction, type: Type): Place
  /** A new variable of the current function. */
  temporary(type: Type, name?: string): Place
  /** `place`, seen as another type: loads and stores convert. */
  converted(place: Place, type: Type): Place
  /** An element of a structured buffer. */
  bufferElement(handle: Instruction, type: ObjectType, index: Instruction): Place
  /** The layout of a structured buffer's elements, as an array whose `stride` is theirs. */
  bufferLayout(type: ObjectType): MemoryLayout
  /** A pointer to the `uint` at a word index of a byte-address buffer. */
  bufferWord(handle: Instruction, index: Instruction): Instruction

  /** A pointer to a table that holds a constant, so that it can be indexed at run time. */
  constantTable(constant: Instruction): Instruction

  bitField(word: Place, field: Field): Place
  slotOfWhole(whole: Place, field: Field): Place
  elementOfWhole(whole: Place, index: Instruction, type: Type): Place
}

/** The stage's inputs and outputs, for builtins that use them. */
export interface StageServices {
  /**
   * Loads a builtin input by its SPIR-V name, declaring it on first use, and shares the variable with any semantic of
   * the same meaning. `type` is the HLSL type of the variable as Vulkan has it.
   */
  loadBuiltin(builtin: string, type: Type, where: Where): Instruction
  /** `stream.Append(vertex)` */
  appendVertex(stream: Place, vertex: Instruction): void
  restartStrip(stream: Place): void
}
