// Everything that depends on the shaders, so that it can be built again when one changes.
import { createLayout, createPacker, vertexBuffers, type Shader } from 'unplugin-hlsl/runtime'
import { EYE, spin, viewProjection } from './camera.ts'
import { createKnot } from './knot.ts'
import { DEPTH_FORMAT, SAMPLE_COUNT, type Screen } from './screen.ts'

export type Shaders = typeof import('./shaders/index.ts')

export interface Passes {
  draw(time: number): void
  destroy(): void
}

const GLAZE_SIZE = [768, 256]

function stageOf(device: GPUDevice, shader: { wgsl: string }): GPUProgrammableStage {
  return { module: device.createShaderModule({ code: shader.wgsl }) }
}

function createRenderPipeline(
  { device, format }: Screen,
  layout: GPUPipelineLayout,
  vertex: Shader & { wgsl: string },
  pixel: Shader & { wgsl: string },
): GPURenderPipeline {
  return device.createRenderPipeline({
    layout,
    vertex: { ...stageOf(device, vertex), buffers: vertexBuffers(vertex) },
    fragment: { ...stageOf(device, pixel), targets: [{ format }] },
    primitive: { cullMode: 'back' },
    depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'less-equal' },
    multisample: { count: SAMPLE_COUNT },
  })
}

function upload(device: GPUDevice, data: ArrayBufferView<ArrayBuffer>, usage: number): GPUBuffer {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST })
  device.queue.writeBuffer(buffer, 0, data)
  return buffer
}

export function createPasses(screen: Screen, shaders: Shaders): Passes {
  const { device, canvas } = screen
  const { glazeCompute, meshVertex, meshPixel, backdropVertex, backdropPixel } = shaders

  const frame = createPacker(meshVertex, 'Frame')
  const packFrame = (time: number): Uint8Array<ArrayBuffer> =>
    frame.set({ viewProjection: viewProjection(canvas.width, canvas.height), spin: spin(time), eye: EYE, time })
  const Frame = upload(device, packFrame(0), GPUBufferUsage.UNIFORM)
  const knot = createKnot()
  const vertices = upload(device, knot.vertices, GPUBufferUsage.VERTEX)
  const indices = upload(device, knot.indices, GPUBufferUsage.INDEX)
  const repeating = device.createSampler({
    addressModeU: 'repeat',
    addressModeV: 'repeat',
    minFilter: 'linear',
    magFilter: 'linear',
  })
  const glaze = device.createTexture({
    size: GLAZE_SIZE,
    format: 'rgba8unorm',
    usage: GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING,
  })

  const glazeLayout = createLayout(device, [glazeCompute])
  const glazeGroups = glazeLayout.createBindGroups({ Frame, target: glaze })
  const glazePipeline = device.createComputePipeline({
    layout: glazeLayout.pipelineLayout,
    compute: stageOf(device, glazeCompute),
  })

  const meshLayout = createLayout(device, [meshVertex, meshPixel])
  const meshGroups = meshLayout.createBindGroups({ Frame, glaze, repeating })
  const meshPipeline = createRenderPipeline(screen, meshLayout.pipelineLayout, meshVertex, meshPixel)

  const backdropLayout = createLayout(device, [backdropVertex, backdropPixel])
  const backdropGroups = backdropLayout.createBindGroups({ Frame })
  const backdropPipeline = createRenderPipeline(screen, backdropLayout.pipelineLayout, backdropVertex, backdropPixel)

  function paintGlaze(pass: GPUComputePassEncoder): void {
    const [groupWidth, groupHeight] = glazeCompute.reflection.workgroupSize
    pass.setPipeline(glazePipeline)
    glazeGroups.forEach((group, index) => pass.setBindGroup(index, group))
    pass.dispatchWorkgroups(Math.ceil(glaze.width / groupWidth), Math.ceil(glaze.height / groupHeight))
    pass.end()
  }

  function drawScene(pass: GPURenderPassEncoder): void {
    pass.setPipeline(meshPipeline)
    meshGroups.forEach((group, index) => pass.setBindGroup(index, group))
    pass.setVertexBuffer(0, vertices)
    pass.setIndexBuffer(indices, 'uint16')
    pass.drawIndexed(knot.indices.length)

    pass.setPipeline(backdropPipeline)
    backdropGroups.forEach((group, index) => pass.setBindGroup(index, group))
    pass.draw(3)
    pass.end()
  }

  return {
    draw(time) {
      const encoder = device.createCommandEncoder()
      paintGlaze(encoder.beginComputePass())
      drawScene(screen.beginPass(encoder))
      device.queue.writeBuffer(Frame, 0, packFrame(time))
      device.queue.submit([encoder.finish()])
    },
    destroy() {
      for (const resource of [Frame, vertices, indices, glaze]) resource.destroy()
    },
  }
}
