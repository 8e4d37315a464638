// Draws into a texture with Dawn, and reads it back.
import { checked } from './webgpu.ts'

const TEXTURE_USAGE = { copySource: 0x1, copyTarget: 0x2, sampled: 0x4, storage: 0x8, attachment: 0x10 }
const BUFFER_USAGE = { mapRead: 0x1, copyTarget: 0x8 }
const ROW_BYTES = 256

export const TARGETS = [{ format: 'rgba8unorm' }]

export function createTexture(device, size, descriptor = {}) {
  const usage = TEXTURE_USAGE.copySource | TEXTURE_USAGE.copyTarget | TEXTURE_USAGE.sampled | TEXTURE_USAGE.attachment
  return device.createTexture({ size, format: 'rgba8unorm', usage, ...descriptor })
}

/** One row of texels, each `[r, g, b, a]`. */
export function textureOf(device, ...texels) {
  const texture = createTexture(device, [texels.length, 1])
  device.queue.writeTexture({ texture }, Uint8Array.from(texels.flat()), {}, [texels.length, 1])
  return texture
}

export function bufferOf(device, data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | BUFFER_USAGE.copyTarget })
  device.queue.writeBuffer(buffer, 0, data)
  return buffer
}

/** Clears to zero, and `depth` to 1. */
export function beginPass(encoder, color, depth?) {
  return encoder.beginRenderPass({
    colorAttachments: color ? [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }] : [],
    depthStencilAttachment: depth && {
      view: depth.createView(),
      depthClearValue: 1,
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
      ...(depth.format.includes('stencil') && { stencilLoadOp: 'clear', stencilStoreOp: 'store' }),
    },
  })
}

/** Gives the pixels, each `[r, g, b, a]`, top row first, of the texture that `record(encoder, texture)` draws to. */
export async function picture(device, [width, height], record) {
  const buffer = await checked(device, () => {
    const texture = createTexture(device, [width, height])
    const encoder = device.createCommandEncoder()
    record(encoder, texture)
    const copy = device.createBuffer({
      size: ROW_BYTES * height,
      usage: BUFFER_USAGE.mapRead | BUFFER_USAGE.copyTarget,
    })
    encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow: ROW_BYTES }, [width, height])
    device.queue.submit([encoder.finish()])
    return copy
  })
  await buffer.mapAsync(BUFFER_USAGE.mapRead)
  const bytes = new Uint8Array(buffer.getMappedRange())
  return Array.from({ length: width * height }, (_, i) => {
    const start = Math.floor(i / width) * ROW_BYTES + (i % width) * 4
    return [...bytes.subarray(start, start + 4)]
  })
}
