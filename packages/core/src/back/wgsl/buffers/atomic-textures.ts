/**
 * WebGPU has no atomic operations on textures, so a texture that has any is a storage buffer. That starts with four
 * words: the width, the height, the depth or the layers, and the texels from one row to the next.
 */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction, Module, Resource } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import { type ImageType, plainMember, type StructMember, type Type, U32, vectorOf, widthOf } from '../../../ir/types.ts'

const HEIGHT = 1
const ROW_LENGTH = 3

export function findAtomicImages(module: Module): Set<Resource> {
  const images = new Set<Resource>()
  if (!module.resources.some(({ type }) => type.kind === 'image' && type.isStorage)) return images
  walkModule(module, ({ op, operands }) => {
    if (op === Op.ImageAtomic) images.add(operands[0].data as Resource)
  })
  return images
}

export function withHeader(texels: StructMember): StructMember[] {
  return [plainMember('size', vectorOf(U32, 4)), { ...texels, offset: 16 }]
}

function loadHeader(builder: Builder, contents: Instruction): Instruction {
  return builder.load(builder.access(contents, builder.constants.uint(0)))
}

export function textureSize(builder: Builder, contents: Instruction, image: ImageType, type: Type): Instruction {
  const axes = image.dimension === '1d' ? [0, 2] : [0, 1, 2]
  return builder.swizzle(loadHeader(builder, contents), axes.slice(0, widthOf(type)))
}

/** Each layer of a 1D array is one row. */
export function texelIndex(builder: Builder, contents: Instruction, coordinate: Instruction): Instruction {
  const header = loadHeader(builder, contents)
  const position = builder.convert(coordinate, U32)
  const indexFrom = (axis: number): Instruction => {
    const own = builder.extract(position, axis)
    if (axis === widthOf(position.type) - 1) return own
    const stride = builder.extract(header, axis === 0 ? ROW_LENGTH : HEIGHT)
    return builder.binary(Op.Add, own, builder.binary(Op.Multiply, stride, indexFrom(axis + 1)))
  }
  return indexFrom(0)
}
