/** Lays a buffer out as the texels of the texture that stands for it in GLSL. It calls no graphics API. */
import type { GlslDataTexture } from '@unplugin-hlsl/core/api'

/** Every WebGL2 device has textures this wide. */
const MOST_WIDTH = 2048

export interface DataTexels {
  width: number
  height: number
  /** Of 32 bits each. */
  channels: number
  texels: Float32Array | Int32Array | Uint32Array
  /** For the `length` uniform. */
  length: number
}

/** A typed buffer has the bytes that it has in WebGPU, where an element of three components takes four. */
function channelsOf({ holds }: GlslDataTexture, hlslType: string): number {
  if (holds === 'bytes' || !hlslType.includes('<')) return 4
  return /[34]>/.test(hlslType) ? 4 : /2>/.test(hlslType) ? 2 : 1
}

/** `previous` is filled again if it has the right size. `hlslType` is the resource's, such as `Buffer<float2>`. */
export function layOutTexels(
  entry: GlslDataTexture,
  hlslType: string,
  data: ArrayBufferView,
  previous?: DataTexels,
): DataTexels {
  const channels = channelsOf(entry, hlslType)
  const count = data.byteLength / 4 / channels
  const length = entry.holds === 'bytes' ? data.byteLength : Math.floor(count)
  let laidOut = previous
  if (laidOut?.length !== length) {
    const width = Math.min(Math.ceil(count) || 1, MOST_WIDTH)
    const height = Math.ceil(count / width) || 1
    const Texels = { u: Uint32Array, i: Int32Array }[entry.type[0]] ?? Float32Array
    laidOut = { width, height, channels, length, texels: new Texels(width * height * channels) }
  }
  new Uint8Array(laidOut.texels.buffer).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength))
  return laidOut
}
