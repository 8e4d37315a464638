// Draws the scenes of scene.ts on lavapipe. Every image stays in the general layout.
import { info, receive } from '../../examples/vulkan-compute/src/vulkan/api.ts'
import { Scope } from '../../examples/vulkan-compute/src/vulkan/scope.ts'
import { createPacker, vulkanLayout } from '../../packages/runtime/src/index.ts'
import type { Draw } from './scene.ts'
import { drawInfo, graphicsApi } from './vulkan-graphics-api.ts'
import { vulkanDevice } from './vulkan.ts'

const COLOR = { format: 109, usage: 0x15, aspect: 1 }
const DEPTH = { format: 126, usage: 0x24, aspect: 2 }
const GENERAL = 1
const TWO_DIMENSIONS = 1
const CLEAR = 1
const TRIANGLES = 3
const LESS = 1
const LESS_OR_EQUAL = 3
const CLAMP_TO_EDGE = 2
const STAGE_FLAGS = { vertex: 0x1, fragment: 0x10 }
const BUFFER_USAGE = { copyTarget: 0x2, uniform: 0x10 }
const ALL_COMMANDS_AND_HOST = 0x14000
const ALL_MEMORY = 0x18000

export function drawOnVulkan(draws: Draw[], width: number): Float32Array {
  const painter = new Painter(width)
  try {
    return painter.paint(draws)
  } finally {
    painter.scope.destroy()
  }
}

class Painter {
  scope = new Scope(vulkanDevice())
  vk = { ...this.scope.device.vk, ...graphicsApi() }
  device = this.scope.device.handle
  depths = {}
  width: number
  commands

  constructor(width: number) {
    this.width = width
    const pool = this.scope.create('CommandPool', { family: this.scope.device.queueFamily })
    this.commands = receive(this.vk.vkAllocateCommandBuffers, this.device, info('CommandBuffer', { pool, count: 1 }))
  }

  paint(draws: Draw[]) {
    const { vk, commands, scope, width } = this
    vk.vkBeginCommandBuffer(commands, info('Begin'))
    const color = this.createImage(COLOR)
    for (const draw of draws) {
      this.draw(draw, draw.depthTexture ? (this.depths[draw.depthTexture] = this.createImage(DEPTH)) : color)
    }
    const { buffer, mapped } = scope.createBuffer(width * 16, BUFFER_USAGE.copyTarget)
    const region = Uint32Array.of(0, 0, 0, 0, COLOR.aspect, 0, 0, 1, 0, 0, 0, width, 1, 1)
    vk.vkCmdCopyImageToBuffer(commands, color.image, GENERAL, buffer, 1, region)
    this.barrier()
    vk.vkEndCommandBuffer(commands)
    vk.vkQueueSubmit(scope.device.queue, 1, info('Submit', { commandBufferCount: 1, commandBuffers: [commands] }), 0)
    vk.vkQueueWaitIdle(scope.device.queue)
    return new Float32Array(mapped.slice().buffer)
  }

  create(kind, fields) {
    const handle = receive(this.vk[`vkCreate${kind}`], this.device, drawInfo(kind, fields), null)
    return this.scope.own(this.vk[`vkDestroy${kind}`], handle)
  }

  createImage({ format, usage, aspect }) {
    const { vk, device, width } = this
    const counts = { levels: 1, layers: 1 }
    const image = this.create('Image', {
      type: TWO_DIMENSIONS,
      format,
      usage,
      width,
      height: 1,
      depth: 1,
      samples: 1,
      ...counts,
    })
    const needs = { size: 0 }
    vk.vkGetImageMemoryRequirements(device, image, needs)
    const memory = receive(vk.vkAllocateMemory, device, info('Memory', { size: needs.size }), null)
    vk.vkBindImageMemory(device, image, this.scope.own(vk.vkFreeMemory, memory), 0)
    return { image, format, view: this.create('ImageView', { image, type: TWO_DIMENSIONS, format, aspect, ...counts }) }
  }

  barrier() {
    const barrier = info('Barrier', { sourceAccess: ALL_MEMORY, destinationAccess: ALL_MEMORY })
    this.vk.vkCmdPipelineBarrier(
      this.commands,
      ALL_COMMANDS_AND_HOST,
      ALL_COMMANDS_AND_HOST,
      0,
      1,
      barrier,
      0,
      null,
      0,
      null,
    )
  }

  /** Clears the target, and lets `record(renderPass)` draw to it. */
  renderTo({ view, format }, clear, record = (_renderPass) => {}) {
    const { vk, commands, width } = this
    const reference = { attachment: 0, layout: GENERAL }
    const renderPass = this.create('RenderPass', {
      count: 1,
      attachments: [{ format, samples: 1, load: CLEAR, finalLayout: GENERAL }],
      subpassCount: 1,
      subpasses: [format === DEPTH.format ? { depth: reference } : { colorCount: 1, colors: [reference] }],
    })
    const framebuffer = this.create('Framebuffer', { renderPass, count: 1, views: [view], width, height: 1, layers: 1 })
    const begin = { renderPass, framebuffer, width, height: 1, clearCount: 1, clears: Float32Array.from(clear) }
    vk.vkCmdBeginRenderPass(commands, drawInfo('Begin', begin), 0)
    record(renderPass)
    vk.vkCmdEndRenderPass(commands)
    this.barrier()
  }

  draw(draw: Draw, target) {
    const { vk, commands, scope } = this
    const { sets } = vulkanLayout([draw.vertex, draw.fragment])
    const setLayouts = sets.map((bindings) =>
      scope.create('DescriptorSetLayout', { bindingCount: bindings.length, bindings }),
    )
    const layout = scope.create('PipelineLayout', { setCount: sets.length, sets: setLayouts })
    const bound = sets.map((bindings, index) => {
      const pool = scope.create('DescriptorPool', { maxSets: 1, sizeCount: bindings.length, sizes: bindings })
      const allocation = info('DescriptorSet', { pool, count: 1, layouts: [setLayouts[index]] })
      const set = receive(vk.vkAllocateDescriptorSets, this.device, allocation)
      for (const { binding, descriptorType } of bindings) {
        const write = { set, binding, descriptorType, count: 1, ...this.descriptorAt(draw, index, binding) }
        vk.vkUpdateDescriptorSets(this.device, 1, [drawInfo('Write', write)], 0, null)
      }
      return set
    })
    this.renderTo(target, [draw.depthTexture ? 1 : 0, 0, 0, 0], (renderPass) => {
      vk.vkCmdBindPipeline(commands, 0, this.createPipeline(draw, layout, renderPass))
      if (bound.length > 0) vk.vkCmdBindDescriptorSets(commands, 0, layout, 0, bound.length, bound, 0, null)
      vk.vkCmdDraw(commands, 3, 1, 0, 0)
    })
  }

  descriptorAt({ vertex, fragment, values = {} }: Draw, set, binding) {
    const image = { layout: GENERAL }
    for (const shader of [vertex, fragment]) {
      const { stage, resources } = shader.reflection
      for (const { name, kind, type } of resources.filter(
        (each) => each.used && each.set === set && each.binding === binding,
      )) {
        const value = values[`${stage}.${name}`] ?? values[name]
        if (kind === 'uniformBuffer')
          return { buffers: [this.uniformBuffer(createPacker(shader, name).set(value ?? {}))] }
        if (kind !== 'sampler') image.view = (this.depths[name] ?? this.textureOf(value)).view
        else image.sampler = this.sampler(type === 'SamplerComparisonState')
      }
    }
    return { images: [image] }
  }

  uniformBuffer(bytes) {
    const range = Math.ceil(bytes.length / 16) * 16
    const { buffer, mapped } = this.scope.createBuffer(range, BUFFER_USAGE.uniform)
    mapped.set(bytes)
    return { buffer, range }
  }

  textureOf(texel) {
    const texture = this.createImage(COLOR)
    this.renderTo(texture, texel)
    return texture
  }

  sampler(compares) {
    return this.create('Sampler', {
      u: CLAMP_TO_EDGE,
      v: CLAMP_TO_EDGE,
      compares: Number(compares),
      compare: LESS_OR_EQUAL,
    })
  }

  createPipeline({ vertex, fragment, depthTexture }: Draw, layout, renderPass) {
    const { vk, scope, width } = this
    const stages = [vertex, fragment].map(({ spirv, reflection }) => {
      const module = scope.create('ShaderModule', { codeSize: spirv.byteLength, code: spirv })
      return info('Stage', { stage: STAGE_FLAGS[reflection.stage], module, name: reflection.entryPoint })
    })
    // The viewport is upside down, which is how a Vulkan app gets Direct3D's picture.
    const viewports = Float32Array.of(0, 1, width, -1, 0, 1)
    const writesAll = Uint32Array.of(0, 0, 0, 0, 0, 0, 0, 0xf)
    const pipeline = drawInfo('Pipeline', {
      stageCount: stages.length,
      stages,
      vertexInput: drawInfo('VertexInput'),
      assembly: drawInfo('Assembly', { topology: TRIANGLES }),
      viewports: drawInfo('Viewports', {
        viewportCount: 1,
        viewports,
        scissorCount: 1,
        scissors: Uint32Array.of(0, 0, width, 1),
      }),
      raster: drawInfo('Raster', { lineWidth: 1 }),
      samples: drawInfo('Samples', { count: 1 }),
      depth: drawInfo('Depth', { tests: 1, writes: 1, compare: LESS }),
      blend: drawInfo('Blend', { count: depthTexture ? 0 : 1, attachments: writesAll }),
      layout,
      renderPass,
    })
    return scope.own(vk.vkDestroyPipeline, receive(vk.vkCreateGraphicsPipelines, this.device, 0, 1, pipeline, null))
  }
}
