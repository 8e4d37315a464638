import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Builder } from '../../ir/builder.ts'
import type { Instruction, Module } from '../../ir/module.ts'
import type { Op } from '../../ir/ops.ts'
import type { StructType, Type } from '../../ir/types.ts'
import type { Embedder } from './embedded/embedder.ts'
import { withMarks } from './source-map.ts'

/** A module on its way to text, with what the passes have decided that the IR has no place for. */
export abstract class TextTarget {
  readonly module: Module
  readonly reporter: Reporter
  readonly builder: Builder
  /** Instructions that are written as a call of this name. Their `op` then tells only what effects they have. */
  readonly builtinCalls = new Map<Instruction, string>()
  /** Globals that the application fills and the shader never writes. */
  readonly readOnlyGlobals = new Set<Instruction>()
  /** Variables that are declared as such even if they are assigned only once. */
  readonly mutableVariables = new Set<Instruction>()
  /** A struct of values, and the struct whose declaration serves for both. */
  readonly sharedStructs = new Map<Type, StructType>()
  /** For parameters that are textures or samplers, whose types in the IR do not say enough. */
  readonly parameterTypes = new Map<Instruction, string>()
  /** Where the stage has become a function within an engine's shader. */
  embedder: Embedder | undefined
  /** Whether the printed lines carry their positions, for a source map. */
  isMapped = false
  /** `Op.Select` is written as `?:`, which runs only one of its arms. */
  abstract readonly selectsLazily: boolean
  /** The variable of a buffer is a value like any other, where one of GLSL's blocks is not. */
  abstract readonly readsBuffersWhole: boolean
  /** As messages call it. */
  abstract readonly platform: string

  constructor(module: Module, reporter: Reporter) {
    this.module = module
    this.reporter = reporter
    this.builder = new Builder(module)
  }

  call(op: Op, name: string, type: Type, operands: Instruction[]): Instruction {
    const call = this.builder.append(op, type, operands)
    this.builtinCalls.set(call, name)
    return call
  }

  /** `lines` must be whole ones. One that has a position already keeps it. */
  mark(lines: string, at: Position): string {
    return this.isMapped ? withMarks(lines, at) : lines
  }

  /** `feature` completes "The platform has no". */
  refuse(feature: string, at: Position, advice?: string): never {
    return this.fail(`${this.platform} has no ${feature}${advice === undefined ? '' : `; ${advice}`}`, at)
  }

  abstract fail(message: string, at: Position): never
}
