import { fail } from '../errors.ts'
import { parseFormat, type VertexBuffer } from '../vertex.ts'
import type { Gl } from './binder.ts'

/** A typed array is uploaded, to a buffer that lives as long as the program. */
export type VertexData = WebGLBuffer | ArrayBufferView

const UNSIGNED_INT_2_10_10_10_REV = 0x8368

function typeOf(gl: Gl, format: string): number {
  const [kind, bits] = parseFormat(format)
  if (format.includes('bgra') || bits > 32) fail(`no vertex format ${format}`)
  if (format.includes('-')) return UNSIGNED_INT_2_10_10_10_REV
  if (kind === 'float') return bits === 16 ? gl.HALF_FLOAT : gl.FLOAT
  // Each unsigned type follows its signed one.
  return { 8: gl.BYTE, 16: gl.SHORT, 32: gl.INT }[bits]! + (kind[0] === 'u' ? 1 : 0)
}

export function createVertexArray(
  gl: Gl,
  layouts: VertexBuffer[],
  cleanUps: (() => void)[],
  buffers: readonly VertexData[],
  indices?: VertexData,
): WebGLVertexArrayObject {
  if (buffers.length !== layouts.length) fail(`the vertex inputs take an array of ${layouts.length} buffers`)
  const vertexArray = gl.createVertexArray()
  cleanUps.push(() => gl.deleteVertexArray(vertexArray))
  gl.bindVertexArray(vertexArray)

  function bindData(target: number, data: VertexData): void {
    if (!ArrayBuffer.isView(data)) return gl.bindBuffer(target, data)
    const buffer = gl.createBuffer()
    cleanUps.push(() => gl.deleteBuffer(buffer))
    gl.bindBuffer(target, buffer)
    gl.bufferData(target, data, gl.STATIC_DRAW)
  }

  layouts.forEach(({ arrayStride, stepMode, attributes }, index) => {
    bindData(gl.ARRAY_BUFFER, buffers[index])
    for (const { shaderLocation, format, offset } of attributes) {
      const [kind, , size] = parseFormat(format)
      const type = typeOf(gl, format)
      if (kind.endsWith('int')) gl.vertexAttribIPointer(shaderLocation, size, type, arrayStride, offset)
      else gl.vertexAttribPointer(shaderLocation, size, type, kind !== 'float', arrayStride, offset)
      gl.vertexAttribDivisor(shaderLocation, stepMode === 'instance' ? 1 : 0)
      gl.enableVertexAttribArray(shaderLocation)
    }
  })
  if (indices) bindData(gl.ELEMENT_ARRAY_BUFFER, indices)
  gl.bindVertexArray(null)
  return vertexArray
}
