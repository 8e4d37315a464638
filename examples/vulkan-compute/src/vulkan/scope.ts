import koffi from 'koffi'
import { info, receive, type Api, type Handle, type ObjectKind } from './api.ts'
import type { Device } from './device.ts'

const HOST_VISIBLE_AND_COHERENT = 0b110

/** Makes Vulkan objects, and destroys them together. */
export class Scope {
  readonly device: Device
  readonly #owned: [destroy: Api[string], handle: Handle][] = []

  constructor(device: Device) {
    this.device = device
  }

  own(destroy: Api[string], handle: Handle): Handle {
    this.#owned.push([destroy, handle])
    return handle
  }

  create<Kind extends ObjectKind>(kind: Kind, fields?: Parameters<typeof info<Kind>>[1]): Handle {
    const { vk, handle } = this.device
    return this.own(vk[`vkDestroy${kind}`], receive(vk[`vkCreate${kind}`], handle, info(kind, fields), null))
  }

  /** `mapped` is the buffer's own memory, so it must not outlive the scope. */
  createBuffer(size: number, usage: number): { buffer: Handle; mapped: Uint8Array } {
    const { vk, handle, memoryTypes } = this.device
    const buffer = this.create('Buffer', { size, usage })
    const needs = { size: 0, memoryTypeBits: 0 }
    vk.vkGetBufferMemoryRequirements(handle, buffer, needs)
    const memoryType = memoryTypes.findIndex(
      (flags, i) =>
        needs.memoryTypeBits & (1 << i) && (flags & HOST_VISIBLE_AND_COHERENT) === HOST_VISIBLE_AND_COHERENT,
    )
    const memory = receive(vk.vkAllocateMemory, handle, info('Memory', { size: needs.size, memoryType }), null)
    this.own(vk.vkFreeMemory, memory)
    vk.vkBindBufferMemory(handle, buffer, memory, 0)
    const address = receive(vk.vkMapMemory, handle, memory, 0, size, 0)
    return { buffer, mapped: new Uint8Array(koffi.view(address, size)) }
  }

  /** Forgets the objects, for when the device may still be using them. */
  abandon(): void {
    this.#owned.length = 0
  }

  destroy(): void {
    for (const [destroy, handle] of this.#owned.splice(0).reverse()) destroy(this.device.handle, handle, null)
  }
}
