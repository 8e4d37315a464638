/// <reference types="@webgpu/types" />
import { checkKeys, fail, failUnknown } from './errors.ts'
import { alignUp, formatOfType } from './numeric-type.ts'
import type { InputName, Shader } from './shader-types.ts'

/** An input goes by its name or its semantic. */
export interface VertexOptions<S extends Shader = Shader> {
  /** Replaces the 32-bit format that an input's type implies. */
  formats?: { [Name in InputName<S>]?: GPUVertexFormat }
  /** The inputs of each buffer, in the order of their bytes. By default one buffer interleaves them all. */
  buffers?: readonly { inputs: readonly InputName<S>[]; stepMode?: GPUVertexStepMode }[]
}

export interface VertexBuffer {
  arrayStride: number
  stepMode: GPUVertexStepMode
  attributes: GPUVertexAttribute[]
}

/** Reads a name such as `unorm8x4`. The packed `unorm10-10-10-2` reads as the four bytes that it takes. */
export function parseFormat(format: string): [kind: string, bits: number, components: number] {
  const match = /^(float|[us]int|[us]norm)(8|16|32|64)(?:x([2-4]))?/.exec(format.replace('10-10-10-2', '8x4'))
  return match ? [match[1], +match[2], +(match[3] ?? 1)] : fail(`no vertex format ${format}`)
}

/** The `buffers` of a render pipeline's vertex state. */
export function vertexBuffers<S extends Shader>(shader: S, options: VertexOptions<S> = {}): VertexBuffer[] {
  const { inputs } = shader.reflection
  const names = inputs.flatMap(({ name, semantic }) => [name, semantic ?? name])
  const { formats = {}, buffers } = options as VertexOptions
  checkKeys('vertex input', formats, names)
  const inputOf = (name: string): (typeof inputs)[number] =>
    inputs[names.indexOf(name) >> 1] ?? failUnknown('vertex input', name, names)
  const groups = buffers?.map((buffer) => buffer.inputs.map(inputOf)) ?? (inputs.length > 0 ? [inputs] : [])
  for (const input of inputs) {
    const uses = groups.flat().filter((each) => each === input)
    if (uses.length !== 1) fail(`the vertex input ${input.name} needs one buffer`)
  }

  return groups.map((group, index) => {
    const attributes: GPUVertexAttribute[] = []
    let end = 0
    for (const { name, semantic = name, type, location, locationCount } of group) {
      const format = formats[name] ?? formats[semantic] ?? (formatOfType(type) as GPUVertexFormat)
      const [, bits, components] = parseFormat(format)
      const size = (bits / 8) * components
      // A location holds 16 bytes, so a double3 or double4 takes two.
      for (let i = 0; i < locationCount; i += Math.ceil(size / 16)) {
        const offset = alignUp(end, bits > 32 ? 8 : Math.min(size, 4))
        attributes.push({ shaderLocation: location + i, offset, format })
        end = offset + size
      }
    }
    const alignment = attributes.some(({ format }) => format.includes('64')) ? 8 : 4
    return { arrayStride: alignUp(end, alignment), stepMode: buffers?.[index].stepMode ?? 'vertex', attributes }
  })
}
