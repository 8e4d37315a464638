import type { BindingOptions } from './binding-options.ts'
import type { GlslOptions } from './glsl.ts'
import type { ScannedSources } from './scanned-sources.ts'
import type { SpirvOptions } from './spirv-options.ts'

export type * from './binding-options.ts'
export type * from './spirv-options.ts'

export type Stage =
  | 'vertex'
  | 'fragment'
  | 'compute'
  | 'geometry'
  | 'hull'
  | 'domain'
  | 'mesh'
  | 'amplification'
  | 'raygeneration'
  | 'intersection'
  | 'anyhit'
  | 'closesthit'
  | 'miss'
  | 'callable'

export type HlslVersion = 2016 | 2018 | 2021
export type BufferLayoutRules = 'vulkan' | 'directx' | 'gl' | 'scalar' | 'glslang'
export type ShaderModel = `6.${number}`
export type TargetName = 'spirv' | 'wgsl' | 'glsl'
export type WarningLevel = 'off' | 'warning' | 'error'

export interface CompileOptions extends BindingOptions, SpirvOptions {
  /** Else from `[shader("…")]`, the file name (`.frag`, `.vert`, `.ps` …), then the signature. */
  stage?: Stage
  /** Else `main`, else the only candidate. */
  entryPoint?: string
  /** Macros. `true` and `false` become `1` and `0`. `null` is `0` too, but does not count as defined. */
  defines?: Record<string, string | number | boolean | null>
  /** Predefined macros that are left out. */
  undefines?: readonly string[]
  /** Expand the operands of `##` before pasting them, as FXC does. Else only HLSL 2016 does so. */
  legacyMacroExpansion?: boolean
  /** What `__SHADER_TARGET_MAJOR` and `__SHADER_TARGET_MINOR` say. It refuses nothing. @default '6.8' */
  shaderModel?: ShaderModel
  /** @default 2021 */
  hlslVersion?: HlslVersion
  /** Accept `sampler2D` and `tex2D`, and read `POSITION` and `COLOR0` outputs as system values. */
  dx9?: boolean
  /** Make `half` and the `min16` types 16 bits wide, and accept `float16_t`, `int16_t` and `uint16_t`. */
  enable16BitTypes?: boolean
  /** @default 'vulkan' */
  layout?: BufferLayoutRules
  /** @default 'column' */
  matrixPacking?: 'column' | 'row'
  /** How byte-address buffers hold every matrix. Else as its type or `matrixPacking` says. */
  rawMatrixPacking?: 'column' | 'row'
  /** `dxc` is by declaration, but alphabetical between a hull and a domain shader. @default 'declaration' */
  locationOrder?: 'declaration' | 'alphabetical' | 'dxc'
  /** Pins a semantic to a location in every stage. */
  semanticLocations?: Record<string, number>
  /** With `false`, the entry points of one file are numbered each by itself, as DXC and glslang do. @default true */
  linkStages?: boolean
  /** Negates the Y of the `SV_Position` output, in every target or in those that are listed. */
  invertY?: boolean | readonly TargetName[]
  /** Makes a pixel shader's `SV_Position.w` 1/w, as in Vulkan and not in Direct3D. */
  reciprocalPositionW?: boolean
  /** Makes `SV_VertexID` leave out the draw's base vertex, as in Direct3D. Only SPIR-V can. */
  subtractBaseVertex?: boolean
  /** Makes `SV_InstanceID` leave out the draw's first instance, as in Direct3D. Only SPIR-V can. */
  subtractBaseInstance?: boolean
  /**
   * The formats of storage images and texel buffers by name, such as `{ output: 'rgba8' }`, in place of their
   * `vk::image_format`. The key `*` is for the storage ones that have neither.
   */
  imageFormats?: Record<string, string>
  /** With `false` the output is still legal. @default true */
  optimize?: boolean
  /**
   * With `false`, an access out of range, an unsigned division by zero and a float that no integer holds give whatever
   * the target does, for speed. @default true
   */
  guards?: boolean
  /** With `false`, no SPIR-V is written, and none of its errors and warnings are reported. @default true */
  spirv?: boolean
  /** Also write WGSL. It never changes the SPIR-V. @default false */
  wgsl?: boolean
  /** Also write GLSL ES 3.00, for WebGL2. It never changes another target. @default false */
  glsl?: boolean | GlslOptions
  /** Write the WGSL and GLSL of vertex and fragment shaders as functions for an engine's own shader. @default false */
  embedded?: boolean
  /** Map the WGSL and GLSL back to the HLSL, whose text the maps hold. The plugins turn it on in development. */
  sourceMap?: boolean
  /** Also report mistakes in the functions of included files that the shader does not call. @default false */
  checkAll?: boolean
  /** Silences a warning, or makes it an error, by its code. The key `all` stands for the rest. */
  warnings?: Record<string, WarningLevel>
}

export interface IncludedFile {
  fileName: string
  source: string
}

/** `from` is the name of the including file; `system` is true for `#include <path>`. */
export type IncludeResolver = (path: string, from: string, system: boolean) => IncludedFile | undefined

/** One stage of `link`. Its `defines` are added to those of the options. */
export interface StageSource extends Pick<CompileOptions, 'entryPoint' | 'defines'> {
  source: string
  fileName?: string
}

export interface SourceOptions extends CompileOptions {
  fileName?: string
  resolveInclude?: IncludeResolver
  /** Give the same one to every compile of a build, and each file is scanned once. */
  scannedSources?: ScannedSources
}
