/** WebGPU has no texel buffers, so each becomes a storage buffer of the 32-bit elements that its format has. */
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { plainMember, scalarOf, type StructType, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

function channelCount(format: string): number | undefined {
  if (format === 'Unknown' || format === '') return 4
  return /^(R|Rg|Rgba)32(?:f|i|ui)$/.exec(format)?.[1].length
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
    const channels = channelCount(resource.format)
    if (channels === undefined || resource.type.kind !== 'image') continue
    const texels = module.types.array(vectorOf(resource.type.texel, channels), 0, channels * 4)
    blocks.set(resource, module.types.struct(`${resource.name}_texels`, [plainMember('texels', texels)], true))
  }

  rewriteModule(builder, (instruction) => {
    const handle = instruction.operands.at(0)
    if (handle?.op !== Op.Resource || !isTexelBuffer(handle.data as Resource)) return undefined
    const { name, format } = handle.data as Resource
    const block = blocks.get(handle.data as Resource)
    if (block === undefined)
      target.refuse(`typed buffers of the format '${format}', which '${name}' needs`, instruction.at)
    return accessTexel(target, instruction, block)
  })
  return blocks
}

function accessTexel(
  { builder }: Target,
  { op, type, operands, data }: Instruction,
  block: StructType,
): Instruction | null {
  const { constants } = builder
  if (op === Op.ImageSize) return builder.append(Op.ArrayLength, U32, [operands[0]])
  const roles = op === Op.ImageAtomic ? ['image', 'coordinate'] : (data as ImageAccess).roles
  const texels = builder.access(builder.pointer(Op.Contents, block, [operands[0]], Space.Buffer), constants.uint(0))
  const texel = builder.access(texels, operands[roles.indexOf('coordinate')])
  const channels = widthOf(texel.type)

  if (op === Op.ImageAtomic) {
    const scalar = channels === 1 ? texel : builder.access(texel, constants.uint(0))
    return builder.append(Op.Atomic, type, [scalar, ...operands.slice(2)], data)
  }
  if (op === Op.ImageWrite) {
    const value = operands[roles.indexOf('value')]
    builder.store(texel, channels === 4 ? value : builder.swizzle(value, [0, 1].slice(0, channels)))
    return null
  }
  const loaded = builder.load(texel)
  if (channels === 4) return loaded
  const defaults = [0, 0, 0, 1].slice(channels).map((value) => constants.scalar(scalarOf(type), value))
  return builder.construct(type, [loaded, ...defaults])
}
