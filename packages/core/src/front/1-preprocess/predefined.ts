import type { GlslangOptions } from '../../api/glslang-options.ts'
import type { CompileOptions, Stage } from '../../api/options.ts'
import { requestedMinor } from '../../api/spirv-options.ts'
import { dialectOf } from '../../hlsl/dialect.ts'

/** DXC's numbers for the kinds of shader. Ray tracing stages are compiled as a library. */
const STAGE_NUMBERS: Readonly<Partial<Record<Stage, number>>> = {
  fragment: 0,
  vertex: 1,
  geometry: 2,
  hull: 3,
  domain: 4,
  compute: 5,
  mesh: 13,
  amplification: 14,
}
const LIBRARY = 6

const CONSTANTS: Readonly<Record<string, number>> = {
  __hlsl_dx_compiler: 1,
  __spirv__: 1,
  __DXC_VERSION_MAJOR: 1,
  __DXC_VERSION_MINOR: 8,
  __DXC_VERSION_RELEASE: 0,
  __DXC_VERSION_COMMITS: 0,
  __SHADER_TARGET_MAJOR: 6,
  __SHADER_STAGE_PIXEL: 0,
  __SHADER_STAGE_VERTEX: 1,
  __SHADER_STAGE_GEOMETRY: 2,
  __SHADER_STAGE_HULL: 3,
  __SHADER_STAGE_DOMAIN: 4,
  __SHADER_STAGE_COMPUTE: 5,
  __SHADER_STAGE_LIBRARY: 6,
  __SHADER_STAGE_MESH: 13,
  __SHADER_STAGE_AMPLIFICATION: 14,
  __SPIRV_MAJOR_VERSION__: 1,
}

/** The value of a predefined macro that is the same all through a compile. */
export function predefinedValue(name: string, options: CompileOptions & GlslangOptions): number | undefined {
  // They are all DXC's, and shaders test them to tell it from glslang.
  if (options.meansAsGlslang || options.undefines?.includes(name)) return undefined
  switch (name) {
    case '__HLSL_VERSION':
      return dialectOf(options).version
    case '__HLSL_ENABLE_16_BIT':
      return options.enable16BitTypes ? 1 : undefined
    case '__SHADER_TARGET_STAGE':
      return options.stage === undefined ? undefined : (STAGE_NUMBERS[options.stage] ?? LIBRARY)
    case '__SHADER_TARGET_MINOR':
      return Number((options.shaderModel ?? '6.8').slice(2))
    case '__SPIRV_MINOR_VERSION__':
      return requestedMinor(options) ?? 0
    default:
      return Object.hasOwn(CONSTANTS, name) ? CONSTANTS[name] : undefined
  }
}

/** Macros that the expander computes at each use. */
export function isComputedMacro(name: string): boolean {
  return (
    name === '__LINE__' ||
    name === '__FILE__' ||
    name === '__COUNTER__' ||
    name === '__has_include' ||
    name === '__has_feature' ||
    name === '_Pragma'
  )
}

/** The answer of `__has_feature`. */
export function hasFeature(name: string): boolean {
  return name === 'hlsl_vk_buffer_pointer'
}
