// Validates and runs WGSL with Dawn, in this process. Ask for it first: `describeWith(['dawn'], …)`.
import { createRequire } from 'node:module'
import type { Reflection, Resource } from '../../packages/core/src/api/reflection.ts'
import { createLayout } from '../../packages/runtime/src/index.ts'
import {
  chooseVulkanDriver,
  copyBytes,
  givenConstants,
  groupCounts,
  initialBuffers,
  type DispatchInput,
  type DispatchResult,
} from './dispatch.ts'
import { programPath } from './programs.ts'

export type { DispatchInput, DispatchResult }

type Driver = 'dawn' | 'swiftshader'

const USAGE = { mapRead: 0x1, copySource: 0x4, copyTarget: 0x8, uniform: 0x40, storage: 0x80 }
const MAP_READ = 1

/** Dawn shuts down once what `create` returned is collected. */
const instances: GPU[] = []

/** With no `descriptor`, the device has every feature of its adapter. */
export async function openDevice(flags: string[], driver: Driver = 'dawn', descriptor?: GPUDeviceDescriptor) {
  const { create } = createRequire(import.meta.url)('webgpu')
  const restore = chooseVulkanDriver(programPath(driver))
  try {
    const instance: GPU = create(flags)
    instances.push(instance)
    const adapter = await instance.requestAdapter()
    if (!adapter) throw new Error('Dawn found no adapter')
    if (descriptor) return await adapter.requestDevice(descriptor)
    const { maxStorageBuffersPerShaderStage } = adapter.limits
    return await adapter.requestDevice({
      requiredFeatures: [...adapter.features] as GPUFeatureName[],
      requiredLimits: { maxStorageBuffersPerShaderStage },
    })
  } finally {
    restore()
  }
}

const running: Partial<Record<Driver, Promise<GPUDevice>>> = {}
let validating: Promise<GPUDevice> | undefined

/** One device for the process, with every feature that the driver has. */
export function webgpuDevice(driver: Driver = 'dawn'): Promise<GPUDevice> {
  return (running[driver] ??= openDevice([], driver))
}

/** A device that checks everything and runs nothing. It has features that a driver may lack, such as `shader-f16`. */
export function validationDevice(): Promise<GPUDevice> {
  return (validating ??= openDevice(['backend=null']))
}

/** Rejects with Dawn's message if `work`, which must not await, makes an invalid call. */
export async function checked<T>(device: GPUDevice, work: () => T): Promise<T> {
  device.pushErrorScope('validation')
  let popped
  let result
  try {
    result = work()
  } finally {
    popped = device.popErrorScope()
  }
  const error = await popped
  if (error) throw new Error(error.message)
  return result
}

/** Rejects with Tint's message unless the text is valid. */
export async function validateWgsl(code: string): Promise<void> {
  const device = await validationDevice()
  await checked(device, () => device.createShaderModule({ code }))
}

function upload(device: GPUDevice, bytes: Uint8Array, uniform: boolean, leastSize = 0) {
  const unit = uniform ? 16 : 4
  const buffer = device.createBuffer({
    size: Math.ceil(Math.max(bytes.length, leastSize, 1) / unit) * unit,
    usage: USAGE.copySource | USAGE.uniform | USAGE.storage,
    mappedAtCreation: true,
  })
  new Uint8Array(buffer.getMappedRange()).set(bytes)
  buffer.unmap()
  return buffer
}

function elementNames({ name, webgpu }: Resource) {
  return webgpu?.count ? Array.from({ length: webgpu.count }, (_, i) => `${name}[${i}]`) : [name]
}

/** As `dispatch` of vulkan.ts, for a shader compiled with `wgsl` on. */
export async function dispatch(
  code: string,
  reflection: Reflection,
  input: DispatchInput = {},
  driver: Driver = 'dawn',
): Promise<DispatchResult> {
  const device = await webgpuDevice(driver)
  const result = initialBuffers(reflection, input)
  const buffers: Record<string, GPUBuffer> = {}

  const copies = await checked(device, () => {
    const bound = reflection.resources
      .filter(({ used }) => used)
      .flatMap((resource) => elementNames(resource).map((name) => ({ ...resource, name })))
      .filter(({ name }) => name in result)
    for (const { name, kind, webgpu } of bound) {
      buffers[name] = upload(device, result[name], kind === 'uniformBuffer', webgpu?.buffer?.minBindingSize)
    }
    if (reflection.pushConstants) {
      const { name, layout } = reflection.pushConstants
      buffers[name] = upload(device, copyBytes(input.pushConstants ?? new Uint8Array()), true, layout.size)
    }
    const layout = createLayout(device, [{ reflection }])
    const constants = Object.fromEntries(
      givenConstants(reflection, input).map(([{ id }, value]) => [id, Number(value)]),
    )
    const compute = { module: device.createShaderModule({ code }), constants }

    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pass.setPipeline(device.createComputePipeline({ layout: layout.pipelineLayout, compute }))
    const byName = reflection.resources.map((resource) => {
      const elements = elementNames(resource).map((name) => buffers[name])
      return [resource.name, resource.webgpu?.count ? elements : elements[0]]
    })
    const { pushConstants } = reflection
    if (pushConstants) byName.push([pushConstants.name, buffers[pushConstants.name]])
    layout.createBindGroups(Object.fromEntries(byName)).forEach((group, index) => pass.setBindGroup(index, group))
    pass.dispatchWorkgroups(...groupCounts(input))
    pass.end()
    const written = bound.filter(({ writable }) => writable)
    const targets = written.map(({ name }) => {
      const copy = device.createBuffer({ size: buffers[name].size, usage: USAGE.copyTarget | USAGE.mapRead })
      encoder.copyBufferToBuffer(buffers[name], 0, copy, 0, copy.size)
      return { name, copy }
    })
    device.queue.submit([encoder.finish()])
    return targets
  })

  for (const { name, copy } of copies) {
    await copy.mapAsync(MAP_READ)
    result[name].set(new Uint8Array(copy.getMappedRange(), 0, result[name].length))
    copy.destroy()
  }
  for (const buffer of Object.values(buffers)) buffer.destroy()
  return result
}
