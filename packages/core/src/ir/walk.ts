import { denseTable, mapList } from '../lists.ts'
import type { Block, Instruction, Module } from './module.ts'
import { Op, OP_COUNT, ownsBlocks } from './ops.ts'
import type { SwitchCases } from './payloads.ts'
import { toScalar } from './scalars.ts'
import type { ScalarType } from './types.ts'

/** Visits a block's instructions in order, each before those nested in it. */
export function forEachInstruction(block: Block, visit: (instruction: Instruction) => void): void {
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    visit(instruction)
    const { blocks } = instruction
    for (let j = 0; j < blocks.length; j++) forEachInstruction(blocks[j], visit)
  }
}

export type Visitor<State> = (state: State, instruction: Instruction) => void
export type Visitors<State> = readonly (Visitor<State> | undefined)[]

export function visitorsByOp<State>(visitors: Partial<Record<Op, Visitor<State>>>): Visitors<State> {
  return denseTable<Visitor<State> | undefined>(OP_COUNT, undefined, visitors)
}

/** Visits only the instructions that have a visitor, in order. One for a construct decides how to enter its blocks. */
export function visitByOp<State>(block: Block, visitors: Visitors<State>, state: State): void {
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    const visit = visitors[instruction.op]
    if (visit !== undefined) visit(state, instruction)
    else if (ownsBlocks(instruction.op)) visitNested(instruction, visitors, state)
  }
}

export function visitNested<State>({ blocks }: Instruction, visitors: Visitors<State>, state: State): void {
  for (let i = 0; i < blocks.length; i++) visitByOp(blocks[i], visitors, state)
}

/** The variable, global, parameter or buffer contents that a pointer points into. */
export function rootOf(pointer: Instruction): Instruction {
  let root = pointer
  while (root.op === Op.Access) root = root.operands[0]
  return root
}

/** The block of a switch that runs for a constant selector. It is empty where there is none. */
export function caseTakenBy({ data, blocks }: Instruction, selector: Instruction): Block {
  const { values, defaultIndex } = data as SwitchCases
  const index = values.findIndex((labels) =>
    labels.some((label) => toScalar(selector.type as ScalarType, label) === selector.data),
  )
  return blocks[index < 0 ? defaultIndex : index] ?? []
}

/** By instruction id: what now stands for it. */
export type Replacements = (Instruction | undefined)[]

export function replaceOperands({ operands }: Instruction, replacements: Replacements): void {
  for (let i = 0; i < operands.length; i++) {
    const { id } = operands[i]
    const replacement = id < replacements.length ? replacements[id] : undefined
    if (replacement !== undefined) operands[i] = replacement
  }
}

/** Copies what is nested too. `copies` learns each copy, so a block that is copied later uses this one's values. */
export function copyBlock(module: Module, block: Block, copies: Replacements): Block {
  return mapList(block, ({ id, op, type, operands, data, at, space, name, blocks }) => {
    const copy = module.create(op, type, operands.slice(), data, at)
    copy.space = space
    copy.name = name
    replaceOperands(copy, copies)
    copies[id] = copy
    if (ownsBlocks(op)) copy.blocks = mapList(blocks, (inner) => copyBlock(module, inner, copies))
    return copy
  })
}
