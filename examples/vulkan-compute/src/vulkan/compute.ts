import type { VulkanBinding, VulkanLayout } from 'unplugin-hlsl/runtime'
import { info, receive, type Handle } from './api.ts'
import type { Device } from './device.ts'
import { Scope } from './scope.ts'

export interface ComputeJob {
  spirv: Uint32Array
  entryPoint: string
  layout: VulkanLayout
  /** By resource name; a list for an array of buffers. What the shader writes is copied back into them. */
  buffers: Record<string, ArrayBufferView | ArrayBufferView[]>
  /** The `VkFormat` of each texel buffer, by resource name. */
  formats?: Record<string, number>
  pushConstants?: ArrayBufferView
  /** The bytes of specialization constants, by id. */
  specialization?: Record<number, ArrayBufferView>
  groups: [number, number, number]
}

const STAGE_COMPUTE = 0x20
const BIND_POINT_COMPUTE = 1
const PIPELINE_STAGE = { computeShader: 0x800, host: 0x4000 }
const ACCESS = { shaderWrite: 0x40, hostRead: 0x2000 }
const TIMEOUT_NANOSECONDS = 60e9

/** By `VkDescriptorType`. */
const BUFFER_KINDS: Record<number, { usage: number; texels: boolean; writable: boolean } | undefined> = {
  4: { usage: 0x04, texels: true, writable: false },
  5: { usage: 0x08, texels: true, writable: true },
  6: { usage: 0x10, texels: false, writable: false },
  7: { usage: 0x20, texels: false, writable: true },
}

interface Readback {
  mapped: Uint8Array
  target: Uint8Array
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
}

/** Runs one dispatch and waits for it. */
export function runCompute(device: Device, job: ComputeJob): void {
  const scope = new Scope(device)
  try {
    const { sets, pushConstantRanges: ranges } = job.layout
    const setLayouts = sets.map((bindings) =>
      scope.create('DescriptorSetLayout', { bindingCount: bindings.length, bindings }),
    )
    const layout = scope.create('PipelineLayout', {
      setCount: setLayouts.length,
      sets: setLayouts,
      rangeCount: ranges.length,
      ranges,
    })
    const descriptorSets = sets.map((bindings, set) => allocateSet(scope, bindings, setLayouts[set]))
    const readbacks = sets.flatMap((bindings, set) =>
      bindings.flatMap((binding) => bindBuffers(scope, job, descriptorSets[set], binding)),
    )
    submit(scope, record(scope, job, layout, descriptorSets))
    for (const { mapped, target } of readbacks) target.set(mapped.subarray(0, target.length))
  } finally {
    scope.destroy()
  }
}

function allocateSet(scope: Scope, bindings: VulkanBinding[], layout: Handle): Handle {
  const { vk, handle } = scope.device
  const pool = scope.create('DescriptorPool', { maxSets: 1, sizeCount: bindings.length, sizes: bindings })
  return receive(vk.vkAllocateDescriptorSets, handle, info('DescriptorSet', { pool, count: 1, layouts: [layout] }))
}

function bindBuffers(scope: Scope, job: ComputeJob, set: Handle, layoutBinding: VulkanBinding): Readback[] {
  const { binding, descriptorType, descriptorCount, names } = layoutBinding
  const [name] = names
  const kind = BUFFER_KINDS[descriptorType]
  if (!kind) throw new Error(`${name} is not a buffer, and only buffers can be bound`)
  const contents = [job.buffers[name] ?? []].flat().map(bytesOf)
  if (contents.length !== descriptorCount) {
    throw new Error(`${name} takes ${descriptorCount} buffer(s), and ${contents.length} were given`)
  }
  const readbacks = contents.map((target, element) => {
    // Drivers read a constant buffer a whole row at a time, and anything else a word at a time.
    const unit = kind.writable || kind.texels ? 4 : 16
    const range = Math.max(1, Math.ceil(target.length / unit)) * unit
    const { buffer, mapped } = scope.createBuffer(range, kind.usage)
    mapped.fill(0).set(target)
    const descriptor = kind.texels
      ? { views: [scope.create('BufferView', { buffer, format: job.formats?.[name], range })] }
      : { buffers: [{ buffer, range }] }
    const write = info('Write', { set, binding, element, count: 1, descriptorType, ...descriptor })
    scope.device.vk.vkUpdateDescriptorSets(scope.device.handle, 1, [write], 0, null)
    return { mapped, target }
  })
  return kind.writable ? readbacks : []
}

function createPipeline(scope: Scope, { spirv, entryPoint, specialization = {} }: ComputeJob, layout: Handle): Handle {
  const { vk, handle } = scope.device
  const constants = Object.entries(specialization)
  const data = new Uint8Array(constants.length * 8)
  const entries = constants.map(([id, value], i) => {
    data.set(bytesOf(value), i * 8)
    return { id: Number(id), offset: i * 8, size: value.byteLength }
  })
  const stage = info('Stage', {
    stage: STAGE_COMPUTE,
    module: scope.create('ShaderModule', { codeSize: spirv.byteLength, code: spirv }),
    name: entryPoint,
    specialization: { entryCount: entries.length, entries, dataSize: data.length, data },
  })
  const pipeline = receive(vk.vkCreateComputePipelines, handle, 0, 1, info('ComputePipeline', { stage, layout }), null)
  return scope.own(vk.vkDestroyPipeline, pipeline)
}

function record(scope: Scope, job: ComputeJob, layout: Handle, sets: Handle[]): Handle {
  const { vk, handle, queueFamily } = scope.device
  const pipeline = createPipeline(scope, job, layout)
  const pool = scope.create('CommandPool', { family: queueFamily })
  const commands = receive(vk.vkAllocateCommandBuffers, handle, info('CommandBuffer', { pool, count: 1 }))
  vk.vkBeginCommandBuffer(commands, info('Begin'))
  vk.vkCmdBindPipeline(commands, BIND_POINT_COMPUTE, pipeline)
  if (sets.length > 0) vk.vkCmdBindDescriptorSets(commands, BIND_POINT_COMPUTE, layout, 0, sets.length, sets, 0, null)
  for (const { stageFlags, offset, size } of job.layout.pushConstantRanges) {
    const values = new Uint8Array(size)
    if (job.pushConstants) values.set(bytesOf(job.pushConstants).subarray(offset, offset + size))
    vk.vkCmdPushConstants(commands, layout, stageFlags, offset, size, values)
  }
  vk.vkCmdDispatch(commands, ...job.groups)
  const barrier = info('Barrier', { sourceAccess: ACCESS.shaderWrite, destinationAccess: ACCESS.hostRead })
  vk.vkCmdPipelineBarrier(commands, PIPELINE_STAGE.computeShader, PIPELINE_STAGE.host, 0, 1, barrier, 0, null, 0, null)
  vk.vkEndCommandBuffer(commands)
  return commands
}

function submit(scope: Scope, commands: Handle): void {
  const { vk, handle, queue } = scope.device
  const fence = scope.create('Fence')
  vk.vkQueueSubmit(queue, 1, info('Submit', { commandBufferCount: 1, commandBuffers: [commands] }), fence)
  try {
    vk.vkWaitForFences(handle, 1, [fence], 1, TIMEOUT_NANOSECONDS)
  } catch (error) {
    scope.abandon()
    throw error
  }
}
