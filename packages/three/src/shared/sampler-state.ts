/** In three a texture is its own sampler, so a sampler that the HLSL describes takes a copy of the texture. */
import type { SamplerState } from '@unplugin-hlsl/core/api'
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

/** Its pixels are only on the GPU, where a copy cannot share them. */
export function isDrawnTo(texture: Texture): boolean {
  return texture.isRenderTargetTexture || 'isDepthTexture' in texture || 'isFramebufferTexture' in texture
}

export function levelCount({ mipmaps, generateMipmaps, width, height }: Texture): number {
  return mipmaps.length || (generateMipmaps ? Math.floor(Math.log2(Math.max(width, height, 1))) + 1 : 1)
}

export class SampledCopy {
  private readonly state: SamplerState
  private original: Texture | undefined
  private version = 0
  private copy: Texture | undefined

  constructor(state: SamplerState, name: string) {
    checkSamplerState(state, name)
    this.state = state
  }

  of(texture: Texture): Texture {
    if (texture === this.original && texture.version === this.version) return this.copy ?? texture
    const settings = this.settingsFor(texture)
    const suits = Object.entries(settings).every(([key, value]) => texture[key as keyof Texture] === value)
    if (texture !== this.original || suits) this.dispose()
    this.original = texture
    this.version = texture.version
    if (suits) return texture
    if (isDrawnTo(texture)) {
      console.warn(`a render target keeps its own wrapping and filters; the shader asks for`, settings)
      return texture
    }
    if (texture.version === 0) return texture
    return (this.copy = Object.assign(this.copy?.copy(texture) ?? texture.clone(), settings))
  }

  dispose(): void {
    this.copy?.dispose()
    this.copy = this.original = undefined
  }

  private settingsFor(texture: Texture): Record<string, number> {
    const { addressModeU, addressModeV, addressModeW, minFilter, magFilter, mipmapFilter, lodMaxClamp } = this.state
    const hasLevels = lodMaxClamp !== 0 && (texture.generateMipmaps || texture.mipmaps.length > 1)
    return {
      wrapS: WRAPPINGS[addressModeU],
      wrapT: WRAPPINGS[addressModeV],
      ...('isData3DTexture' in texture && { wrapR: WRAPPINGS[addressModeW] }),
      magFilter: FILTERS[magFilter].none,
      minFilter: FILTERS[minFilter][hasLevels ? mipmapFilter : 'none'],
      anisotropy: this.state.maxAnisotropy ?? texture.anisotropy,
    }
  }
}
