import type { SamplerState } from '@unplugin-hlsl/core/api'
import { checkSamplerState } from '../../sampler-state.ts'
import type { Gl } from '../binder.ts'
import { constantOf } from './constants.ts'

/** In WebGPU's words. */
export type SamplerDescriptor = Partial<Omit<SamplerState, 'texture' | 'other'>>

const ADDRESS_MODES = [
  ['TEXTURE_WRAP_S', 'addressModeU'],
  ['TEXTURE_WRAP_T', 'addressModeV'],
  ['TEXTURE_WRAP_R', 'addressModeW'],
] as const

/** With no `mipmapFilter` it reads only the first level, since such a filter reads black from a texture without the rest. */
export function createSampler(gl: Gl, state: SamplerDescriptor = {}, name = 'it'): WebGLSampler {
  checkSamplerState(state, name)
  const { minFilter = 'nearest', magFilter = 'nearest', mipmapFilter, compare, lodMaxClamp = 32 } = state
  const sampler = gl.createSampler()
  const set = (parameter: number, word: string): void => gl.samplerParameteri(sampler, parameter, constantOf(gl, word))
  set(gl.TEXTURE_MIN_FILTER, mipmapFilter && lodMaxClamp > 0 ? `${minFilter}-mipmap-${mipmapFilter}` : minFilter)
  set(gl.TEXTURE_MAG_FILTER, magFilter)
  for (const [parameter, key] of ADDRESS_MODES) set(gl[parameter], state[key] ?? 'clamp-to-edge')
  if (compare) {
    set(gl.TEXTURE_COMPARE_MODE, 'compare-ref-to-texture')
    set(gl.TEXTURE_COMPARE_FUNC, compare)
  }
  gl.samplerParameterf(sampler, gl.TEXTURE_MIN_LOD, state.lodMinClamp ?? 0)
  if (lodMaxClamp > 0) gl.samplerParameterf(sampler, gl.TEXTURE_MAX_LOD, lodMaxClamp)
  const anisotropy = gl.getExtension('EXT_texture_filter_anisotropic')
  if (anisotropy) gl.samplerParameterf(sampler, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, state.maxAnisotropy ?? 1)
  return sampler
}
