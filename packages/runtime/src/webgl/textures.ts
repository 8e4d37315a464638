/** Each pair of a texture and a sampler takes one texture unit. */
import type { GlslSampler } from '@unplugin-hlsl/core/api'
import { fail } from '../errors.ts'
import { valueOf, type Binder, type Stage } from './binder.ts'

const IMMUTABLE_LEVELS = 0x82df

export function textureBinder(
  { gl, program, inputOf, states, cleanUps }: Stage,
  entry: GlslSampler,
  unit: number,
): Binder {
  const { resource, type, isSampled } = entry
  const input = inputOf(entry)
  const samplerInput = inputOf(entry.sampler ?? entry)
  const { name, samplerState } = samplerInput.declaration
  const flatTarget = type.includes('Array') ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D
  const target = type.includes('Cube') ? gl.TEXTURE_CUBE_MAP : type.includes('3D') ? gl.TEXTURE_3D : flatTarget
  const levelsUniform = gl.getUniformLocation(program, entry.levels ?? '')
  /** The sampler for loads, or the one of the HLSL's states. */
  let own = isSampled ? null : gl.createSampler()
  cleanUps.push(() => gl.deleteSampler(own))

  /** Only `texStorage` tells the number of levels. Any other texture has a full chain, if its filter asks for one. */
  function measure(): void {
    const fixed = gl.getTexParameter(target, IMMUTABLE_LEVELS)
    const hasOne = !fixed && (!levelsUniform || gl.getTexParameter(target, gl.TEXTURE_MIN_FILTER) <= gl.LINEAR)
    gl.uniform1ui(levelsUniform, hasOne ? 1 : fixed)
    if (isSampled) return
    // With any other filters, a texture of integers or depths reads as black, even to `Load`.
    gl.samplerParameteri(own!, gl.TEXTURE_MIN_FILTER, hasOne ? gl.NEAREST : gl.NEAREST_MIPMAP_NEAREST)
    gl.samplerParameteri(own!, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
  }

  /** Direct3D 9's sampler may go without one, and then has the texture's own settings. */
  function chooseSampler(paired?: WebGLSampler): WebGLSampler | null {
    if (!isSampled) return own
    const isStated = samplerState && !(entry.sampler ? samplerInput.given : paired)
    if (isStated) return (own ??= states().createSampler(gl, samplerState, name))
    return (entry.sampler ? valueOf(samplerInput, entry.sampler) : paired) ?? null
  }

  return () => {
    const given = valueOf(input, entry)
    const isPair = Array.isArray(given)
    const texture = isPair ? given[0] : given
    gl.bindTexture(target, texture instanceof WebGLTexture ? texture : fail(`${resource} takes a WebGLTexture`))
    if (input.isChanged && (levelsUniform || !isSampled)) measure()
    gl.bindSampler(unit, chooseSampler(isPair ? given[1] : undefined))
  }
}
