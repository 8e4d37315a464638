// Runs compute shaders on lavapipe, in this process. Ask for it first: `describeWith(['lavapipe'], …)`.
import { runCompute } from '../../examples/vulkan-compute/src/vulkan/compute.ts'
import { openDevice, type Device } from '../../examples/vulkan-compute/src/vulkan/device.ts'
import type { Reflection } from '../../packages/core/src/api/reflection.ts'
import { halfToBits } from '../../packages/core/src/rounding.ts'
import { vulkanLayout } from '../../packages/runtime/src/index.ts'
import {
  chooseVulkanDriver,
  elementsOf,
  givenConstants,
  groupCounts,
  initialBuffers,
  type DispatchInput,
  type DispatchResult,
} from './dispatch.ts'
import { findProgram, programPath } from './programs.ts'

export type { DispatchInput, DispatchResult }

let device: Device | undefined

/** Two builds of Mesa cannot share a process, since each needs its own version of the same libraries. */
function lavapipe() {
  const dawnDriver = findProgram('dawn')
  return dawnDriver?.includes('lvp_icd') ? dawnDriver : programPath('lavapipe')
}

export function vulkanDevice(): Device {
  if (device) return device
  const restore = chooseVulkanDriver(lavapipe())
  try {
    return (device = openDevice(/llvmpipe/))
  } finally {
    restore()
  }
}

function constantBytes(type: string, value: number | boolean | bigint) {
  if (type === 'double') return Float64Array.of(Number(value))
  if (type === 'float16_t') return Uint16Array.of(halfToBits(Number(value)))
  if (/float|half/.test(type)) return Float32Array.of(Number(value))
  if (type.endsWith('64_t')) return BigInt64Array.of(BigInt(value))
  return type.endsWith('16_t') ? Int16Array.of(Number(value)) : Int32Array.of(Number(value))
}

/** The 32-bit `VkFormat` of a `Buffer<T>`. */
function texelFormat(type: string) {
  const [, scalar = 'float', components = '4'] = /<.*?(uint|int|float|half)(\d?)>/.exec(type) ?? []
  return 95 + Number(components || 1) * 3 + ({ uint: 0, int: 1 }[scalar] ?? 2)
}

/** Binds buffers and typed buffers, not images. An invalid module may crash the driver, so validate it first. */
export function dispatch(spirv: Uint32Array, reflection: Reflection, input: DispatchInput = {}): DispatchResult {
  const result = initialBuffers(reflection, input)
  const byName = <T>(valueOf: (resource: Reflection['resources'][number]) => T) =>
    Object.fromEntries(reflection.resources.map((resource) => [resource.name, valueOf(resource)]))
  const lengths = byName((resource) => elementsOf(resource, result).length)
  runCompute(vulkanDevice(), {
    spirv,
    entryPoint: reflection.entryPoint,
    layout: vulkanLayout([{ reflection }], lengths),
    buffers: byName((resource) => elementsOf(resource, result)),
    formats: byName(({ type }) => texelFormat(type)),
    pushConstants: input.pushConstants,
    specialization: Object.fromEntries(
      givenConstants(reflection, input).map(([{ id, type }, value]) => [id, constantBytes(type, value)]),
    ),
    groups: groupCounts(input),
  })
  return result
}
