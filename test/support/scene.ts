// Draws programs on Dawn and on Vulkan from one description, binding everything by the reflection alone.
import { createRenderPipeline } from '../../packages/runtime/src/webgpu/index.ts'
import { validateSpirv } from './spirv-val.ts'
import { drawOnVulkan } from './vulkan-draw.ts'
import { checked, webgpuDevice } from './webgpu.ts'

/** Three vertices, with no vertex buffer. */
export interface Draw {
  vertex
  fragment
  /**
   * By resource, or `vertex.NAME` for one stage's: the members of a buffer, or the one colour of a texture. Samplers need
   * none: they take the nearest texel, and compare with `less-equal`.
   */
  values?: Record<string, unknown>
  /** Draws only depths, into the texture that later draws know by this name. */
  depthTexture?: string
}

const USAGE = { copySource: 0x1, sampled: 0x4, attachment: 0x10 }
const MAP_READ = 0x1
const COPY_TARGET = 0x8

export async function drawOnDawn(draws: Draw[], width: number): Promise<Float32Array> {
  const device = await webgpuDevice()
  const createTexture = (format) =>
    device.createTexture({ size: [width, 1], format, usage: USAGE.copySource | USAGE.sampled | USAGE.attachment })
  const attach = (texture, clearValue?) => ({
    view: texture.createView(),
    clearValue,
    loadOp: 'clear',
    storeOp: 'store',
  })
  const pixels = await checked(device, () => {
    const encoder = device.createCommandEncoder()
    const color = createTexture('rgba32float')
    const depths = {}
    const textureOf = (texel) => {
      const texture = createTexture('rgba16float')
      encoder.beginRenderPass({ colorAttachments: [attach(texture, texel)] }).end()
      return texture
    }
    for (const { vertex, fragment, values = {}, depthTexture } of draws) {
      const given = Object.fromEntries(
        Object.entries(values).map(([name, value]) => [name, Array.isArray(value) ? textureOf(value) : value]),
      )
      for (const { name, webgpu } of [vertex, fragment].flatMap(({ reflection }) => reflection.resources)) {
        if (name in depths) given[name] = depths[name]
        else if (webgpu?.sampler?.type === 'comparison') given[name] = device.createSampler({ compare: 'less-equal' })
        else if (webgpu?.sampler) given[name] = device.createSampler()
      }
      const depth = depthTexture && (depths[depthTexture] = createTexture('depth32float'))
      const options = depth
        ? { targets: [], depthStencil: { format: depth.format } }
        : { targets: [{ format: color.format }] }
      const pipeline = createRenderPipeline(device, { vertex, fragment }, options)
      pipeline.set(given)
      const pass = encoder.beginRenderPass({
        colorAttachments: depth ? [] : [attach(color)],
        depthStencilAttachment: depth && {
          view: depth.createView(),
          depthClearValue: 1,
          depthLoadOp: 'clear',
          depthStoreOp: 'store',
        },
      })
      pipeline.bind(pass)
      pass.draw(3)
      pass.end()
    }
    const buffer = device.createBuffer({ size: width * 16, usage: MAP_READ | COPY_TARGET })
    encoder.copyTextureToBuffer({ texture: color }, { buffer }, [width, 1])
    device.queue.submit([encoder.finish()])
    return buffer
  })
  await pixels.mapAsync(MAP_READ)
  return new Float32Array(pixels.getMappedRange())
}

/** The one row of pixels that each API draws, rounded. Ask for `dawn`, `lavapipe` and `spirv-val` first. */
export async function drawEverywhere(draws: Draw[], width = 1): Promise<{ dawn: number[]; vulkan: number[] }> {
  for (const { vertex, fragment } of draws) for (const { spirv } of [vertex, fragment]) validateSpirv(spirv)
  const rounded = (floats) => Array.from(floats, (value: number) => Math.round(value * 1000) / 1000 + 0)
  return { dawn: rounded(await drawOnDawn(draws, width)), vulkan: rounded(drawOnVulkan(draws, width)) }
}

export function everywhere(...pixels: number[]) {
  return { dawn: pixels, vulkan: pixels }
}

/** One triangle that covers the target. */
export const COVER = 'float4 cover(uint id) { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }'
