export const SAMPLE_COUNT = 4
export const DEPTH_FORMAT = 'depth24plus'

/** The canvas, with the multisampled colour and depth that are drawn into first. */
export interface Screen {
  device: GPUDevice
  canvas: HTMLCanvasElement
  format: GPUTextureFormat
  beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder
}

export function createScreen(device: GPUDevice, canvas: HTMLCanvasElement): Screen {
  const context = canvas.getContext('webgpu') as GPUCanvasContext
  const format = navigator.gpu.getPreferredCanvasFormat()
  context.configure({ device, format })
  let attachments: GPUTexture[] = []

  function fitToPage(): void {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.max(1, Math.round(length * Math.min(devicePixelRatio, 2))),
    )
    if (attachments[0]?.width === width && attachments[0].height === height) return
    Object.assign(canvas, { width, height })
    for (const texture of attachments) texture.destroy()
    const common = { size: [width, height], sampleCount: SAMPLE_COUNT, usage: GPUTextureUsage.RENDER_ATTACHMENT }
    attachments = [
      device.createTexture({ ...common, format }),
      device.createTexture({ ...common, format: DEPTH_FORMAT }),
    ]
  }

  function beginPass(encoder: GPUCommandEncoder): GPURenderPassEncoder {
    fitToPage()
    const [color, depth] = attachments.map((texture) => texture.createView())
    const resolveTarget = context.getCurrentTexture().createView()
    return encoder.beginRenderPass({
      colorAttachments: [{ view: color, resolveTarget, loadOp: 'clear', storeOp: 'discard' }],
      depthStencilAttachment: { view: depth, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    })
  }

  return { device, canvas, format, beginPass }
}
