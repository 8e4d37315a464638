/**
 * The IR: one entry point and all that it can reach, with no trace of HLSL or of a target's syntax.
 *
 * A block is an array of instructions, each defining at most one value. A value is computed where its instruction
 * stands, once each time that control passes there. It is visible in the rest of that block and in the blocks nested
 * there, and nowhere else: not even between the three blocks of one loop. There are no phi nodes; whatever changes,
 * or leaves a block, goes through a variable with explicit loads and stores. A block that has no terminator goes on
 * with whatever follows it. A function that returns a value never runs off its end.
 *
 * Before legalisation a handle is a value like any other, and may be stored, passed, returned or put in a struct.
 * After it, the only instructions whose type holds a handle are `Op.Resource`s with all their indices.
 */
import type { Stage } from '../api/options.ts'
import { type Position, WHOLE_FILE } from '../diagnostics/span.ts'
import { emptyList } from '../lists.ts'
import { ConstantTable } from './constants.ts'
import type { InlineDecoration, InlineSpirv } from './inline-spirv.ts'
import { Op } from './ops.ts'
import type { Payload, Scalar } from './payloads.ts'
import { type HandleType, type ScalarType, type Type, TypeTable } from './types.ts'

export enum Space {
  /** Not a pointer. */
  None,
  Function,
  Private,
  Workgroup,
  Input,
  Output,
  /** Within any buffer. Its `Resource` says which kind, since a parameter's handle may stand for several. */
  Buffer,
  /** Within any buffer, reached by its device address. */
  Device,
  /** A storage class that inline SPIR-V names by number. The `Global` has it. */
  Numbered,
  TaskPayload,
  RayPayload,
  IncomingRayPayload,
  HitAttribute,
  CallableData,
  IncomingCallableData,
}

export type Block = Instruction[]

export const NO_OPERANDS: Instruction[] = emptyList()
const NO_BLOCKS: Block[] = emptyList()

export class Instruction {
  /** Unique in the module and below its `bound`, so that passes can keep their data in arrays. */
  readonly id: number
  // V8 takes a field that was only ever set once for a constant, and the first rewrite of an instruction would then
  // throw away the optimised code of every pass. So those that are seldom rewritten get a value before their own.
  op: Op = Op.Constant
  /** Of the value; for a pointer, of what it points to. */
  type: Type
  space: Space
  /** Each instruction has an array of its own, unless it is empty. */
  operands: Instruction[] = NO_OPERANDS
  data: Payload = undefined
  blocks: Block[]
  at: Position
  /** From the source, or ''. Names are hints, and need not be unique. */
  name: string

  constructor(id: number, op: Op, type: Type, operands: Instruction[], data: Payload, at: Position) {
    this.id = id
    this.op = op
    this.type = type
    this.space = Space.None
    this.operands = operands
    this.data = data
    this.blocks = NO_BLOCKS
    this.at = at
    this.name = ''
  }
}

export interface IrFunction {
  name: string
  /** No pointer argument is reachable by the callee in any other way, so none alias. */
  parameters: Instruction[]
  returnType: Type
  body: Block
  at: Position
}

/** What a stage input or output is bound to: a builtin or a location. */
export interface StageBinding {
  /** SPIR-V's name. The variable has the type that Vulkan asks for, with 32-bit integers as `uint`. */
  builtin?: string
  /** As the source spells it. */
  semantic?: string
  /** For targets that match by name: what stands in for the semantic, where linked stages cannot both go by that. */
  linkName?: string
  location?: number
  component?: number
  /** For dual-source blending. */
  blendIndex?: number
  /** Set wherever Vulkan needs it, as for a fragment shader's integer inputs. */
  flat?: boolean
  noPerspective?: boolean
  centroid?: boolean
  sample?: boolean
  patch?: boolean
  perPrimitive?: boolean
  /** An array of the values at the triangle's three vertices. */
  perVertex?: boolean
  invariant?: boolean
  stream?: number
}

/** A variable at module scope. A stage variable is a scalar, vector or matrix, or arrays of those; never a struct. */
export interface Global {
  /** Its `Op.Global`, which has its name, type and space. */
  readonly pointer: Instruction
  /** A constant. */
  initializer: Instruction | undefined
  /** Nothing stores to it, so it always holds its initializer. */
  isConstant: boolean
  binding: StageBinding | undefined
  /** For `Space.Numbered`. */
  storageClass?: number
  decorations?: readonly InlineDecoration[]
}

/**
 * Where the application binds a resource. Every module of an entry point shares it, so it is also the resource's
 * identity between targets. It gets its numbers after legalisation, when it is known which counters are needed.
 */
export interface BindingPoint {
  readonly name: string
  set: number
  binding: number
  /** Where it goes in WebGPU, with `wgsl` on. */
  webgpu: { group: number; binding: number; samplerBinding: number } | undefined
}

export function createBindingPoint(name: string): BindingPoint {
  return { name, set: 0, binding: 0, webgpu: undefined }
}

export interface Resource {
  readonly name: string
  /** Of one element. A ray query is a resource with no binding, private to the invocation. */
  readonly type: HandleType
  /** The lengths of its array dimensions, outermost first; 0 is unbounded, until a back end finds it a length. */
  dimensions: readonly number[]
  /** For a buffer. */
  readonly bufferKind: 'uniform' | 'storage' | 'pushConstant' | 'shaderRecord' | undefined
  readonly isWritable: boolean
  readonly isCoherent: boolean
  /** Accesses are ordered between the fragments of one pixel. */
  readonly isRasterizerOrdered: boolean
  /** For a sampler, or a combined image. */
  readonly isComparison: boolean
  /** For a storage image or a texel buffer: SPIR-V's name, such as `Rgba32f` or `Unknown`. */
  readonly format: string
  readonly inputAttachmentIndex: number | undefined
  /** A storage buffer whose block is one `int`, with the same dimensions. It is not listed in the module's resources. */
  counter: Resource | undefined
  readonly point: BindingPoint
  readonly decorations?: readonly InlineDecoration[]
  readonly at: Position
}

export interface SpecConstant {
  readonly specId: number
  readonly defaultValue: Scalar
}

export interface ExecutionMode {
  /** SPIR-V's name, such as `EarlyFragmentTests` or `OutputVertices`. */
  readonly name: string
  readonly operands: readonly number[]
}

export class Module {
  readonly stage: Stage
  readonly types = new TypeTable()
  readonly constants = new ConstantTable(this)
  /** The entry point takes and returns nothing, and has the name that the user gave. */
  entry!: IrFunction
  /** Callees come before their callers, so the entry point is last. There is no recursion. */
  functions: IrFunction[] = []
  /** Inputs and outputs stay in the output even where nothing uses them. */
  globals: Global[] = []
  readonly resources: Resource[] = []
  readonly specConstants: Instruction[] = []
  /** Those that the source declares. A writer adds those that follow from the code, such as `DepthReplacing`. */
  readonly modes: ExecutionMode[] = []
  /** 0 where a specialization constant sets it, so that nothing may count on its value. */
  workgroupSize: [number, number, number] | undefined = undefined
  /** Where any axis is 0 there: for each, a constant or a specialization constant, of `int` or `uint`. */
  specializedSize: readonly Instruction[] | undefined = undefined
  /** Variables of the entry point that stand for inputs which the stage lacks, so nothing may depend on them. */
  readonly absentInputs: Instruction[] = []
  /** Where the source first has `precise`. If it has, no float operations may be fused. */
  preciseAt: Position | undefined = undefined
  /** The source has `NonUniformResourceIndex`, so any index into resources may differ between invocations. */
  hasNonUniformIndices = false
  inline: InlineSpirv | undefined = undefined
  /** One more than the highest instruction id. */
  bound = 0

  constructor(stage: Stage) {
    this.stage = stage
  }

  /** Makes an instruction that stands in no block yet. */
  create(op: Op, type: Type, operands: Instruction[], data: Payload, at: Position = WHOLE_FILE): Instruction {
    return new Instruction(this.bound++, op, type, operands.length === 0 ? NO_OPERANDS : operands, data, at)
  }

  addGlobal(name: string, type: Type, space: Space, at: Position, binding?: StageBinding): Global {
    const pointer = this.create(Op.Global, type, NO_OPERANDS, undefined, at)
    const global: Global = { pointer, initializer: undefined, isConstant: false, binding }
    pointer.data = global
    pointer.space = space
    pointer.name = name
    this.globals.push(global)
    return global
  }

  addSpecConstant(name: string, type: ScalarType, data: SpecConstant, at: Position): Instruction {
    const constant = this.create(Op.SpecConstant, type, NO_OPERANDS, data, at)
    constant.name = name
    this.specConstants.push(constant)
    return constant
  }
}
