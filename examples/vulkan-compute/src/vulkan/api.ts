// The part of Vulkan's C interface that a compute dispatch needs, declared for koffi.
import koffi from 'koffi'

/** Every handle is 64 bits wide on the platforms that koffi and Vulkan share. */
export type Handle = number | bigint

const HANDLE = 'uint64_t'
const U32 = 'uint32_t'
const U64 = 'uint64_t'

/** Each structure's `sType`, then its fields after `sType` and `pNext`. Fields that a caller leaves out are zero. */
const INFOS = {
  Application: [0, { name: 'str', version: U32, engine: 'str', engineVersion: U32, apiVersion: U32 }],
  Instance: [
    1,
    {
      flags: U32,
      application: 'VkApplication *',
      layerCount: U32,
      layers: 'str *',
      extensionCount: U32,
      extensions: 'str *',
    },
  ],
  Queue: [2, { flags: U32, family: U32, count: U32, priorities: 'float *' }],
  Device: [
    3,
    {
      flags: U32,
      queueCount: U32,
      queues: 'VkQueue *',
      layerCount: U32,
      layers: 'str *',
      extensionCount: U32,
      extensions: 'str *',
      features: 'void *',
    },
  ],
  Submit: [
    4,
    {
      waitCount: U32,
      waits: 'void *',
      waitStages: 'void *',
      commandBufferCount: U32,
      commandBuffers: 'uint64_t *',
      signalCount: U32,
      signals: 'void *',
    },
  ],
  Memory: [5, { size: U64, memoryType: U32 }],
  Fence: [8, { flags: U32 }],
  Buffer: [12, { flags: U32, size: U64, usage: U32, sharingMode: U32, familyCount: U32, families: 'void *' }],
  BufferView: [13, { flags: U32, buffer: HANDLE, format: U32, offset: U64, range: U64 }],
  ShaderModule: [16, { flags: U32, codeSize: 'size_t', code: 'void *' }],
  Stage: [18, { flags: U32, stage: U32, module: HANDLE, name: 'str', specialization: 'VkSpecialization *' }],
  ComputePipeline: [29, { flags: U32, stage: 'VkStage', layout: HANDLE, base: HANDLE, baseIndex: 'int32_t' }],
  PipelineLayout: [
    30,
    { flags: U32, setCount: U32, sets: 'uint64_t *', rangeCount: U32, ranges: 'VkPushConstantRange *' },
  ],
  DescriptorSetLayout: [32, { flags: U32, bindingCount: U32, bindings: 'VkLayoutBinding *' }],
  DescriptorPool: [33, { flags: U32, maxSets: U32, sizeCount: U32, sizes: 'VkPoolSize *' }],
  DescriptorSet: [34, { pool: HANDLE, count: U32, layouts: 'uint64_t *' }],
  Write: [
    35,
    {
      set: HANDLE,
      binding: U32,
      element: U32,
      count: U32,
      descriptorType: U32,
      images: 'void *',
      buffers: 'VkBufferRange *',
      views: 'uint64_t *',
    },
  ],
  CommandPool: [39, { flags: U32, family: U32 }],
  CommandBuffer: [40, { pool: HANDLE, level: U32, count: U32 }],
  Begin: [42, { flags: U32, inheritance: 'void *' }],
  Barrier: [46, { sourceAccess: U32, destinationAccess: U32 }],
} as const

const PLAIN_STRUCTS = {
  BufferRange: { buffer: HANDLE, offset: U64, range: U64 },
  LayoutBinding: { binding: U32, descriptorType: U32, descriptorCount: U32, stageFlags: U32, samplers: 'void *' },
  MemoryRequirements: { size: U64, alignment: U64, memoryTypeBits: U32 },
  PoolSize: { descriptorType: U32, descriptorCount: U32 },
  PushConstantRange: { stageFlags: U32, offset: U32, size: U32 },
  SpecializationEntry: { id: U32, offset: U32, size: 'size_t' },
  Specialization: { entryCount: U32, entries: 'VkSpecializationEntry *', dataSize: 'size_t', data: 'void *' },
}

/** The objects that `vkCreateX(device, info, allocator, out)` makes and `vkDestroyX` ends. */
const OBJECTS = [
  'Buffer',
  'BufferView',
  'CommandPool',
  'DescriptorPool',
  'DescriptorSetLayout',
  'Fence',
  'PipelineLayout',
  'ShaderModule',
] as const

export type ObjectKind = (typeof OBJECTS)[number]

/** `int` is a `VkResult`, and `H` a handle. */
const FUNCTIONS = [
  'int vkCreateInstance(VkInstance *, void *, _Out_ H *)',
  'void vkDestroyInstance(H, void *)',
  'int vkEnumeratePhysicalDevices(H, _Inout_ uint32_t *, void *)',
  'int vkEnumerateDeviceExtensionProperties(H, str, _Inout_ uint32_t *, void *)',
  'void vkGetPhysicalDeviceProperties(H, void *)',
  'void vkGetPhysicalDeviceFeatures2(H, void *)',
  'void vkGetPhysicalDeviceMemoryProperties(H, void *)',
  'void vkGetPhysicalDeviceQueueFamilyProperties(H, _Inout_ uint32_t *, void *)',
  'int vkCreateDevice(H, VkDevice *, void *, _Out_ H *)',
  'void vkDestroyDevice(H, void *)',
  'void vkGetDeviceQueue(H, uint32_t, uint32_t, _Out_ H *)',
  'void vkGetBufferMemoryRequirements(H, H, _Out_ VkMemoryRequirements *)',
  'int vkAllocateMemory(H, VkMemory *, void *, _Out_ H *)',
  'void vkFreeMemory(H, H, void *)',
  'int vkBindBufferMemory(H, H, H, uint64_t)',
  'int vkMapMemory(H, H, uint64_t, uint64_t, uint32_t, _Out_ void **)',
  'int vkCreateComputePipelines(H, H, uint32_t, VkComputePipeline *, void *, _Out_ H *)',
  'void vkDestroyPipeline(H, H, void *)',
  'int vkAllocateDescriptorSets(H, VkDescriptorSet *, _Out_ H *)',
  'void vkUpdateDescriptorSets(H, uint32_t, VkWrite *, uint32_t, void *)',
  'int vkAllocateCommandBuffers(H, VkCommandBuffer *, _Out_ H *)',
  'int vkBeginCommandBuffer(H, VkBegin *)',
  'int vkEndCommandBuffer(H)',
  'void vkCmdBindPipeline(H, uint32_t, H)',
  'void vkCmdBindDescriptorSets(H, uint32_t, H, uint32_t, uint32_t, H *, uint32_t, void *)',
  'void vkCmdPushConstants(H, H, uint32_t, uint32_t, uint32_t, void *)',
  'void vkCmdDispatch(H, uint32_t, uint32_t, uint32_t)',
  'void vkCmdPipelineBarrier(H, uint32_t, uint32_t, uint32_t, uint32_t, VkBarrier *, uint32_t, void *, uint32_t, void *)',
  'int vkQueueSubmit(H, uint32_t, VkSubmit *, H)',
  'int vkWaitForFences(H, uint32_t, H *, uint32_t, uint64_t)',
  ...OBJECTS.flatMap((kind) => [
    `int vkCreate${kind}(H, Vk${kind} *, void *, _Out_ H *)`,
    `void vkDestroy${kind}(H, H, void *)`,
  ]),
]

const LIBRARIES: Record<string, string> = { win32: 'vulkan-1.dll', darwin: 'libvulkan.1.dylib' }

/** By name, such as `vkCmdDispatch`. A call throws unless its result is `VK_SUCCESS`. */
export type Api = Record<string, (...args: unknown[]) => void>

export function loadApi(): Api {
  const library = koffi.load(LIBRARIES[process.platform] ?? 'libvulkan.so.1')
  declareTypes()
  const api: Api = {}
  for (const prototype of FUNCTIONS) {
    const name = /vk\w+/.exec(prototype)![0]
    const call = library.func(prototype.replaceAll(/\bH\b/g, HANDLE))
    api[name] = (...args) => {
      const result = call(...args)
      if (result) throw new Error(`${name} failed with VkResult ${result}`)
    }
  }
  return api
}

let typesDeclared = false

/** koffi's type names are global to the process. */
function declareTypes(): void {
  if (typesDeclared) return
  typesDeclared = true
  for (const [name, fields] of Object.entries(PLAIN_STRUCTS)) koffi.struct(`Vk${name}`, fields)
  for (const [name, [, fields]] of Object.entries(INFOS)) {
    koffi.struct(`Vk${name}`, { sType: U32, next: 'void *', ...fields })
  }
}

type Fields<Name extends keyof typeof INFOS> = { [Field in keyof (typeof INFOS)[Name][1] | 'next']?: unknown }

/** A structure with its `sType` filled in. */
export function info<Name extends keyof typeof INFOS>(name: Name, fields: Fields<Name> = {}): object {
  return { sType: INFOS[name][0], ...fields }
}

/** Calls a function whose last parameter receives a handle. */
export function receive(call: Api[string], ...args: unknown[]): Handle {
  const out: Handle[] = [0]
  call(...args, out)
  return out[0]
}

/** Calls a function whose last parameters are a count and an array, and returns the bytes of each item. */
export function enumerate(call: Api[string], itemSize: number, ...args: unknown[]): Buffer[] {
  const count = [0]
  call(...args, count, null)
  if (count[0] === 0) return []
  const items = Buffer.alloc(count[0] * itemSize)
  call(...args, count, items)
  return Array.from({ length: count[0] }, (_, i) => items.subarray(i * itemSize, (i + 1) * itemSize))
}
