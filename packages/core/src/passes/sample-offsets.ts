/** Vulkan takes a texel offset that is not a constant only for a gather. */
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Builder } from '../ir/builder.ts'
import type { Instruction } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import type { ImageAccess } from '../ir/payloads.ts'
import { F32, U32, vectorOf, widthOf } from '../ir/types.ts'

export function hasVariableOffset(instruction: Instruction): boolean {
  if (instruction.op !== Op.ImageSample && instruction.op !== Op.ImageSampleExplicit) return false
  const position = (instruction.data as ImageAccess).roles.indexOf('offset')
  return position >= 0 && !isConstant(instruction.operands[position].op)
}

/**
 * Moves the coordinate of a sample by its offset, emitting what that takes. An offset counts texels of whichever
 * level is read, so this can be done only where that is the first.
 */
export function removeOffset(builder: Builder, sample: Instruction, reporter: Reporter): void {
  const access = sample.data as ImageAccess
  const { roles } = access
  const { operands } = sample
  const lod = roles.includes('lod') ? operands[roles.indexOf('lod')] : undefined
  if (lod?.op !== Op.Constant || (lod.data as number) > 0) {
    const message = 'the offset of a texture sample must be a constant; add it to the coordinate instead'
    reporter.error('not-constant', message, sample.at)
    return
  }
  const offsetPosition = roles.indexOf('offset')
  const coordinatePosition = roles.indexOf('coordinate')
  const offset = operands[offsetPosition]
  const coordinate = operands[coordinatePosition]
  const width = widthOf(coordinate.type)
  const size = builder.emit(Op.ImageSize, vectorOf(U32, width), [operands[0], builder.constants.uint(0)])
  const components: Instruction[] = []
  for (let i = 0; i < width; i++) {
    let component = builder.extract(coordinate, i)
    if (i < widthOf(offset.type)) {
      const texels = builder.convert(builder.extract(offset, i), F32)
      const shift = builder.binary(Op.Divide, texels, builder.convert(builder.extract(size, i), F32))
      component = builder.binary(Op.Add, component, shift)
    }
    components.push(component)
  }
  operands[coordinatePosition] = builder.vector(components)
  operands.splice(offsetPosition, 1)
  sample.data = { ...access, roles: roles.filter((role) => role !== 'offset') }
}
