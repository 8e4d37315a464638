/// <reference types="@webgpu/types" />
/** WebGPU has no atomic operations on textures, so a storage buffer stands in for a texture that has any. */
import { alignUp } from '../numeric-type.ts'

export interface AtomicTexture {
  buffer: GPUBuffer
  /** Where the texels are, as `copyBufferToTexture` and `copyTextureToBuffer` take it. */
  texels: Required<GPUTexelCopyBufferInfo>
}

const HEADER_BYTES = 16
/** A copy between a buffer and a texture needs rows of a multiple of 256 bytes. */
const ROW_UNIT = 64
/** `STORAGE | COPY_DST | COPY_SRC` */
const USAGE = 0x8c

/** Its texels start at zero. */
export function createAtomicTexture(device: GPUDevice, width: number, height = 1, depthOrLayers = 1): AtomicTexture {
  const rowLength = alignUp(width, ROW_UNIT)
  const buffer = device.createBuffer({ size: HEADER_BYTES + 4 * rowLength * height * depthOrLayers, usage: USAGE })
  device.queue.writeBuffer(buffer, 0, new Uint32Array([width, height, depthOrLayers, rowLength]))
  return { buffer, texels: { buffer, offset: HEADER_BYTES, bytesPerRow: 4 * rowLength, rowsPerImage: height } }
}
