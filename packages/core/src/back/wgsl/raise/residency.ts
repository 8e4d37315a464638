/** WebGPU has no tiled resources, so every texel is mapped, as it is in any other texture of Direct3D. */
import { Op, usesImage } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { partType } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

export function assumeResident({ module, builder }: Target): void {
  const { constants } = module
  rewriteModule(builder, ({ op, type, operands, data }) => {
    if (op === Op.IsResident) return constants.bool(true)
    if (!usesImage(op) || !(data as ImageAccess | undefined)?.isSparse) return undefined
    const texel = builder.append(op, partType(type, 1), operands, { ...(data as ImageAccess), isSparse: false })
    return builder.construct(type, [constants.uint(0), texel])
  })
}
