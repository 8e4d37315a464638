/** Constant buffers as uniform blocks, and the other buffers as textures. */
import type { GlslBlock, GlslDataTexture } from '@unplugin-hlsl/core/api'
import { layOutTexels, type DataTexels } from '../data-texture.ts'
import { fail } from '../errors.ts'
import { valueOf, type Binder, type Gl, type Stage } from './binder.ts'

export function blockBinder({ gl, program, inputOf, cleanUps }: Stage, block: GlslBlock, point: number): Binder {
  const input = inputOf(block)
  const index = gl.getUniformBlockIndex(program, block.name)
  if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, point)
  const own = gl.createBuffer()
  cleanUps.push(() => gl.deleteBuffer(own))
  gl.bindBuffer(gl.UNIFORM_BUFFER, own)
  gl.bufferData(gl.UNIFORM_BUFFER, Math.max(block.size, input.declaration.layout!.size + 15), gl.DYNAMIC_DRAW)
  return () => {
    const value = valueOf(input, block)
    const isBytes = ArrayBuffer.isView(value)
    gl.bindBufferBase(gl.UNIFORM_BUFFER, point, isBytes ? own : (value as WebGLBuffer))
    if (isBytes && input.isChanged) gl.bufferSubData(gl.UNIFORM_BUFFER, 0, value)
  }
}

const UNPACK_FLIP_Y = 0x9240
const UNPACK_PREMULTIPLY_ALPHA = 0x9241
/** The settings that an application may have left for its own images, and that would scramble data. */
const IMAGE_SETTINGS = [UNPACK_FLIP_Y, UNPACK_PREMULTIPLY_ALPHA]

export function dataBinder({ gl, program, inputOf, cleanUps }: Stage, entry: GlslDataTexture, unit: number): Binder {
  const input = inputOf(entry)
  const { name, type } = input.declaration
  const lengthUniform = gl.getUniformLocation(program, entry.length ?? '')
  const [suffix, scalar] = { u: ['UI', 'UNSIGNED_INT'], i: ['I', 'INT'] }[entry.type[0]] ?? ['F', 'FLOAT']
  const texture = gl.createTexture()
  cleanUps.push(() => gl.deleteTexture(texture))
  let data: DataTexels | undefined

  const constantOf = (name: string): number => gl[name as keyof Gl] as number

  function upload(value: unknown): void {
    data = layOutTexels(entry, type!, ArrayBuffer.isView(value) ? value : fail(`${name} takes a typed array`), data)
    const channels = 'RGBA'.slice(0, data.channels)
    const format = constantOf((channels === 'R' ? 'RED' : channels) + (suffix === 'F' ? '' : '_INTEGER'))
    const internal = constantOf(`${channels}32${suffix}`)
    const settings = IMAGE_SETTINGS.filter((setting) => gl.getParameter(setting))
    for (const setting of settings) gl.pixelStorei(setting, false)
    gl.texImage2D(gl.TEXTURE_2D, 0, internal, data.width, data.height, 0, format, constantOf(scalar), data.texels)
    for (const setting of settings) gl.pixelStorei(setting, true)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
    gl.uniform1ui(lengthUniform, data.length)
  }

  return () => {
    gl.bindTexture(gl.TEXTURE_2D, texture)
    gl.bindSampler(unit, null)
    if (input.isChanged) upload(valueOf(input, entry))
  }
}
