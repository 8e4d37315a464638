import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { isSplatOf } from '../../../ir/rewrite.ts'
import { scalarOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

export function saturateIdiom(target: Target, { op, type, operands }: Instruction): Instruction | undefined {
  if (op !== Op.Clamp || scalarOf(type).class !== 'float') return undefined
  const isSaturation = isSplatOf(operands[1], 0) && isSplatOf(operands[2], 1)
  return isSaturation ? target.call(op, 'saturate', type, [operands[0]]) : undefined
}
