/** In Vulkan only a gather may have an offset that is not constant, so any other access moves its coordinate instead. */
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { F32, I32, type ImageType, type Type, vectorOf, widthOf, withScalar } from '../../ir/types.ts'
import { bareImage, operandFor, sampledImage } from './image-handles.ts'
import { Glsl, Opcode } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

export function shiftTexel(writer: Writer, coordinate: Instruction, offset: Instruction): number {
  let step = writer.id(offset)
  if (widthOf(offset.type) < widthOf(coordinate.type)) {
    step = writer.temporary(
      Opcode.CompositeConstruct,
      withScalar(coordinate.type, I32),
      step,
      writer.constants.null(I32),
    )
  }
  return writer.temporary(Opcode.IAdd, coordinate.type, writer.id(coordinate), step)
}

/** By texels of the nearest mip level, which is exact unless the sampler blends two levels. */
export function shiftNormalized(
  writer: Writer,
  access: Instruction,
  coordinate: Instruction,
  offset: Instruction,
): number {
  const message = 'the texel offset is not a constant, so in Vulkan it is inexact where two mip levels are blended'
  writer.reporter.warn('variable-offset', message, writer.at)
  writer.features.require('ImageQuery')
  const image = bareImage(writer, access.operands[0])
  const axes = withScalar(offset.type, F32)
  const size = sizeOfLevel(writer, access, image, nearestLevel(writer, access, image, axes), axes)
  let step = writer.temporary(Opcode.FDiv, axes, writer.temporary(Opcode.ConvertSToF, axes, writer.id(offset)), size)
  if (widthOf(axes) < widthOf(coordinate.type)) {
    step = writer.temporary(Opcode.CompositeConstruct, coordinate.type, step, writer.constants.null(F32))
  }
  return writer.temporary(Opcode.FAdd, coordinate.type, writer.id(coordinate), step)
}

/** As floats, without the count of layers. */
function sizeOfLevel(writer: Writer, access: Instruction, image: number, level: number, axes: Type): number {
  const { isArrayed } = access.operands[0].type as ImageType
  const width = widthOf(axes)
  let size = writer.temporary(Opcode.ImageQuerySizeLod, vectorOf(I32, width + Number(isArrayed)), image, level)
  if (isArrayed && width === 1) {
    size = writer.temporary(Opcode.CompositeExtract, I32, size, 0)
  } else if (isArrayed) {
    size = writer.temporary(Opcode.VectorShuffle, vectorOf(I32, width), size, size)
    for (let axis = 0; axis < width; axis++) writer.code.add(axis)
  }
  return writer.temporary(Opcode.ConvertSToF, axes, size)
}

function nearestLevel(writer: Writer, access: Instruction, image: number, axes: Type): number {
  const { constants } = writer
  const bias = operandFor(writer, access, 'bias')
  const minLod = operandFor(writer, access, 'minLod')
  let lod = unbiasedLod(writer, access, image, axes)
  if (bias !== undefined) lod = writer.temporary(Opcode.FAdd, F32, lod, writer.id(bias))
  lod = writer.temporaryExtended(Glsl.NMax, F32, lod, constants.null(F32))
  if (minLod !== undefined) lod = writer.temporaryExtended(Glsl.NMax, F32, lod, writer.id(minLod))
  const levels = writer.temporary(Opcode.ImageQueryLevels, I32, image)
  const last = writer.temporary(Opcode.ConvertSToF, F32, writer.temporary(Opcode.ISub, I32, levels, constants.uint(1)))
  lod = writer.temporaryExtended(Glsl.RoundEven, F32, writer.temporaryExtended(Glsl.NMin, F32, lod, last))
  return writer.temporary(Opcode.ConvertFToS, I32, lod)
}

function unbiasedLod(writer: Writer, access: Instruction, image: number, axes: Type): number {
  if (access.op === Op.ImageSample) {
    const coordinate = writer.id(operandFor(writer, access, 'coordinate')!)
    const lods = writer.temporary(Opcode.ImageQueryLod, vectorOf(F32, 2), sampledImage(writer, access), coordinate)
    return writer.temporary(Opcode.CompositeExtract, F32, lods, operandFor(writer, access, 'bias') ? 1 : 0)
  }
  const lod = operandFor(writer, access, 'lod')
  if (lod !== undefined) return writer.id(lod)
  const size = sizeOfLevel(writer, access, image, writer.constants.uint(0), axes)
  const [alongX, alongY] = (['gradientX', 'gradientY'] as const).map((role) => {
    const inTexels = writer.temporary(Opcode.FMul, axes, writer.id(operandFor(writer, access, role)!), size)
    return writer.temporaryExtended(Glsl.Length, F32, inTexels)
  })
  return writer.temporaryExtended(Glsl.Log2, F32, writer.temporaryExtended(Glsl.NMax, F32, alongX, alongY))
}
