/** What a filter can give a shader. The rest is refused when the filter is made, so that nothing draws black. */
import type { Resource, Varying } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'

type SuppliedVarying = 'coordinate' | 'white'

/** A sprite effect multiplies by its vertex colour, which a filter does not have. */
const VARYINGS: Record<string, SuppliedVarying | undefined> = {
  TEXCOORD: 'coordinate',
  TEXCOORD0: 'coordinate',
  COLOR: 'white',
  COLOR0: 'white',
}

export function suppliedFor({ semantic = '' }: Pick<Varying, 'semantic'>): SuppliedVarying | undefined {
  return VARYINGS[semantic.toUpperCase()]
}

export function isTexture({ kind }: Partial<Resource>): boolean {
  return kind === 'sampledImage' || kind === 'combinedImageSampler'
}

function canBind({ kind, count, webgpu }: Resource): boolean {
  if (count !== 1 || webgpu?.sampler?.type === 'comparison') return false
  const texture = webgpu?.texture
  if (texture === undefined) return kind === 'uniformBuffer' || kind === 'sampler'
  return texture.sampleType.endsWith('float') && texture.viewDimension === '2d' && !texture.multisampled
}

export function checkSupport(shader: Shader): void {
  if (shader?.reflection === undefined) fail("createFilter takes a pixel shader: import one from an '.hlsl' file")
  const { stage, entryPoint, inputs, resources, glsl } = shader.reflection
  if (stage !== 'fragment') fail(`a filter is a pixel shader, and ${entryPoint} is a ${stage} shader`)
  if (shader.wgsl === undefined || glsl === undefined || glsl.embedding !== undefined || glsl.uniforms.length > 0) {
    fail(`${entryPoint} was not built for PixiJS; give the plugin engine: 'pixi', or import it with ?engine=pixi`)
  }
  for (const input of inputs) {
    if (suppliedFor(input) !== undefined && /^(float|half|min16float)[1-4]?$/.test(input.type)) continue
    fail(`a filter has only TEXCOORD0 and COLOR0, as floats, and ${entryPoint} takes ${input.type} ${input.semantic}`)
  }
  for (const resource of resources) {
    if (!resource.used || resource.webgpu === undefined || canBind(resource)) continue
    fail(
      `a filter takes uniforms, single 2D textures of floats and their samplers, and not ${resource.type} ${resource.name}`,
    )
  }
}
