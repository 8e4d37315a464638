import { createComputePipeline, createRenderPipeline } from 'unplugin-hlsl/webgpu'
import { createKnot } from './knot.ts'
import { frameAt, GLAZE_HEIGHT, GLAZE_WIDTH, REPEATING, type Passes, type Renderer, type Shaders } from './scene.ts'

const SAMPLE_COUNT = 4
const DEPTH_FORMAT = 'depth24plus'

export function createWebgpuRenderer(device: GPUDevice, canvas: HTMLCanvasElement): Renderer {
  const context = canvas.getContext('webgpu') as GPUCanvasContext
  const format = navigator.gpu.getPreferredCanvasFormat()
  context.configure({ device, format })

  const knot = createKnot()
  const vertices = upload(knot.vertices, GPUBufferUsage.VERTEX)
  const indices = upload(knot.indices, GPUBufferUsage.INDEX)
  const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING
  const texture = device.createTexture({ size: [GLAZE_WIDTH, GLAZE_HEIGHT], format: 'rgba8unorm', usage })
  let attachments: GPUTexture[] = []

  function upload(data: ArrayBufferView<ArrayBuffer>, usage: number): GPUBuffer {
    const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST })
    device.queue.writeBuffer(buffer, 0, data)
    return buffer
  }

  /** Into multisampled colour and depth of the canvas's size. */
  function beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder {
    const { width, height } = canvas
    if (attachments[0]?.width !== width || attachments[0].height !== height) {
      for (const attachment of attachments) attachment.destroy()
      const common = { size: [width, height], sampleCount: SAMPLE_COUNT, usage: GPUTextureUsage.RENDER_ATTACHMENT }
      attachments = ([format, DEPTH_FORMAT] as const).map((format) => device.createTexture({ ...common, format }))
    }
    const [color, depth] = attachments.map((attachment) => attachment.createView())
    const resolveTarget = context.getCurrentTexture().createView()
    return encoder.beginRenderPass({
      colorAttachments: [{ view: color, resolveTarget, loadOp: 'clear', storeOp: 'discard' }],
      depthStencilAttachment: { view: depth, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    })
  }

  function createPasses(shaders: Shaders): Passes {
    const options = {
      primitive: { cullMode: 'back' },
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'less-equal' },
      multisample: { count: SAMPLE_COUNT },
    } as const
    const glaze = createComputePipeline(device, shaders.glaze.CSMain)
    const mesh = createRenderPipeline(device, shaders.mesh, options)
    const backdrop = createRenderPipeline(device, shaders.backdrop, options)
    glaze.set({ target: texture })
    mesh.set({ glaze: texture, repeating: device.createSampler(REPEATING) })
    const [groupWidth, groupHeight] = shaders.glaze.CSMain.reflection.workgroupSize

    function draw(time: number): Promise<unknown> {
      for (const pipeline of [glaze, mesh, backdrop]) pipeline.set(frameAt(time, canvas))
      const encoder = device.createCommandEncoder()

      const painting = encoder.beginComputePass()
      glaze.bind(painting)
      painting.dispatchWorkgroups(Math.ceil(GLAZE_WIDTH / groupWidth), Math.ceil(GLAZE_HEIGHT / groupHeight))
      painting.end()

      const pass = beginPass(encoder)
      mesh.bind(pass)
      pass.setVertexBuffer(0, vertices)
      pass.setIndexBuffer(indices, 'uint16')
      pass.drawIndexed(knot.indices.length)
      backdrop.bind(pass)
      pass.draw(3)
      pass.end()

      device.queue.submit([encoder.finish()])
      // A slow GPU would otherwise fall ever further behind.
      return device.queue.onSubmittedWorkDone()
    }

    return { draw }
  }

  return { name: 'WebGPU', createPasses }
}
