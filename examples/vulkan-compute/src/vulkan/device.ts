import koffi from 'koffi'
import { enumerate, info, loadApi, receive, type Api, type Handle } from './api.ts'

export interface Device {
  vk: Api
  name: string
  handle: Handle
  queue: Handle
  queueFamily: number
  /** The `VkMemoryPropertyFlags` of each memory type. */
  memoryTypes: number[]
  close(): void
}

const apiVersion = (minor: number): number => (1 << 22) | (minor << 12)
const QUEUE_COMPUTE = 2
const FEATURES_2 = 1000059000

/** The `sType` of each core feature structure, after the minor version of Vulkan that brought it. */
const CORE_FEATURES = [
  [2, 49],
  [2, 51],
  [3, 53],
]

/** The extensions that shaders may need, with the `sType` of their features. */
const EXTENSION_FEATURES: Record<string, number> = {
  VK_EXT_robustness2: 1000286000,
  VK_EXT_shader_atomic_float: 1000260000,
  VK_KHR_compute_shader_derivatives: 1000201000,
  VK_KHR_shader_clock: 1000181000,
  VK_KHR_shader_maximal_reconvergence: 1000434000,
  VK_KHR_shader_quad_control: 1000235000,
}

/** More than any feature or property structure takes. */
const STRUCT_ROOM = 1024

function readString(bytes: Buffer, start: number): string {
  return bytes.toString('utf8', start, bytes.indexOf(0, start))
}

function describe(vk: Api, handle: Handle): { handle: Handle; name: string; version: number } {
  const properties = Buffer.alloc(STRUCT_ROOM)
  vk.vkGetPhysicalDeviceProperties(handle, properties)
  return { handle, name: readString(properties, 20), version: properties.readUInt32LE(0) }
}

/** Links empty feature structures. The driver fills in what it has, and the same chain then asks for all of it. */
function featureChain(structureTypes: number[]): Buffer {
  const chain = Buffer.alloc(structureTypes.length * STRUCT_ROOM)
  structureTypes.forEach((structureType, i) => {
    const start = i * STRUCT_ROOM
    chain.writeUInt32LE(structureType, start)
    if (i > 0) chain.writeBigUInt64LE(koffi.address(chain) + BigInt(start), start - STRUCT_ROOM + 8)
  })
  return chain
}

function readMemoryTypes(vk: Api, physical: Handle): number[] {
  const properties = Buffer.alloc(STRUCT_ROOM)
  vk.vkGetPhysicalDeviceMemoryProperties(physical, properties)
  return Array.from({ length: properties.readUInt32LE(0) }, (_, i) => properties.readUInt32LE(4 + i * 8))
}

/** Opens the first device whose name matches, with every shader feature that it has. */
export function openDevice(wanted = /./): Device {
  const vk = loadApi()
  const application = info('Application', { apiVersion: apiVersion(3) })
  const instance = receive(vk.vkCreateInstance, info('Instance', { application }), null)
  const physical = enumerate(vk.vkEnumeratePhysicalDevices, 8, instance)
    .map((bytes) => describe(vk, bytes.readBigUInt64LE()))
    .find(({ name, version }) => wanted.test(name) && version >= apiVersion(1))
  if (!physical) throw new Error(`No Vulkan 1.1 device matches ${wanted}`)

  const queueFamily = enumerate(vk.vkGetPhysicalDeviceQueueFamilyProperties, 24, physical.handle).findIndex(
    (family) => family.readUInt32LE(0) & QUEUE_COMPUTE,
  )
  const extensions = enumerate(vk.vkEnumerateDeviceExtensionProperties, 260, physical.handle, null)
    .map((extension) => readString(extension, 0))
    .filter((name) => name in EXTENSION_FEATURES)
  const features = featureChain([
    FEATURES_2,
    ...CORE_FEATURES.filter(([minor]) => physical.version >= apiVersion(minor)).map(([, type]) => type),
    ...extensions.map((name) => EXTENSION_FEATURES[name]),
  ])
  vk.vkGetPhysicalDeviceFeatures2(physical.handle, features)

  const deviceInfo = info('Device', {
    next: features,
    queueCount: 1,
    queues: [info('Queue', { family: queueFamily, count: 1, priorities: [1] })],
    extensionCount: extensions.length,
    extensions,
  })
  const handle = receive(vk.vkCreateDevice, physical.handle, deviceInfo, null)
  return {
    vk,
    name: physical.name,
    handle,
    queue: receive(vk.vkGetDeviceQueue, handle, queueFamily, 0),
    queueFamily,
    memoryTypes: readMemoryTypes(vk, physical.handle),
    close() {
      vk.vkDestroyDevice(handle, null)
      vk.vkDestroyInstance(instance, null)
    },
  }
}
