/** Decides which branches cost less to run always than to jump over. */
import { uniformValue } from '../ir/fold.ts'
import type { Block, Instruction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { scalarOf } from '../ir/types.ts'
import { rootOf } from './blocks.ts'
import { hasConstantPath, isReadOnly, type Memory } from './memory.ts'

const MAX_COST = 12
/** Most of what a block holds at this point is variables and stores that cost nothing. */
const MAX_LENGTH = 96
const SLOW = 4
const NEVER = Infinity

export function canSpeculate(whenTrue: Block, whenFalse: Block, memory: Memory): boolean {
  if (whenTrue.length + whenFalse.length > MAX_LENGTH) return false
  const first = blockCost(whenTrue, memory)
  return first <= MAX_COST && first + blockCost(whenFalse, memory) <= MAX_COST
}

function blockCost(block: Block, memory: Memory): number {
  let cost = 0
  for (let i = 0; i < block.length && cost <= MAX_COST; i++) cost += instructionCost(block[i], block, memory)
  return cost
}

function instructionCost(instruction: Instruction, block: Block, memory: Memory): number {
  const { op, operands } = instruction
  switch (op) {
    case Op.Variable:
      return memory.isRegister(instruction) ? 0 : NEVER
    case Op.Store: {
      const { kind } = operands[0].type
      const canSelect = kind === 'scalar' || kind === 'vector' || block.includes(operands[0])
      return canSelect && memory.isRegister(operands[0]) ? 0 : NEVER
    }
    case Op.Load:
      if (memory.isRegister(operands[0])) return block.includes(operands[0]) ? NEVER : 0
      // The branch may be what keeps an index within range.
      return hasConstantPath(operands[0]) && isReadOnly(rootOf(operands[0])) ? 1 : NEVER
    case Op.Access:
      return hasConstantPath(instruction) ? 0 : NEVER
    case Op.Resource:
      return operands.length === 0 ? 0 : NEVER
    case Op.Contents:
    case Op.Construct:
    case Op.Extract:
    case Op.Insert:
    case Op.Shuffle:
    case Op.Bitcast:
      return 0
    case Op.ExtractDynamic:
      return NEVER
    case Op.Divide:
    case Op.Remainder:
      return scalarOf(instruction.type).class === 'float' || Number(uniformValue(operands[1])) > 0 ? 2 : NEVER
    case Op.MatrixProduct:
    case Op.Determinant:
      return SLOW
    default:
      if (op < Op.Construct || op > Op.UnpackHalves) return NEVER
      return op >= Op.Sin && op <= Op.Log2 ? SLOW : 1
  }
}
