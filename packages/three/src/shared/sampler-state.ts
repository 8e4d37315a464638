/** In three a texture is its own sampler, so a sampler that the HLSL or the app describes takes a copy of the texture. */
import type { SamplerState } from '@unplugin-hlsl/core/api'
import { checkKeys, fail } from '@unplugin-hlsl/runtime/errors'
import { checkSamplerState } from '@unplugin-hlsl/runtime/sampler-state'
import {
  ClampToEdgeWrapping,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  MirroredRepeatWrapping,
  NearestFilter,
  NearestMipmapLinearFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
  type Texture,
} from 'three'
import type { SamplerSettings } from './types.ts'

const WRAPPINGS: Record<string, number> = {
  repeat: RepeatWrapping,
  'mirror-repeat': MirroredRepeatWrapping,
  'clamp-to-edge': ClampToEdgeWrapping,
}

/** By the filter within a level, and then by that between levels. */
const FILTERS = {
  nearest: { none: NearestFilter, nearest: NearestMipmapNearestFilter, linear: NearestMipmapLinearFilter },
  linear: { none: LinearFilter, nearest: LinearMipmapNearestFilter, linear: LinearMipmapLinearFilter },
}

export function checkSamplerSettings(name: string, value: unknown): SamplerSettings {
  const keys = ['wrapS', 'wrapT', 'wrapR', 'magFilter', 'minFilter', 'anisotropy']
  if (typeof value !== 'object' || (value as Texture | null)?.isTexture)
    fail(`${name} takes an object of ${keys.join(', ')}`)
  checkKeys(`${name} setting`, value ?? {}, keys)
  return { ...value }
}

/** Its pixels are only on the GPU, where a copy cannot share them. */
export function isDrawnTo(texture: Texture): boolean {
  return texture.isRenderTargetTexture || 'isDepthTexture' in texture || 'isFramebufferTexture' in texture
}

export function levelCount({ mipmaps, generateMipmaps, width, height }: Texture): number {
  return mipmaps.length || (generateMipmaps ? Math.floor(Math.log2(Math.max(width, height, 1))) + 1 : 1)
}

export class SampledCopy {
  private readonly state: SamplerState | undefined
  private chosen: SamplerSettings | undefined
  private original: Texture | undefined
  private version = 0
  private copy: Texture | undefined

  constructor(state: SamplerState | undefined, name: string) {
    if (state !== undefined) checkSamplerState(state, name)
    this.state = state
  }

  of(texture: Texture, chosen: SamplerSettings | undefined): Texture {
    const isSame = texture === this.original && chosen === this.chosen
    if (isSame && texture.version === this.version) return this.copy ?? texture
    const settings = { ...(this.state && settingsOf(this.state, texture)), ...chosen }
    this.chosen = chosen
    const suits = Object.entries(settings).every(([key, value]) => texture[key as keyof Texture] === value)
    if (!isSame || suits) this.dispose()
    this.original = texture
    this.version = texture.version
    if (suits) return texture
    if (isDrawnTo(texture)) {
      console.warn('a render target keeps its own wrapping and filters, so give it those of the sampler:', settings)
      return texture
    }
    if (texture.version === 0) return texture
    return (this.copy = Object.assign(this.copy?.copy(texture) ?? texture.clone(), settings))
  }

  dispose(): void {
    this.copy?.dispose()
    this.copy = this.original = undefined
  }
}

function settingsOf(state: SamplerState, texture: Texture): Record<string, number> {
  const { addressModeU, addressModeV, addressModeW, minFilter, magFilter, mipmapFilter, lodMaxClamp } = state
  const hasLevels = lodMaxClamp !== 0 && (texture.generateMipmaps || texture.mipmaps.length > 1)
  return {
    wrapS: WRAPPINGS[addressModeU],
    wrapT: WRAPPINGS[addressModeV],
    ...('isData3DTexture' in texture && { wrapR: WRAPPINGS[addressModeW] }),
    magFilter: FILTERS[magFilter].none,
    minFilter: FILTERS[minFilter][hasLevels ? mipmapFilter : 'none'],
    anisotropy: state.maxAnisotropy ?? texture.anisotropy,
  }
}
