import type { Block, Instruction, Module } from './module.ts'
import { Op } from './ops.ts'

/** Visits a block's instructions in order, each before those nested in it. */
export function forEachInstruction(block: Block, visit: (instruction: Instruction) => void): void {
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    visit(instruction)
    const { blocks } = instruction
    for (let j = 0; j < blocks.length; j++) forEachInstruction(blocks[j], visit)
  }
}

/** The variable, global, parameter or buffer contents that a pointer points into. */
export function rootOf(pointer: Instruction): Instruction {
  let root = pointer
  while (root.op === Op.Access) root = root.operands[0]
  return root
}

/** With the same operands, and with no blocks yet. */
export function copyInstruction(
  module: Module,
  { op, type, operands, data, at, space, name }: Instruction,
): Instruction {
  const copy = module.create(op, type, operands.slice(), data, at)
  copy.space = space
  copy.name = name
  return copy
}

/** By instruction id: what now stands for it. */
export type Replacements = (Instruction | undefined)[]

export function replaceOperands({ operands }: Instruction, replacements: Replacements): void {
  for (let i = 0; i < operands.length; i++) operands[i] = replacements[operands[i].id] ?? operands[i]
}
