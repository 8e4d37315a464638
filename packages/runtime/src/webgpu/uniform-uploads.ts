/// <reference types="@webgpu/types" />
import { alignUp } from '../numeric-type.ts'

const OFFSET_ALIGNMENT = 256
const FULL_SIZE = 1 << 16
/** `UNIFORM`, `STORAGE` for a `tbuffer`, and `COPY_DST`. Node has no `GPUBufferUsage`. */
const USAGE = 0x40 | 0x80 | 0x8

/**
 * Gives each version of a constant buffer its own bytes on the GPU. All writes land before the next submit, so with one
 * place for them, every draw in that submit would see the last values.
 */
export function createUploader(device: GPUDevice, label: string): (bytes: Uint8Array<ArrayBuffer>) => GPUBufferBinding {
  let buffer: GPUBuffer | undefined
  let offset = 0
  let capacity = 0
  return (bytes) => {
    const size = bytes.length
    const stride = alignUp(size, OFFSET_ALIGNMENT)
    offset += stride
    if (offset + stride > capacity) {
      const spent = buffer
      // The draws that are being recorded still need it. The smaller ones add up to little, and are left to the collector.
      if (capacity >= FULL_SIZE) void device.queue.onSubmittedWorkDone().then(() => spent!.destroy())
      else capacity = capacity * 2 || stride
      buffer = device.createBuffer({ label, size: capacity, usage: USAGE })
      offset = 0
    }
    device.queue.writeBuffer(buffer!, offset, bytes)
    return { buffer: buffer!, offset, size }
  }
}
