import type { CompileOptions } from '@unplugin-hlsl/core/api'
import { rejectOption } from '@unplugin-hlsl/core/validate-options'

export type EngineName = 'three' | 'pixi'

export interface Engine {
  /** What the engine's adapter needs. They take the place of the project's own. */
  options: CompileOptions
}

/** Those of the macros before three's GLSL that could well be the name of a variable. */
const THREE_MACROS = ['OPAQUE', 'DOUBLE_SIDED', 'FLIP_SIDED', 'TONE_MAPPING', 'USE_COLOR', 'USE_FOG', 'saturate']

/** PixiJS sets a uniform of any of these names itself. */
const PIXI_NAMES = [
  'uTexture',
  'uBackTexture',
  'uInputSize',
  'uInputPixel',
  'uInputClamp',
  'uOutputFrame',
  'uGlobalFrame',
  'uOutputTexture',
]

export const ENGINES: Record<EngineName, Engine> = {
  three: { options: { wgsl: true, glsl: { reservedNames: THREE_MACROS }, embedded: true } },
  pixi: { options: { wgsl: true, glsl: { reservedNames: PIXI_NAMES } } },
}

export function expectEngine(value: unknown, name: string): asserts value is EngineName {
  if (typeof value === 'string' && Object.hasOwn(ENGINES, value)) return
  const names = Object.keys(ENGINES).map((engine) => `'${engine}'`)
  rejectOption(value, name, names.join(' or '))
}

/** No engine reads SPIR-V, so there is none unless the project asks for it. */
export function optionsForEngine(engine: EngineName, options: CompileOptions): CompileOptions {
  return { ...options, spirv: options.spirv ?? false, ...ENGINES[engine].options }
}
