import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { isSplatOf } from '../../../ir/rewrite.ts'
import { F32, scalarOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

export function saturateIdiom(target: Target, { op, type, operands }: Instruction): Instruction | undefined {
  // Firefox cannot saturate an `f16`.
  if (op !== Op.Clamp || scalarOf(type) !== F32) return undefined
  const isSaturation = isSplatOf(operands[1], 0) && isSplatOf(operands[2], 1)
  return isSaturation ? target.call(op, 'saturate', type, [operands[0]]) : undefined
}
