/** One call from shaders to a WebGL2 program that takes its values by name. */
import type { GlslSource } from '@unplugin-hlsl/core/api'
import { declarationsOf, shapeOf } from '../agreement.ts'
import { fail } from '../errors.ts'
import { checkConstants, stagesOf, type Constants, type Program } from '../program.ts'
import type { Shader, Values } from '../shader-types.ts'
import { createValueStore, type Api, type Input } from '../values.ts'
import { vertexBuffers, type VertexOptions } from '../vertex.ts'
import type { Binder, Gl, Stage, StateSupport } from './binder.ts'
import { blockBinder, dataBinder } from './buffers.ts'
import { linkProgram } from './link.ts'
import { textureBinder } from './textures.ts'
import { createVertexArray, type VertexData } from './vertex-array.ts'

/** The types of WebGL's objects are empty, so a number would pass for one. */
type Handle = (WebGLTexture | WebGLSampler | WebGLBuffer) & object
type Element = Handle | ArrayBufferView | readonly [WebGLTexture, WebGLSampler]

/** Textures to draw to. Their first row is the top of the picture, as in Direct3D and WebGPU. */
export interface Target {
  framebuffer: WebGLFramebuffer
  width: number
  height: number
}

export interface ProgramOptions<Vertex extends Shader, Fragment extends Shader> extends VertexOptions<Vertex> {
  constants?: Constants<Vertex | Fragment>
  /** `effectStates`, from `unplugin-hlsl/webgl/states`. */
  states?: StateSupport
}

export interface WebglProgram<S extends Shader> {
  program: WebGLProgram
  /** Sets uniforms and resources for the next `bind`. The others keep their values. */
  set(values: Values<S, Element | readonly Element[]>): void
  /** Takes the data of each vertex buffer, in their order. */
  createVertexArray(buffers: readonly VertexData[], indices?: VertexData): WebGLVertexArrayObject
  /** Sets all that a draw needs but the vertex array, for the whole of a target or, with none, of the canvas. */
  bind(target?: Target | null): void
  /** Deletes the program, and every buffer, texture, sampler and vertex array that it made. */
  destroy(): void
}

const WEBGL: Api = {
  placeOf: (declaration) => `${declaration.set} ${declaration.binding} ${shapeOf(declaration)}`,
  isBuffer: (value) => value instanceof WebGLBuffer || ArrayBuffer.isView(value),
}

const FIRST_VERTEX_CONVENTION = 0x8e4d
const CLIP_DISTANCE_0 = 0x3000
const enabledClipDistances = new WeakMap<Gl, number>()

/** They clip only while they are enabled, and are undefined for a program that does not write them. */
function enableClipDistances(gl: Gl, count = 0): void {
  for (let i = 0; i < count; i++) gl.enable(CLIP_DISTANCE_0 + i)
  for (let i = count; i < (enabledClipDistances.get(gl) ?? 0); i++) gl.disable(CLIP_DISTANCE_0 + i)
  enabledClipDistances.set(gl, count)
}

function createBinders(shared: Omit<Stage, 'inputOf'>, shaders: Shader[], inputs: Input[]): Binder[] {
  const { gl, program } = shared
  const binders: Binder[] = []
  let blockCount = 0
  let unitCount = 0
  for (const shader of shaders) {
    const { blocks, samplers, dataTextures } = shader.reflection.glsl!
    const inputOf = ({ resource }: GlslSource): Input => {
      const place = WEBGL.placeOf(declarationsOf(shader).find(({ name, used }) => used && name === resource)!)
      return inputs.find(({ declaration }) => WEBGL.placeOf(declaration) === place)!
    }
    const stage = { ...shared, inputOf }
    for (const block of blocks) binders.push(blockBinder(stage, block, blockCount++))
    for (const entry of [...samplers, ...dataTextures]) {
      const unit = unitCount++
      gl.uniform1i(gl.getUniformLocation(program, entry.name), unit)
      binders.push(
        () => gl.activeTexture(gl.TEXTURE0 + unit),
        'holds' in entry ? dataBinder(stage, entry, unit) : textureBinder(stage, entry, unit),
      )
    }
  }
  return binders
}

export function createProgram<Vertex extends Shader, Fragment extends Shader = never>(
  gl: Gl,
  stages: Program<Vertex, Fragment>,
  options: ProgramOptions<Vertex, Fragment> = {},
): WebglProgram<Vertex | Fragment> {
  const { state = {} } = stages
  const { constants = {} } = options
  const states = (): StateSupport => options.states ?? fail('the HLSL has states; pass { states: effectStates }')
  const shaders = stagesOf(stages)
  const reflections = shaders.map(({ reflection: { glsl } }) =>
    glsl?.uniforms.length === 0 ? glsl : fail('a shader needs the option glsl: true'),
  )
  checkConstants(shaders, constants)
  const layouts = vertexBuffers(stages.vertex, options)
  const calls = Object.keys(state).length > 0 ? states().passStateCalls(gl, stages) : []
  const { inputs, set } = createValueStore(shaders, WEBGL)

  const program = linkProgram(gl, shaders, constants)
  const cleanUps = [() => gl.deleteProgram(program)]
  gl.useProgram(program)
  calls.push(...createBinders({ gl, program, states, cleanUps }, shaders, inputs))
  const [topRowFirst, targetHeight] = (['topRowFirst', 'targetHeight'] as const).map((key) =>
    gl.getUniformLocation(program, reflections[0][key] ?? reflections[1]?.[key] ?? ''),
  )
  // Without this, a filtered 32-bit texture reads as black.
  gl.getExtension('OES_texture_float_linear')
  // Direct3D takes a flat value from a triangle's first vertex.
  const provoking = gl.getExtension('WEBGL_provoking_vertex')

  function bind(target?: Target | null): void {
    const height = target?.height ?? gl.drawingBufferHeight
    const isFlipped = !!(target && reflections[0].topRowFirst)
    gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null)
    gl.viewport(0, 0, target?.width ?? gl.drawingBufferWidth, height)
    gl.frontFace(isFlipped === (state.primitive?.frontFace === 'cw') ? gl.CCW : gl.CW)
    provoking?.provokingVertexWEBGL(FIRST_VERTEX_CONVENTION)
    enableClipDistances(gl, reflections[0].clipDistances)
    gl.useProgram(program)
    gl.uniform1i(topRowFirst, +isFlipped)
    gl.uniform1f(targetHeight, height)
    for (let i = 0; i < calls.length; i++) calls[i]()
    for (let i = 0; i < inputs.length; i++) inputs[i].isChanged = false
  }

  return {
    program,
    set,
    bind,
    createVertexArray: (buffers, indices) => createVertexArray(gl, layouts, cleanUps, buffers, indices),
    destroy: () => cleanUps.forEach((cleanUp) => cleanUp()),
  }
}
