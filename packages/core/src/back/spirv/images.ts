import type { Instruction, Resource } from '../../ir/module.ts'
import { isConstant, Op } from '../../ir/ops.ts'
import type { ImageAccess, ImageRole } from '../../ir/payloads.ts'
import { I32, type ImageType, vectorOf } from '../../ir/types.ts'
import { requireDerivatives } from './derivatives.ts'
import { bareImage, operandFor, sampledImage } from './image-handles.ts'
import { refuseWithVulkanMemoryModel } from './memory-access.ts'
import { ImageOperands, Opcode } from './numbers.generated.ts'
import { shiftNormalized, shiftTexel } from './texel-offsets.ts'
import type { Writer } from './writer.ts'

/** Plain, sparse, with a reference, and with both. */
type Forms = readonly [Opcode, Opcode, Opcode, Opcode]

const IMPLICIT_SAMPLES: Forms = [
  Opcode.ImageSampleImplicitLod,
  Opcode.ImageSparseSampleImplicitLod,
  Opcode.ImageSampleDrefImplicitLod,
  Opcode.ImageSparseSampleDrefImplicitLod,
]
const EXPLICIT_SAMPLES: Forms = [
  Opcode.ImageSampleExplicitLod,
  Opcode.ImageSparseSampleExplicitLod,
  Opcode.ImageSampleDrefExplicitLod,
  Opcode.ImageSparseSampleDrefExplicitLod,
]
const GATHERS: Forms = [
  Opcode.ImageGather,
  Opcode.ImageSparseGather,
  Opcode.ImageDrefGather,
  Opcode.ImageSparseDrefGather,
]

/** In the order that SPIR-V wants them. */
const OPTIONAL_OPERANDS: readonly { role: ImageRole; bit: ImageOperands }[] = [
  { role: 'bias', bit: ImageOperands.Bias },
  { role: 'lod', bit: ImageOperands.Lod },
  { role: 'gradientX', bit: ImageOperands.Grad },
  { role: 'gradientY', bit: ImageOperands.Grad },
  { role: 'offset', bit: ImageOperands.ConstOffset },
  { role: 'offsets', bit: ImageOperands.ConstOffsets },
  { role: 'sample', bit: ImageOperands.Sample },
  { role: 'minLod', bit: ImageOperands.MinLod },
]

function addOptionalOperands(writer: Writer, access: Instruction, skipped: number): void {
  let mask = 0
  const ids: number[] = []
  for (const { role, bit } of OPTIONAL_OPERANDS) {
    const operand = bit & skipped ? undefined : operandFor(writer, access, role)
    if (operand === undefined) continue
    mask |= role === 'offset' && !isConstant(operand.op) ? ImageOperands.Offset : bit
    ids.push(writer.id(operand))
  }
  if (mask === 0) return
  if (mask & ImageOperands.MinLod) writer.features.require('MinLod')
  if (mask & (ImageOperands.Offset | ImageOperands.ConstOffsets)) writer.features.require('ImageGatherExtended')
  writer.code.add(mask)
  for (const id of ids) writer.code.add(id)
}

/** For `ImageSample`, `ImageSampleExplicit` and `ImageGather`. */
export function writeSample(writer: Writer, access: Instruction): void {
  const { component, isSparse } = access.data as ImageAccess
  const isGather = access.op === Op.ImageGather
  const offsets = operandFor(writer, access, 'offsets')
  if (offsets !== undefined && !isConstant(offsets.op))
    writer.fail('not-constant', 'the texel offsets must be constants')
  if (access.op === Op.ImageSample) requireDerivatives(writer)
  if (isSparse) writer.features.require('SparseResidency')

  const reference = operandFor(writer, access, 'reference')
  const forms = isGather ? GATHERS : access.op === Op.ImageSample ? IMPLICIT_SAMPLES : EXPLICIT_SAMPLES
  const opcode = forms[(reference === undefined ? 0 : 2) + Number(isSparse)]
  const offset = operandFor(writer, access, 'offset')
  const isShifted = !isGather && offset !== undefined && !isConstant(offset.op)
  const given = operandFor(writer, access, 'coordinate')!
  const coordinate = isShifted ? shiftNormalized(writer, access, given, offset) : writer.id(given)
  writer.define(access, opcode, sampledImage(writer, access), coordinate)
  if (reference !== undefined) writer.code.add(writer.id(reference))
  else if (isGather) writer.code.add(writer.constants.uint(component))
  addOptionalOperands(writer, access, isShifted ? ImageOperands.ConstOffset : 0)
}

/** For `ImageFetch` and `ImageRead`. */
export function writeTexelLoad(writer: Writer, access: Instruction): void {
  const { isSparse } = access.data as ImageAccess
  const [handle] = access.operands
  const { dimension, isStorage, isMultisampled } = handle.type as ImageType
  if (writer.survey.written.has(handle.data as Resource)) {
    refuseWithVulkanMemoryModel(writer, 'reading a texture that the shader also writes')
  }
  const isSubpass = dimension === 'subpass'
  if (isSparse) writer.features.require('SparseResidency')
  if (isStorage && !isSubpass && hasNoFormat(handle)) writer.features.require('StorageImageReadWithoutFormat')

  let skipped = isStorage || isSubpass || isMultisampled || dimension === 'buffer' ? ImageOperands.Lod : 0
  const given = operandFor(writer, access, 'coordinate')!
  const offset = operandFor(writer, access, 'offset')
  let coordinate: number
  if (isSubpass) {
    coordinate = writer.constants.null(vectorOf(I32, 2))
  } else if (offset !== undefined && (isStorage || !isConstant(offset.op))) {
    coordinate = shiftTexel(writer, given, offset)
    skipped |= ImageOperands.ConstOffset
  } else {
    coordinate = writer.id(given)
  }

  let opcode = isSparse ? Opcode.ImageSparseFetch : Opcode.ImageFetch
  if (isStorage || isSubpass) opcode = isSparse ? Opcode.ImageSparseRead : Opcode.ImageRead
  writer.define(access, opcode, bareImage(writer, handle), coordinate)
  addOptionalOperands(writer, access, skipped)
}

export function writeTexelStore(writer: Writer, access: Instruction): void {
  const [handle] = access.operands
  if (hasNoFormat(handle)) writer.features.require('StorageImageWriteWithoutFormat')
  const coordinate = writer.id(operandFor(writer, access, 'coordinate')!)
  writer.code.emit(Opcode.ImageWrite, writer.id(handle), coordinate, writer.id(operandFor(writer, access, 'value')!))
  addOptionalOperands(writer, access, ImageOperands.Lod)
}

function hasNoFormat(handle: Instruction): boolean {
  const { format } = handle.data as Resource
  return format === 'Unknown' || format === ''
}

export function writeImageQuery(writer: Writer, query: Instruction): void {
  const { op, operands } = query
  writer.features.require('ImageQuery')
  if (op === Op.ImageQueryLod) {
    requireDerivatives(writer)
    const coordinate = writer.id(operandFor(writer, query, 'coordinate')!)
    return writer.define(query, Opcode.ImageQueryLod, sampledImage(writer, query), coordinate)
  }
  const image = bareImage(writer, operands[0])
  if (op === Op.ImageLevels) return writer.define(query, Opcode.ImageQueryLevels, image)
  if (op === Op.ImageSamples) return writer.define(query, Opcode.ImageQuerySamples, image)
  const { dimension, isStorage, isMultisampled } = operands[0].type as ImageType
  if (isStorage || isMultisampled || dimension === 'buffer') return writer.define(query, Opcode.ImageQuerySize, image)
  const lod = operands.length > 1 ? writer.id(operands[1]) : writer.constants.uint(0)
  writer.define(query, Opcode.ImageQuerySizeLod, image, lod)
}
