// Memory that a shader on lavapipe reaches by its device address.
import koffi from 'koffi'
import { info, receive } from '../../examples/vulkan-compute/src/vulkan/api.ts'
import { Scope } from '../../examples/vulkan-compute/src/vulkan/scope.ts'
import { vulkanDevice } from './vulkan.ts'

const USAGE_STORAGE_AND_ADDRESS = 0x20020
const ALLOCATE_FLAGS_INFO = 1000060000
const ALLOCATE_DEVICE_ADDRESS = 2
const DEVICE_ADDRESS_INFO = 1000244001

let addressOf: ((device: unknown, info: BigUint64Array) => number | bigint) | undefined

/** `bytes` is the memory itself, and starts as zeros. It lasts until `work` returns. */
export function withAddressedMemory<T>(size: number, work: (address: bigint, bytes: Uint8Array) => T): T {
  const device = vulkanDevice()
  const { vk, handle } = device
  const scope = new Scope(device)
  try {
    const buffer = scope.create('Buffer', { size, usage: USAGE_STORAGE_AND_ADDRESS })
    const flags = Uint32Array.of(ALLOCATE_FLAGS_INFO, 0, 0, 0, ALLOCATE_DEVICE_ADDRESS, 0)
    // Lavapipe has one type of memory, which the host can see.
    const memory = receive(vk.vkAllocateMemory, handle, info('Memory', { next: flags, size, memoryType: 0 }), null)
    scope.own(vk.vkFreeMemory, memory)
    vk.vkBindBufferMemory(handle, buffer, memory, 0)
    const mapped = new Uint8Array(koffi.view(receive(vk.vkMapMemory, handle, memory, 0, size, 0), size))
    addressOf ??= koffi.load('libvulkan.so.1').func('uint64_t vkGetBufferDeviceAddress(uint64_t, void *)')
    const address = addressOf(handle, BigUint64Array.of(BigInt(DEVICE_ADDRESS_INFO), 0n, BigInt(buffer)))
    return work(BigInt(address), mapped.fill(0))
  } finally {
    scope.destroy()
  }
}
