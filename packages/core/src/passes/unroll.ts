/** Unrolls plain counted loops, in a module that is simplified, so that their counters become constants. */
import { LIMITS } from '../diagnostics/limits.ts'
import { Builder } from '../ir/builder.ts'
import { fold } from '../ir/fold/index.ts'
import type { Block, Instruction, Module } from '../ir/module.ts'
import { isConstant, isPure, isTerminator, Op } from '../ir/ops.ts'
import { copyBlock, forEachInstruction, type Replacements, rootOf } from '../ir/walk.ts'
import { appendAll, objectTable } from '../lists.ts'

/** The constants that variables hold and that instructions give. */
type Known = Map<Instruction, Instruction>

/** Unrolling is only ever a help, so it stops long before a module is too large. */
const MOST_INSTRUCTIONS = LIMITS.instructions / 20

/** Gives whether it unrolled any. The loops within those are left until the module is simplified again. */
export function unrollLoopsAround(module: Module, isWanted: (instruction: Instruction) => boolean): boolean {
  const unroller = new Unroller(module, isWanted)
  for (const callee of module.functions) callee.body = unroller.rewrite(callee.body)
  return unroller.hasUnrolled
}

class Unroller {
  hasUnrolled = false
  private readonly module: Module
  private readonly isWanted: (instruction: Instruction) => boolean
  /** Takes whatever folding emits while a loop is only being tried out. */
  private readonly scratch: Builder
  private readonly copies: Replacements = objectTable(0)
  private stepsTried = 0

  constructor(module: Module, isWanted: (instruction: Instruction) => boolean) {
    this.module = module
    this.isWanted = isWanted
    this.scratch = new Builder(module)
  }

  rewrite(block: Block): Block {
    const rewritten: Block = []
    const known: Known = new Map()
    for (const instruction of block) {
      const iterations = instruction.op === Op.Loop ? this.countIterations(instruction, known) : undefined
      this.execute(instruction, known)
      const { blocks } = instruction
      if (iterations === undefined) {
        for (let i = 0; i < blocks.length; i++) blocks[i] = this.rewrite(blocks[i])
        rewritten.push(instruction)
        continue
      }
      // The condition runs once more than the rest.
      for (let i = 0; i <= iterations * blocks.length; i++) appendAll(rewritten, this.copyOf(blocks[i % blocks.length]))
      this.hasUnrolled = true
    }
    return rewritten
  }

  private countIterations({ blocks }: Instruction, before: Known): number | undefined {
    const [condition, body, continuing] = blocks
    const test = condition.at(-1)
    if (test?.op !== Op.BreakUnless || hasJump(body) || continuing.at(-1)?.op === Op.BreakUnless) return undefined
    let size = condition.length + continuing.length
    let isWanted = false
    forEachInstruction(body, (instruction) => {
      size++
      isWanted ||= this.isWanted(instruction)
    })
    if (!isWanted) return undefined
    const known = new Map(before)
    for (let count = 0; count <= LIMITS.unrolling; count++) {
      this.stepsTried += size + before.size
      if (this.module.bound + count * size > MOST_INSTRUCTIONS || this.stepsTried > LIMITS.instructions) break
      for (const instruction of condition) this.execute(instruction, known)
      const goesOn = known.get(test.operands[0])
      if (goesOn?.data !== 1) return goesOn === undefined ? undefined : count
      for (const instruction of [...body, ...continuing]) this.execute(instruction, known)
    }
    return undefined
  }

  private execute(instruction: Instruction, known: Known): void {
    const { op, type, data } = instruction
    const operands = instruction.operands.map((operand) => known.get(operand) ?? operand)
    const isWholeStore = op === Op.Store && instruction.operands[0].op === Op.Variable
    let value: Instruction | undefined
    if (isWholeStore) value = operands[1]
    else if (op === Op.Load) value = operands[0]
    else if (!isPure(op)) forgetWrites(instruction, known)
    else if (operands.every((operand) => isConstant(operand.op))) value = fold(this.scratch, op, type, operands, data)
    const target = isWholeStore ? instruction.operands[0] : instruction
    if (value !== undefined && isConstant(value.op)) known.set(target, value)
    else known.delete(target)
  }

  /** A copy of one of a loop's blocks, without the loop's test. */
  private copyOf(block: Block): Block {
    const steps = block.filter(({ op }) => op !== Op.BreakUnless)
    return copyBlock(this.module, steps, this.copies)
  }
}

/** Whether anything leaves the block early. An inner loop keeps its own jumps, and a return may stand in a branch. */
function hasJump(block: Block, isNested = false): boolean {
  return block.some(({ op, blocks }) => {
    if (op === Op.Break || op === Op.Continue) return true
    return isTerminator(op) ? !isNested : op !== Op.Loop && blocks.some((inner) => hasJump(inner, true))
  })
}

function forgetWrites(instruction: Instruction, known: Known): void {
  forEachInstruction([instruction], ({ op, operands }) => {
    if (op === Op.Store) known.delete(rootOf(operands[0]))
    else if (op === Op.Call) for (const operand of operands) if (operand.op === Op.Variable) known.delete(operand)
  })
}
