/**
 * The targets refuse a constant index that is out of range, or let its address wrap round. Here a write through one is
 * dropped and a read gives zero, in every kind of memory. It runs after all folding, which is what makes most of them.
 */
import { Builder } from '../../ir/builder.ts'
import { type Instruction, type Module, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { rewriteFunction } from '../../ir/rewrite.ts'
import { partCount, VOID } from '../../ir/types.ts'
import { visitByOp, visitorsByOp } from '../../ir/walk.ts'

/** Addresses within a buffer have 32 bits. */
const BUFFER_SIZE_LIMIT = 2 ** 32

const NOTES = visitorsByOp<Set<Instruction>>({ [Op.Access]: noteAccess })

export function dropConstantMisses(module: Module): void {
  for (const definition of module.functions) {
    const misses = new Set<Instruction>()
    visitByOp(definition.body, NOTES, misses)
    if (misses.size === 0) continue
    rewriteFunction(new Builder(module), definition, ({ op, type, operands }) => {
      const misleads = op === Op.Access ? isMiss(operands, misses) : misses.has(operands[0])
      if (!misleads) return undefined
      return op === Op.Access || type === VOID ? null : module.constants.splat(type, 0)
    })
  }
}

function noteAccess(misses: Set<Instruction>, access: Instruction): void {
  if (isMiss(access.operands, misses)) misses.add(access)
}

function isMiss(operands: Instruction[], misses: Set<Instruction>): boolean {
  if (misses.size > 0 && misses.has(operands[0])) return true
  if (operands[1].op !== Op.Constant) return false
  // Memory at an address has no end, and a field `T items[1]` there stands for as many as the application put.
  if (operands[0].space === Space.Device && operands[0].type.kind === 'array') return false
  const { type } = operands[0]
  const index = operands[1].data as number
  if (index < 0) return true
  return type.kind === 'array' && type.length === 0
    ? index * type.stride >= BUFFER_SIZE_LIMIT
    : index >= partCount(type)
}
