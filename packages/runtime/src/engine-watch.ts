/// <reference lib="dom" />
/// <reference types="@webgpu/types" />
/**
 * An engine puts our text into a shader of its own, and gives that to the GPU itself. So in development, the few methods
 * of its device or context that take shaders are wrapped. Calls with none of our texts pass through as they are.
 */
import type { SourceMaps } from '@unplugin-hlsl/core/api'
import { type MappedText, rehearse, reportComplaint } from './rehearsal.ts'
import { traceLog } from './webgl/trace-log.ts'

export type Gpu = GPUDevice | WebGL2RenderingContext

interface MappedShader {
  wgsl?: string
  glsl?: string
  sourceMaps?: SourceMaps
}

interface Piece {
  label: string
  places: readonly string[]
}

/** By their texts. */
type Pieces = Map<string, Piece>

interface Found extends MappedText {
  labels: string[]
}

const watched = new WeakMap<Gpu, Pieces>()

/**
 * Call it before the engine compiles. It does nothing for a shader with no source map. `code` is what the engine's text
 * will have of the shader's: its last lines, or all of them, each of which may be changed.
 */
export function watchComplaints(gpu: Gpu, shader: MappedShader, code?: string): void {
  if (shader.sourceMaps === undefined) return
  const isWebgl = 'compileShader' in gpu
  const language = isWebgl ? 'glsl' : 'wgsl'
  let pieces = watched.get(gpu)
  if (pieces === undefined) {
    watched.set(gpu, (pieces = new Map()))
    if (isWebgl) watchContext(gpu, pieces)
    else watchDevice(gpu, pieces)
  }
  const text = code ?? shader[language]!
  const places = shader.sourceMaps[language]!.x_places.slice(-countLines(text))
  pieces.set(text.trimEnd(), { label: shader.sourceMaps.label, places })
}

function countLines(text: string): number {
  return text.split('\n').length
}

function findPieces(pieces: Pieces, code: string): Found {
  const places: string[] = []
  const labels: string[] = []
  for (const [text, piece] of pieces) {
    const start = code.indexOf(text)
    if (start < 0) continue
    const firstLine = countLines(code.slice(0, start)) - 1
    piece.places.forEach((place, line) => (places[firstLine + line] ||= place))
    labels.push(piece.label)
  }
  return { code, places, labels }
}

function watchContext(gl: WebGL2RenderingContext, pieces: Pieces): void {
  const compileShader = gl.compileShader.bind(gl)
  gl.compileShader = (shader) => {
    compileShader(shader)
    const { places, labels } = findPieces(pieces, gl.getShaderSource(shader) ?? '')
    if (labels.length === 0 || gl.getShaderParameter(shader, gl.COMPILE_STATUS) !== false) return
    console.error(`WebGL2 refuses ${labels.join(' + ')}: ${traceLog(gl, shader, places)}`)
  }
}

function watchDevice(device: GPUDevice, pieces: Pieces): void {
  const createModule = device.createShaderModule.bind(device)
  const createPipeline = device.createRenderPipeline.bind(device)
  const createPipelineAsync = device.createRenderPipelineAsync.bind(device)
  const ourModules = new WeakMap<GPUShaderModule, Found>()

  function textsOf({ vertex, fragment }: GPURenderPipelineDescriptor): Found[] {
    return [vertex, fragment].flatMap((stage) => (stage && ourModules.get(stage.module)) ?? [])
  }

  device.createShaderModule = (given) => {
    const found = findPieces(pieces, given.code)
    if (found.labels.length === 0) return createModule(given)
    const descriptor = labelled(given, [found])
    const module = createModule(descriptor)
    ourModules.set(module, found)
    rehearse(device, [found], () => createModule(descriptor))
    return module
  }
  device.createRenderPipeline = (given) => {
    const texts = textsOf(given)
    if (texts.length === 0) return createPipeline(given)
    const descriptor = labelled(given, texts)
    const pipeline = createPipeline(descriptor)
    rehearse(device, texts, () => createPipeline(descriptor))
    return pipeline
  }
  device.createRenderPipelineAsync = (given) => {
    const texts = textsOf(given)
    if (texts.length === 0) return createPipelineAsync(given)
    return createPipelineAsync(labelled(given, texts)).catch((error: Error) => {
      reportComplaint(error.message, texts)
      throw error
    })
  }
}

function labelled<Descriptor extends GPUObjectDescriptorBase>(descriptor: Descriptor, texts: Found[]): Descriptor {
  return { ...descriptor, label: [...new Set(texts.flatMap(({ labels }) => labels))].join(' + ') }
}
