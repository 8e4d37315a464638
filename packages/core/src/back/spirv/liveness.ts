/**
 * Decides which instructions and phis get written. A link in a chain of `Access` or `Extract` is written only if
 * something other than the next link uses it, because the chain's last link spells out the whole path.
 */
import type { Instruction } from '../../ir/module.ts'
import { hasEffect, Op } from '../../ir/ops.ts'
import { emptyList } from '../../lists.ts'
import type { FlowGraph } from './basic-block.ts'
import type { ValueTable } from './values.ts'

export function removeDeadValues(graph: FlowGraph, values: ValueTable, optimize: boolean): void {
  const { isLive } = values
  const pending = emptyList<Instruction>()
  for (const { instructions, source } of graph.blocks) {
    markRoots(instructions, optimize, values, pending)
    if (source !== undefined) mark(source, values, pending)
  }
  propagate(values, pending)
  for (const block of graph.blocks) {
    keepLive(block.instructions, isLive)
    keepLive(block.phis, isLive)
  }
  if (optimize) keepLive(graph.variables, isLive)
}

function markRoots(instructions: Instruction[], optimize: boolean, values: ValueTable, pending: Instruction[]): void {
  for (let i = 0; i < instructions.length; i++) {
    const { op } = instructions[i]
    if (optimize ? hasEffect(op) : !isWrittenOnlyIfUsed(op)) mark(instructions[i], values, pending)
  }
}

function isWrittenOnlyIfUsed(op: Op): boolean {
  return op === Op.Access || op === Op.Extract || op === Op.Resource || op === Op.Contents || op === Op.Counter
}

function mark(value: Instruction, values: ValueTable, pending: Instruction[]): void {
  if (values.isLive[value.id] !== 0) return
  values.isLive[value.id] = 1
  if (value.operands.length > 0 && value.op !== Op.ConstantComposite) pending.push(value)
}

function propagate(values: ValueTable, pending: Instruction[]): void {
  while (pending.length > 0) {
    const { op, operands } = pending.pop()!
    for (let i = 0; i < operands.length; i++) {
      const operand = values.resolve(operands[i])
      if (i === 0 && isSpelledOutBy(op, operand.op)) pending.push(operand)
      else mark(operand, values, pending)
    }
  }
}

/** Whether an instruction is written from the operands of its first operand, with no need for that one's id. */
function isSpelledOutBy(user: Op, operand: Op): boolean {
  switch (user) {
    case Op.Access:
      return operand === Op.Access || operand === Op.Contents
    case Op.Extract:
      return operand === Op.Extract
    case Op.Contents:
    case Op.Counter:
    case Op.ArrayLength:
    case Op.ImageAtomic:
      return true
    default:
      return false
  }
}

function keepLive(instructions: Instruction[], isLive: Uint8Array): void {
  let kept = 0
  for (let i = 0; i < instructions.length; i++) {
    if (isLive[instructions[i].id] !== 0) instructions[kept++] = instructions[i]
  }
  if (kept < instructions.length) instructions.length = kept
}
