// What the Vulkan and WebGPU runners have in common, so that one test can feed both.
import type { Reflection, Resource, SpecConstant } from '../../packages/core/src/api/reflection.ts'

export interface DispatchInput {
  /**
   * By resource name, or `name[i]` for an array of buffers: the first bytes, or a number of zero bytes. They are not
   * changed. A hidden counter that is left out starts at 0.
   */
  buffers?: Record<string, ArrayBufferView | number>
  pushConstants?: ArrayBufferView
  /** By name. */
  specConstants?: Record<string, number | boolean | bigint>
  /** @default [1, 1, 1] */
  groups?: [number, number?, number?]
}

/** The final bytes of every buffer. Each owns its `ArrayBuffer`, so `new Float32Array(result.x.buffer)` reads it. */
export type DispatchResult = Record<string, Uint8Array<ArrayBuffer>>

export function copyBytes(view: ArrayBufferView) {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice()
}

export function initialBuffers(reflection: Reflection, { buffers = {} }: DispatchInput): DispatchResult {
  const names = reflection.resources.map(({ name }) => name)
  const result: DispatchResult = {}
  for (const [key, contents] of Object.entries(buffers)) {
    if (!names.includes(key) && !names.includes(key.replace(/\[\d+\]$/, '')))
      throw new Error(`No resource is named ${key}, only: ${names}`)
    result[key] = typeof contents === 'number' ? new Uint8Array(contents) : copyBytes(contents)
  }
  for (const name of names.filter((each) => each.startsWith('counter.var.')))
    if (!(`${name}[0]` in result)) result[name] ??= new Uint8Array(4)
  return result
}

export function elementsOf({ name }: Resource, buffers: DispatchResult) {
  if (name in buffers) return [buffers[name]]
  const elements = []
  while (`${name}[${elements.length}]` in buffers) elements.push(buffers[`${name}[${elements.length}]`])
  return elements
}

export function givenConstants(reflection: Reflection, { specConstants = {} }: DispatchInput) {
  return Object.entries(specConstants).map(([name, value]): [SpecConstant, typeof value] => {
    const constant = reflection.specConstants.find((each) => each.name === name)
    if (!constant) throw new Error(`No specialization constant is named ${name}`)
    return [constant, value]
  })
}

export function groupCounts({ groups: [x, y = 1, z = 1] = [1] }: DispatchInput): [number, number, number] {
  return [x, y, z]
}

/** The Vulkan loader reads this each time an instance is made, so two drivers can live in one process. */
export function chooseVulkanDriver(manifest: string) {
  process.env.VK_ICD_FILENAMES = process.env.VK_DRIVER_FILES = manifest
  // Otherwise a layer of Mesa looks for a display, and complains that there is none.
  process.env.NODEVICE_SELECT = '1'
  return () => {
    delete process.env.VK_ICD_FILENAMES
    delete process.env.VK_DRIVER_FILES
  }
}
