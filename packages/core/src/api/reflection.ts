import type { HeapKind } from './binding-options.ts'
import type { Annotations, PlainValue, SamplerState } from './effects.ts'
import type { Embedding } from './embedding.ts'
import type { GlslReflection } from './glsl.ts'
import type { Stage } from './options.ts'

/** Plain JSON, with names and types as the HLSL spells them. */
export interface Reflection {
  stage: Stage
  /** As in the SPIR-V. The WGSL has one entry point, so needs no name. */
  entryPoint: string
  inputs: Varying[]
  outputs: Varying[]
  builtins: BuiltinVarying[]
  resources: Resource[]
  pushConstants?: PushConstants
  specConstants: SpecConstant[]
  workgroupSize?: [number, number, number]
  /** Where specialization constants set the size: for each axis, the name of its constant. `workgroupSize` has the defaults. */
  workgroupSizeConstants?: (string | null)[]
  capabilities: string[]
  extensions: string[]
  /** Every device feature that the SPIR-V needs, by Vulkan's name for it. */
  vulkan: { features: string[] }
  /** With `wgsl` on: the `GPUFeatureName`s that the device must have, and any limits above WebGPU's defaults. */
  webgpu?: { features: string[]; limits?: Record<string, number>; embedding?: Embedding }
  /** With `glsl` on, for a vertex or fragment shader. */
  glsl?: GlslReflection
}

export interface Varying {
  name: string
  semantic?: string
  /** Between linked stages, the type that both have in their code, which may be wider than the one declared. */
  type: string
  location: number
  locationCount: number
  /** The HLSL qualifiers, such as `nointerpolation` or `noperspective centroid`. */
  interpolation?: string
}

export interface BuiltinVarying {
  name: string
  semantic?: string
  type: string
  /** SPIR-V's name, such as `FragCoord`. */
  builtin: string
  direction: 'input' | 'output'
}

export type ResourceKind =
  | 'uniformBuffer'
  | 'storageBuffer'
  | 'sampledImage'
  | 'storageImage'
  | 'sampler'
  | 'combinedImageSampler'
  | 'uniformTexelBuffer'
  | 'storageTexelBuffer'
  | 'inputAttachment'
  | 'accelerationStructure'

/** What an effect file tells its host about a uniform or a resource. */
export interface EffectHints {
  /** As written, such as the `WorldViewProjection` of `float4x4 wvp : WorldViewProjection`. */
  semantic?: string
  annotations?: Annotations
}

export interface Resource extends EffectHints {
  /** A cbuffer goes by its block's name, loose uniforms by `$Globals`, and a hidden counter by `counter.var.NAME`. */
  name: string
  type: string
  kind: ResourceKind
  set: number
  binding: number
  count: number | 'unbounded'
  used: boolean
  writable: boolean
  /** A descriptor heap is listed once for each type that the shader takes from it, and those share a binding. */
  heap?: HeapKind
  /** A constant buffer's block, or a structured buffer's element, whose `size` is then the stride. */
  layout?: Layout
  /** For a `cbuffer`, a `tbuffer` or `$Globals` that is used: the members that the entry point never reads, if any. */
  unusedMembers?: string[]
  /** For a storage image or a texel buffer: SPIR-V's name, such as `Rgba8` or `Unknown`. */
  format?: string
  samplerState?: SamplerState
  /** With `wgsl` on. */
  webgpu?: WebgpuBinding
}

/** A bind group layout entry, less its visibility. */
export interface WebgpuBinding {
  group: number
  binding: number
  /**
   * An array of resources is this many entries, from `binding` and from `samplerBinding` on, in row-major order. An
   * unbounded one has those up to the highest that the shader can index.
   */
  count?: number
  buffer?: { type: 'uniform' | 'storage' | 'read-only-storage'; minBindingSize: number }
  sampler?: { type: 'filtering' | 'non-filtering' | 'comparison' }
  texture?: {
    /** `unfilterable-float` where the shader never filters the texture, since that accepts the most formats. */
    sampleType: 'float' | 'unfilterable-float' | 'depth' | 'sint' | 'uint'
    viewDimension: WebgpuViewDimension
    multisampled: boolean
  }
  storageTexture?: {
    access: 'write-only' | 'read-only' | 'read-write'
    format: string
    viewDimension: WebgpuViewDimension
  }
  /**
   * A texture that has atomic operations is a `buffer`. It starts with four `u32`s: the width, the height, the depth or
   * the layers, and the texels from one row to the next. The texels follow, in this format.
   */
  atomicTexture?: { format: string; viewDimension: WebgpuViewDimension }
  /** A combined image sampler is two entries: `texture` at `binding`, and `sampler` here. */
  samplerBinding?: number
  /** The WGSL's variables, where the shader uses them. An array has one for each element, or `null`. */
  name?: string
  samplerName?: string
  names?: (string | null)[]
  samplerNames?: (string | null)[]
}

export type WebgpuViewDimension = '1d' | '2d' | '2d-array' | 'cube' | 'cube-array' | '3d'

export interface PushConstants {
  name: string
  layout: Layout
  /** With `wgsl` on: the uniform buffer that stands in for them. */
  webgpu?: WebgpuBinding
}

export interface SpecConstant {
  name: string
  id: number
  type: string
  /** A 64-bit integer past 2^53 is a decimal string. */
  default: number | boolean | string
}

/**
 * Where a value's bytes are. For a cbuffer, `type` is its name. An array of structs lists the members of one element.
 * Scalars are spelt by the width that they have in the buffer: `float`, or `float16_t` with 16-bit types on, not `half`.
 */
export interface Layout {
  /** Such as `float4x4`, `Light[8]` or `float[2][3]`. */
  type: string
  size: number
  /** Between the elements of the outermost dimension; the inner dimensions divide it evenly. */
  arrayStride?: number
  /** Between the rows of a `rowMajor` matrix, else between its columns. */
  matrixStride?: number
  /** In HLSL's sense, as the `row_major` keyword. */
  rowMajor?: boolean
  members?: Member[]
}

export interface Member extends Layout, EffectHints {
  name: string
  /** From the start of the enclosing struct. */
  offset: number
  /** A uniform's initializer, in the shape that the packer takes. */
  default?: PlainValue
}
