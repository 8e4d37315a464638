/** What an instruction's `data` holds. `Op` says which operation takes which. */
import type { InlineInstruction } from './inline-spirv.ts'
import type { Global, IrFunction, Resource, SpecConstant } from './module.ts'

/** A bool is 0 or 1, and a 64-bit integer is a bigint. A number is already wrapped or rounded to its type. */
export type Scalar = number | bigint

/**
 * - `sampler` is absent for a combined image.
 * - `coordinate` ends with the layer of an arrayed image. It is 32-bit floats for sampling, else 32-bit integers.
 * - `offset` is signed integers; `offsets` is a constant array of four of those, for a gather.
 * - `value` has four components.
 */
export type ImageRole =
  | 'image'
  | 'sampler'
  | 'coordinate'
  | 'reference'
  | 'bias'
  | 'lod'
  | 'gradientX'
  | 'gradientY'
  | 'offset'
  | 'offsets'
  | 'sample'
  | 'minLod'
  | 'value'

/** The result is four texel scalars, or one float for a sample with a `reference`. */
export interface ImageAccess {
  /** What each operand is. The image comes first. */
  readonly roles: readonly ImageRole[]
  /** The channel that a gather reads. */
  readonly component: number
  /** The result is then the pair of a `uint` status and the usual result. */
  readonly isSparse: boolean
}

export interface Derivative {
  readonly axis: 'x' | 'y' | 'width'
  readonly precision: 'any' | 'coarse' | 'fine'
}

export type AtomicOperation = 'add' | 'min' | 'max' | 'and' | 'or' | 'xor' | 'exchange' | 'compareExchange'

export interface Barrier {
  /** Waits for the other invocations of the workgroup or patch. */
  readonly synchronizes: boolean
  readonly workgroupMemory: boolean
  /** Buffers and images. */
  readonly deviceMemory: boolean
}

export interface SubgroupOperation {
  /**
   * - `elect` (): bool. `all` and `any` (bool): bool. `allEqual` (scalar): bool.
   * - `ballot` (bool): `uint4`. `ballotCount` (`uint4`): `uint`.
   * - `first` (value). `shuffle` and `quadBroadcast` (value, `uint` lane, which need not be constant).
   * - `quadSwapX`, `quadSwapY` and `quadSwapDiagonal` (value).
   * - The arithmetic ones (value).
   */
  readonly name:
    | 'elect'
    | 'all'
    | 'any'
    | 'allEqual'
    | 'ballot'
    | 'ballotCount'
    | 'first'
    | 'shuffle'
    | 'quadBroadcast'
    | 'quadSwapX'
    | 'quadSwapY'
    | 'quadSwapDiagonal'
    | 'add'
    | 'multiply'
    | 'min'
    | 'max'
    | 'and'
    | 'or'
    | 'xor'
  /** For the arithmetic ones and `ballotCount`: over the lanes below this one, not over all. */
  readonly isPrefix: boolean
}

/** SPIR-V's names, between `OpRayQueryGet` and `KHR`. */
export type RayQueryGetter =
  | 'RayTMin'
  | 'RayFlags'
  | 'WorldRayDirection'
  | 'WorldRayOrigin'
  | 'IntersectionType'
  | 'IntersectionT'
  | 'IntersectionInstanceCustomIndex'
  | 'IntersectionInstanceId'
  | 'IntersectionInstanceShaderBindingTableRecordOffset'
  | 'IntersectionGeometryIndex'
  | 'IntersectionPrimitiveIndex'
  | 'IntersectionBarycentrics'
  | 'IntersectionFrontFace'
  | 'IntersectionCandidateAABBOpaque'
  | 'IntersectionObjectRayDirection'
  | 'IntersectionObjectRayOrigin'
  | 'IntersectionObjectToWorld'
  | 'IntersectionWorldToObject'

/** SPIR-V's names, between `Op` and `KHR`. A ray query is passed as a handle, and a payload as a global. */
export type RayOperation =
  | 'TraceRay'
  | 'ExecuteCallable'
  | 'ReportIntersection'
  | 'RayQueryInitialize'
  | 'RayQueryProceed'
  | 'RayQueryTerminate'
  | 'RayQueryGenerateIntersection'
  | 'RayQueryConfirmIntersection'

/** A number is `unroll`, with the most rounds that the loop may be unrolled to. */
export type ControlHint = 'none' | 'flatten' | 'branch' | 'unroll' | 'loop' | number

export interface SwitchCases {
  /** For each block, its values. */
  readonly values: readonly (readonly Scalar[])[]
  /** The block that takes every other value, or -1. */
  readonly defaultIndex: number
  readonly hint: ControlHint
}

export type Payload =
  | undefined
  | Scalar
  | string
  | readonly number[]
  | Global
  | Resource
  | SpecConstant
  | IrFunction
  | ImageAccess
  | Derivative
  | Barrier
  | SubgroupOperation
  | InlineInstruction
  | SwitchCases
