import { createRequire } from 'node:module'
import type * as Runtime from '../../packages/runtime/src/index.ts'
import { GROUP_SIDE, type KernelName, kernelText, SIDE } from '../app/kernels.ts'
import { compilerEntry } from './built-package.ts'

const ROUNDS = 121
const BYTES_PER_CELL = 32

const load = createRequire(import.meta.url)

/** Milliseconds of one dispatch each. */
interface Pair {
  guarded: number
  unguarded: number
}

/** Runs the kernel's WGSL on the adapter that Dawn chooses, both ways in each round. */
export async function timeKernel(name: KernelName): Promise<Pair[]> {
  const { create, globals } = load('webgpu')
  // Dawn shuts down once its instance is collected, so a global holds it.
  const { dawn } = Object.assign(globalThis, globals, { dawn: create([]) }) as { dawn: GPU }
  const adapter = await dawn.requestAdapter()
  if (adapter === null) throw new Error('Dawn found no adapter')
  const device = await adapter.requestDevice()
  const resources = createResources(device)
  const runs = { guarded: prepare(device, resources, name, true), unguarded: prepare(device, resources, name, false) }
  const pairs: Pair[] = []
  device.pushErrorScope('validation')
  for (let round = 0; round < ROUNDS; round++) {
    pairs.push({ guarded: await runs.guarded(), unguarded: await runs.unguarded() })
  }
  const error = await device.popErrorScope()
  if (error !== null) throw new Error(error.message)
  device.destroy()
  return pairs
}

type Resources = Record<string, GPUBuffer | GPUTexture>

function createResources(device: GPUDevice): Resources {
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST
  const buffer = (size = SIDE * SIDE * BYTES_PER_CELL): GPUBuffer => device.createBuffer({ size, usage })
  const Sizes = buffer(16)
  device.queue.writeBuffer(Sizes, 0, Uint32Array.of(SIDE))
  const image = device.createTexture({
    size: [SIDE, SIDE],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.TEXTURE_BINDING,
  })
  return { Sizes, image, source: buffer(), target: buffer(), particles: buffer(), bins: buffer() }
}

/** Gives a function that runs the kernel once, and times that. */
function prepare(device: GPUDevice, resources: Resources, name: KernelName, guards: boolean): () => Promise<number> {
  const { createLayout }: typeof Runtime = load('unplugin-hlsl/runtime')
  const shader = compilerEntry().compile(kernelText(name), { wgsl: true, guards })
  const layout = createLayout(device, [shader])
  const compute = { module: device.createShaderModule({ code: shader.wgsl! }) }
  const pipeline = device.createComputePipeline({ layout: layout.pipelineLayout, compute })
  const groups = layout.createBindGroups(resources)
  return async () => {
    const encoder = device.createCommandEncoder()
    const pass = encoder.beginComputePass()
    pass.setPipeline(pipeline)
    groups.forEach((group, index) => pass.setBindGroup(index, group))
    pass.dispatchWorkgroups(SIDE / GROUP_SIDE, SIDE / GROUP_SIDE)
    pass.end()
    const start = performance.now()
    device.queue.submit([encoder.finish()])
    await device.queue.onSubmittedWorkDone()
    return performance.now() - start
  }
}
