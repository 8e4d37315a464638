/**
 * Zeroed tables for one compilation. A typed array with a buffer of its own costs a trip to the system's allocator,
 * which a small shader would feel, so these are cut from a larger buffer. No part of one is ever handed out twice.
 */

const SLAB_BYTES = 256 * 1024
const ALIGNMENT = 4

let slab: ArrayBuffer | undefined
let used = 0

/** Leaves `slab` as a buffer with room at the offset that it gives. */
function reserve(bytes: number): number {
  if (slab === undefined || used + bytes > SLAB_BYTES) {
    slab = new ArrayBuffer(SLAB_BYTES)
    used = 0
  }
  const offset = used
  used += (bytes + ALIGNMENT - 1) & -ALIGNMENT
  return offset
}

export function byteTable(length: number): Uint8Array {
  if (length > SLAB_BYTES / 4) return new Uint8Array(length)
  const offset = reserve(length)
  return new Uint8Array(slab!, offset, length)
}

export function intTable(length: number): Int32Array {
  if (length * 4 > SLAB_BYTES / 4) return new Int32Array(length)
  const offset = reserve(length * 4)
  return new Int32Array(slab!, offset, length)
}
