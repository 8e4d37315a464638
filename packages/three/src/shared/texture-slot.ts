import type { EmbeddedTexture, Resource, TextureFact } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import type { Input } from '@unplugin-hlsl/runtime/values'
import {
  ByteType,
  type DepthTexture,
  IntType,
  RedIntegerFormat,
  RGBAIntegerFormat,
  RGIntegerFormat,
  ShortType,
  type Texture,
  UnsignedIntType,
} from 'three'
import { BufferTexture } from './buffer-texture.ts'
import { isDrawnTo, levelCount, SampledCopy } from './sampler-state.ts'
import type { SamplerSettings } from './types.ts'

export type Backend = 'webgl' | 'webgpu' | 'fallback'

/** What the node renderer's `texture()` and `pass().getTextureNode()` give. */
export interface TextureSource {
  isTextureNode: true
  value: Texture
}

const INTEGER_FORMATS: number[] = [RedIntegerFormat, RGIntegerFormat, RGBAIntegerFormat]
const SIGNED_TYPES: number[] = [ByteType, ShortType, IntType]
const CLASSES = { '2d': 'a Texture', '2d-array': 'a DataArrayTexture', '3d': 'a Data3DTexture', cube: 'a CubeTexture' }

/** One texture that a stage's text uses, and what fills it. */
export class TextureSlot {
  readonly entry: EmbeddedTexture
  readonly input: Input
  /** What the app gave, which for the node renderer may be a node. */
  source: Texture | TextureSource | undefined
  texture: Texture | undefined
  private readonly copy: SampledCopy | undefined
  private readonly buffer: BufferTexture | undefined

  constructor(entry: EmbeddedTexture, input: Input, resources: Resource[]) {
    this.entry = entry
    this.input = input
    const samplerName = entry.sampler?.resource ?? entry.resource
    const state = resources.find(({ name }) => name === samplerName)?.samplerState
    if (entry.holds !== undefined) this.buffer = new BufferTexture(entry)
    else if (entry.use === 'sample') this.copy = new SampledCopy(state, samplerName)
  }

  /** Takes what the app has given, or else the picture that a pass works on. Throws if it is of the wrong kind. */
  resolve(picture: unknown, samplers: ReadonlyMap<string, SamplerSettings>): void {
    const { entry, input, buffer } = this
    const whole = input.given ?? picture ?? undefined
    if (whole !== undefined && entry.element !== undefined && !Array.isArray(whole)) {
      fail(`${entry.resource} takes an array of ${input.declaration.count}`)
    }
    const given = entry.element === undefined ? whole : (whole as unknown[] | undefined)?.[entry.element]
    if (given === undefined) {
      this.source = this.texture = undefined
    } else if (buffer !== undefined) {
      if (input.isChanged) buffer.fill(input, given)
      this.texture = buffer.texture
    } else {
      this.source = given as Texture | TextureSource
      const texture = this.checked((given as TextureSource).isTextureNode ? (given as TextureSource).value : given)
      this.texture = this.copy?.of(texture, entry.sampler && samplers.get(entry.sampler.resource)) ?? texture
    }
  }

  fact(fact: TextureFact, backend: Backend, isFullScreen: boolean): number {
    if (fact === 'length') return this.buffer!.length
    return fact === 'levels' ? levelCount(this.texture!) : Number(isFlipped(this.texture!, backend, isFullScreen))
  }

  dispose(): void {
    this.copy?.dispose()
    this.buffer?.dispose()
  }

  private checked(given: unknown): Texture {
    const wanted = wantedInstead(this.entry, given)
    if (wanted !== undefined) fail(`${this.entry.resource} takes ${wanted} (${this.input.declaration.type})`)
    return given as Texture
  }
}

/** What the app should have given, unless that is what it gave. */
export function wantedInstead(
  { dimension, component, use }: Pick<EmbeddedTexture, 'dimension' | 'component' | 'use'>,
  given: unknown,
): string | undefined {
  const texture = given as Texture
  if ((given as { isNode?: boolean }).isNode) return 'a texture node: wrap this one in convertToTexture()'
  if (!texture.isTexture || dimensionOf(texture) !== dimension) return CLASSES[dimension]
  if (componentOf(texture) !== component) return `a texture of ${component} texels`
  const compares = ((texture as DepthTexture).compareFunction ?? null) !== null
  return use === 'compare' && !compares ? 'a DepthTexture with a compareFunction' : undefined
}

function dimensionOf(texture: Texture): EmbeddedTexture['dimension'] {
  if ('isCubeTexture' in texture) return 'cube'
  if (texture.isArrayTexture || 'isDataArrayTexture' in texture || 'isCompressedArrayTexture' in texture)
    return '2d-array'
  return 'isData3DTexture' in texture ? '3d' : '2d'
}

function componentOf(texture: Texture): EmbeddedTexture['component'] {
  if ('isDepthTexture' in texture) return 'float'
  if (!INTEGER_FORMATS.includes(texture.format) && texture.type !== UnsignedIntType && texture.type !== IntType)
    return 'float'
  return SIGNED_TYPES.includes(texture.type) ? 'int' : 'uint'
}

/**
 * What was drawn has its top row at v = 0, as in Direct3D, and so has every picture in a full-screen pass. On a mesh, a
 * picture lies as three's geometries expect.
 */
export function isFlipped(texture: Texture, backend: Backend, isFullScreen: boolean): boolean {
  if (isDrawnTo(texture)) return backend !== 'webgpu'
  if (!texture.flipY) return false
  // WebGL cannot flip a bitmap as it uploads it, and only the node renderer makes up for that.
  const isStoredUpright =
    backend === 'fallback' && Object.prototype.toString.call(texture.image) === '[object ImageBitmap]'
  return isFullScreen !== isStoredUpright
}
