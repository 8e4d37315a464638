import type { Block, Instruction, IrFunction, Module } from '../../ir/module.ts'
import { hasEffect, Op } from '../../ir/ops.ts'
import { forEachInstruction, rootOf } from '../../ir/walk.ts'

/** Drops unused values, local variables that nothing reads, and functions that nothing calls. */
export function removeDeadCode(module: Module): void {
  const isLive = new Uint8Array(module.bound)
  const called = new Set([module.entry])
  for (const each of module.functions.toReversed()) {
    if (!called.has(each)) continue
    markLive(each.body, isLive, called)
    sweep(each.body, isLive)
  }
  module.functions = module.functions.filter((each) => called.has(each))
}

function markLive(body: Block, isLive: Uint8Array, called: Set<IrFunction>): void {
  const pending: Instruction[] = []
  const storesByVariable = new Map<Instruction, Instruction[]>()
  function mark(instruction: Instruction): void {
    if (isLive[instruction.id] === 1) return
    isLive[instruction.id] = 1
    if (instruction.op >= Op.Access) pending.push(instruction)
  }

  forEachInstruction(body, (instruction) => {
    if (!hasEffect(instruction.op)) return
    if (instruction.op === Op.Call) called.add(instruction.data as IrFunction)
    const root = instruction.op === Op.Store ? rootOf(instruction.operands[0]) : undefined
    if (root?.op !== Op.Variable) mark(instruction)
    else if (storesByVariable.get(root)?.push(instruction) === undefined) storesByVariable.set(root, [instruction])
  })
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    next.operands.forEach(mark)
    if (next.op === Op.Variable) storesByVariable.get(next)?.forEach(mark)
  }
}

function sweep(block: Block, isLive: Uint8Array): void {
  let length = 0
  for (const instruction of block) {
    if (isLive[instruction.id] === 0) continue
    block[length++] = instruction
    for (const inner of instruction.blocks) sweep(inner, isLive)
  }
  block.length = length
}
