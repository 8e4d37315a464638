/** The texel offset of a sample has to be a constant. Shaders count on loops being unrolled to make it one. */
import type { Block, Instruction, Module } from '../../ir/module.ts'
import { isPure, Op } from '../../ir/ops.ts'
import { forEachInstruction, rootOf } from '../../ir/walk.ts'
import { hasVariableOffset, offsetOf } from '../handle-survey.ts'
import { simplify } from '../simplify.ts'
import { unrollLoopsAround } from './loops.ts'

/** A round unrolls one level of loops within each other. */
const MOST_ROUNDS = 8

/** Everything that samples is already inlined into the entry point. */
export function makeOffsetsConstant(module: Module): void {
  // Forwarding every value would lose the names of the variables, so it is the last resort.
  if (unrollWith(module, () => simplify(module, decidingVariables(module.entry.body)))) return
  unrollWith(module, () => simplify(module, 'everything'))
}

/** Gives whether all offsets are then constants. */
function unrollWith(module: Module, forward: () => void): boolean {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    // Only the second time sees through a `switch` that the first has left with no `break`.
    forward()
    forward()
    let isDone = true
    forEachInstruction(module.entry.body, (instruction) => void (isDone &&= !hasVariableOffset(instruction)))
    if (isDone) return true
    if (!unrollLoopsAround(module, hasVariableOffset)) break
  }
  return false
}

/** Those that an offset or a condition is computed from. */
function decidingVariables(body: Block): Set<Instruction> {
  const needed = new Set<Instruction>()
  const storesByVariable = new Map<Instruction, Instruction[]>()
  forEachInstruction(body, (instruction) => {
    const { op, operands } = instruction
    if (op === Op.If || op === Op.Switch || op === Op.BreakUnless) needed.add(operands[0])
    if (hasVariableOffset(instruction)) needed.add(offsetOf(instruction)!)
    if (op !== Op.Store) return
    const root = rootOf(operands[0])
    if (storesByVariable.get(root)?.push(instruction) === undefined) storesByVariable.set(root, [instruction])
  })
  // The loop also reaches what it adds.
  for (const value of needed) {
    const isTraced = isPure(value.op) || value.op === Op.Load || value.op === Op.Store
    for (const source of isTraced ? value.operands : (storesByVariable.get(value) ?? [])) needed.add(source)
  }
  return needed
}
