/** WebGPU has no texel buffers, so each becomes a storage buffer with the bytes that its format has. */
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { type ImageType, plainMember, scalarOf, type StructType, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'
import { findAtomicImages, texelIndex, textureSize, withHeader } from './atomic-textures.ts'
import { type Encoding, PackedTexels, type TexelFormat } from './packed-texels.ts'

function texelFormatOf({ format }: Resource): TexelFormat | undefined {
  if (format === 'Unknown' || format === '') return { channels: 4, bits: 32, encoding: 'f' }
  const parts = /^(R|Rg|Rgba)(8|16|32)(Snorm|f|i|ui|)$/.exec(format)
  return parts === null
    ? undefined
    : { channels: parts[1].length, bits: Number(parts[2]), encoding: parts[3] as Encoding }
}

export function isTexelBuffer({ type }: Resource): boolean {
  return type.kind === 'image' && type.dimension === 'buffer'
}

/** Gives the block that stands for each texel buffer, and for each texture that has atomic operations. */
export function raiseTexelBuffers(target: Target): Map<Resource, StructType> {
  const { module, builder } = target
  const blocks = new Map<Resource, StructType>()
  const buffers = new Set([...module.resources.filter(isTexelBuffer), ...findAtomicImages(module)])
  if (buffers.size === 0) return blocks
  for (const resource of buffers) {
    const format = texelFormatOf(resource)
    if (format === undefined || resource.type.kind !== 'image') continue
    const element = format.bits === 32 ? vectorOf(resource.type.texel, format.channels) : U32
    const texels = plainMember('texels', module.types.array(element, 0, widthOf(element) * 4))
    const members = isTexelBuffer(resource) ? [texels] : withHeader(texels)
    blocks.set(resource, module.types.struct(`${resource.name}_texels`, members, true))
  }

  rewriteModule(builder, (instruction) => {
    const handle = instruction.operands.at(0)
    if (handle?.op !== Op.Resource || !buffers.has(handle.data as Resource)) return undefined
    const { name, format } = handle.data as Resource
    const block = blocks.get(handle.data as Resource)
    if (block === undefined) target.refuse(`buffers of the format '${format}', which '${name}' needs`, instruction.at)
    return accessTexel(target, instruction, block, texelFormatOf(handle.data as Resource)!)
  })
  return blocks
}

function accessTexel(
  target: Target,
  { op, type, operands, data, at }: Instruction,
  block: StructType,
  format: TexelFormat,
): Instruction | null {
  const { builder } = target
  const { constants } = builder
  const { channels } = format
  const packed = format.bits < 32 ? new PackedTexels(target, format) : undefined
  const image = operands[0].type as ImageType
  const isTexture = image.dimension !== 'buffer'
  const contents = builder.pointer(Op.Contents, block, [operands[0]], Space.Buffer)
  if (op === Op.ImageSize) {
    if (isTexture) return textureSize(builder, contents, image, type)
    const length = builder.append(Op.ArrayLength, U32, [operands[0]])
    return packed?.count(length) ?? length
  }
  const roles = op === Op.ImageAtomic ? ['image', 'coordinate'] : (data as ImageAccess).roles
  const texels = builder.access(contents, constants.uint(block.members.length - 1))
  const coordinate = operands[roles.indexOf('coordinate')]
  const index = isTexture ? texelIndex(builder, contents, coordinate) : coordinate

  if (op === Op.ImageAtomic) {
    if (packed !== undefined) target.refuse(`atomic operations on ${format.bits}-bit channels`, at)
    const texel = builder.access(texels, index)
    const scalar = channels === 1 ? texel : builder.access(texel, constants.uint(0))
    return builder.append(Op.Atomic, type, [scalar, ...operands.slice(2)], data)
  }
  if (op === Op.ImageWrite) {
    const value = operands[roles.indexOf('value')]
    if (packed !== undefined) packed.store(texels, builder.convert(index, U32), value)
    else builder.store(builder.access(texels, index), builder.swizzle(value, [0, 1, 2, 3].slice(0, channels)))
    return null
  }
  const loaded = packed?.load(texels, builder.convert(index, U32)) ?? builder.load(builder.access(texels, index))
  const defaults = [0, 0, 0, 1].slice(channels).map((value) => constants.scalar(scalarOf(type), value))
  return builder.construct(type, [loaded, ...defaults])
}
