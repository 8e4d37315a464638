/** What the source spells out in SPIR-V's own numbers. No other target ever sees it: lowering refuses it for them. */
import type { Position } from '../diagnostics/span.ts'
import type { Instruction } from './module.ts'
import type { CatalogEntry } from './spirv-catalog.ts'

/** The `data` of an `Op.Inline`. */
export interface InlineInstruction {
  readonly opcode: number
  /** For an extended instruction, such as `GLSL.std.450`. */
  readonly set: string | undefined
  /**
   * For each operand. A `literal` must be a constant by the time it is written, a `reference` is a pointer or a handle,
   * and of a `type` only the type is written.
   */
  readonly passings: readonly ('value' | 'literal' | 'reference' | 'type')[]
  /** Of its result. */
  readonly decorations: readonly InlineDecoration[]
}

export interface InlineDecoration {
  readonly number: number
  /** With `id`, each number stands for a `uint` constant. */
  readonly form: 'literal' | 'id' | 'string'
  readonly operands: readonly (number | string)[]
}

export interface InlineMode {
  readonly number: number
  /** Constants; with `takesIds`, specialization constants too. */
  readonly operands: readonly Instruction[]
  readonly takesIds: boolean
  readonly at: Position
}

export class InlineSpirv {
  /** Those that the source asks for. */
  readonly capabilities = new Map<number, Position>()
  readonly extensions = new Map<string, Position>()
  readonly modes: InlineMode[] = []
  /** The opcodes, modes, builtins and decorations that the source names, for what they need in turn. */
  readonly uses = new Map<CatalogEntry, Position>()
  hasInstructions = false
}

/** The numbers of SPIR-V that mean something to the front end. */
export enum KnownOpcode {
  ExtInst = 12,
  TypeInt = 21,
  TypeFloat = 22,
  TypeSampler = 26,
  TypeArray = 28,
  TypeRuntimeArray = 29,
  TypePointer = 32,
  Load = 61,
  Store = 62,
  ConvertPtrToU = 117,
  ExecutionModeId = 331,
  DecorateId = 332,
  CopyLogical = 400,
  CooperativeMatrixLength = 4460,
  TypeRayQuery = 4472,
  TypeAccelerationStructure = 5341,
  DecorateString = 5632,
}

export enum KnownStorageClass {
  UniformConstant = 0,
  Input = 1,
  Uniform = 2,
  Output = 3,
  Workgroup = 4,
  Private = 6,
  Function = 7,
  PushConstant = 9,
  StorageBuffer = 12,
  PhysicalStorageBuffer = 5349,
}
