/** Firefox's compiler lacks some operations on `f16`, so those go through `f32`, which holds every half exactly. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F16, F32, U32, vectorOf } from '../../../ir/types.ts'

const TWO_HALVES = vectorOf(F16, 2)

export function bitcastHalves(builder: Builder, { type, operands: [value] }: Instruction): Instruction | undefined {
  if (type === TWO_HALVES) {
    return builder.convert(builder.emit(Op.UnpackHalves, vectorOf(F32, 2), [builder.bitcast(value, U32)]), F16)
  }
  if (value.type !== TWO_HALVES) return undefined
  return builder.bitcast(builder.emit(Op.PackHalves, U32, [builder.convert(value, F32)]), type)
}
