/** WebGPU has no texel buffers, so each becomes a storage buffer with the bytes that its format has. */
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { plainMember, scalarOf, type StructType, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'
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

/** Gives the block that stands for each texel buffer. */
export function raiseTexelBuffers(target: Target): Map<Resource, StructType> {
  const { module, builder } = target
  const blocks = new Map<Resource, StructType>()
  const buffers = module.resources.filter(isTexelBuffer)
  if (buffers.length === 0) return blocks
  for (const resource of buffers) {
    const format = texelFormatOf(resource)
    if (format === undefined || resource.type.kind !== 'image') continue
    const element = format.bits === 32 ? vectorOf(resource.type.texel, format.channels) : U32
    const texels = module.types.array(element, 0, widthOf(element) * 4)
    blocks.set(resource, module.types.struct(`${resource.name}_texels`, [plainMember('texels', texels)], true))
  }

  rewriteModule(builder, (instruction) => {
    const handle = instruction.operands.at(0)
    if (handle?.op !== Op.Resource || !isTexelBuffer(handle.data as Resource)) return undefined
    const { name, format } = handle.data as Resource
    const block = blocks.get(handle.data as Resource)
    if (block === undefined)
      target.refuse(`typed buffers of the format '${format}', which '${name}' needs`, instruction.at)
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
  if (op === Op.ImageSize) {
    const length = builder.append(Op.ArrayLength, U32, [operands[0]])
    return packed?.count(length) ?? length
  }
  const roles = op === Op.ImageAtomic ? ['image', 'coordinate'] : (data as ImageAccess).roles
  const texels = builder.access(builder.pointer(Op.Contents, block, [operands[0]], Space.Buffer), constants.uint(0))
  const index = operands[roles.indexOf('coordinate')]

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
