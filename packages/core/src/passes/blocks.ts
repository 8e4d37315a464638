/** What every pass needs to walk, copy and patch blocks. */
import { type Block, type Instruction, type Module, NO_OPERANDS } from '../ir/module.ts'
import { isTerminator, Op } from '../ir/ops.ts'

/** Pass data, indexed by instruction id. */
export type ById<T> = (T | undefined)[]

/** Makes room for every id at once, since V8 turns an array that is written far past its end into a hash table. */
export function reserve<T>(table: ById<T>, module: Module): void {
  if (table.length < module.bound) table.length = module.bound + (module.bound >> 1)
}

/** In order of execution, each control instruction before its blocks. */
export function forEachInstruction(block: Block, visit: (instruction: Instruction) => void): void {
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    visit(instruction)
    if (instruction.op >= Op.If) for (const inner of instruction.blocks) forEachInstruction(inner, visit)
  }
}

export function someInstruction(block: Block, test: (instruction: Instruction) => boolean): boolean {
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    if (test(instruction)) return true
    if (instruction.op >= Op.If) for (const inner of instruction.blocks) if (someInstruction(inner, test)) return true
  }
  return false
}

export function endsWith(block: Block, op: Op): boolean {
  return block.length > 0 && block[block.length - 1].op === op
}

export function endsInTerminator(block: Block): boolean {
  return block.length > 0 && isTerminator(block[block.length - 1].op)
}

/** What a chain of accesses starts from. */
export function rootOf(pointer: Instruction): Instruction {
  let root = pointer
  while (root.op === Op.Access) root = root.operands[0]
  return root
}

export function replaceOperands(instruction: Instruction, replacements: ById<Instruction>): void {
  const operands = instruction.operands
  for (let i = 0; i < operands.length; i++) {
    const replacement = replacements[operands[i].id]
    if (replacement !== undefined) operands[i] = replacement
  }
}

/** A copy with other operands, and with no blocks yet. */
export function copyInstruction(module: Module, original: Instruction, operands: Instruction[]): Instruction {
  const copy = module.create(original.op, original.type, operands, original.data, original.at)
  copy.space = original.space
  copy.name = original.name
  return copy
}

/** `copies` says what stands for the values from outside the block, and receives those from within it. */
export function copyBlock(module: Module, block: Block, copies: Map<Instruction, Instruction>): Block {
  const result: Block = []
  for (const original of block) {
    const operands = original.operands.length === 0 ? NO_OPERANDS : original.operands.slice()
    for (let i = 0; i < operands.length; i++) operands[i] = copies.get(operands[i]) ?? operands[i]
    const copy = copyInstruction(module, original, operands)
    if (original.blocks.length > 0) copy.blocks = original.blocks.map((inner) => copyBlock(module, inner, copies))
    copies.set(original, copy)
    result.push(copy)
  }
  return result
}
