/** Unrolls loops whose number of iterations follows from constants. It expects a function that is simplified. */
import { LIMITS } from '../diagnostics/limits.ts'
import { Builder } from '../ir/builder.ts'
import { fold } from '../ir/fold.ts'
import { type Block, type Instruction, type IrFunction, type Module, NO_OPERANDS, Space } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import { BOOL, VOID } from '../ir/types.ts'
import { copyBlock, endsInTerminator, forEachInstruction, rootOf } from './blocks.ts'
import { emitBreakable, emitBreakIf, hasJump, removeJumps, replaceJumps } from './jumps.ts'

/** The constants that variables hold and that instructions give. */
type Known = Map<Instruction, Instruction>

export class Unroller {
  /** A loop that was wanted, and ran for longer than the limits allow. */
  tooLong: Instruction | undefined = undefined
  private readonly module: Module
  private readonly builder: Builder
  /** Takes whatever folding emits while a loop is only being tried out. */
  private readonly scratch: Builder
  private readonly isWanted: (loop: Instruction) => boolean
  private hasUnrolled = false

  constructor(module: Module, isWanted: (loop: Instruction) => boolean) {
    this.module = module
    this.builder = new Builder(module)
    this.scratch = new Builder(module)
    this.isWanted = isWanted
  }

  /** Gives whether it unrolled any. The loops within those are left until the function is simplified again. */
  run(fn: IrFunction): boolean {
    this.hasUnrolled = false
    fn.body = this.visitBlock(fn.body, new Map())
    return this.hasUnrolled
  }

  private visitBlock(block: Block, known: Known): Block {
    const result: Block = []
    for (const instruction of block) {
      const { op, blocks } = instruction
      const parts = op === Op.Loop && this.isWanted(instruction) ? this.countParts(instruction, known) : undefined
      if (parts !== undefined) {
        forgetWrites(instruction, known)
        this.builder.block = result
        this.emitUnrolled(instruction, parts)
        continue
      }
      result.push(instruction)
      if (op === Op.Loop) forgetWrites(instruction, known)
      for (let i = 0; i < blocks.length; i++) blocks[i] = this.visitBlock(blocks[i], new Map(known))
      if (op >= Op.Store) this.execute(instruction, known)
    }
    return result
  }

  /** How many of the loop's blocks run, in turn, before it is certain to have ended. */
  private countParts(loop: Instruction, before: Known): number | undefined {
    const known = new Map(before)
    let size = 0
    forEachInstruction([loop], () => size++)
    const mayContinue = hasJump(loop.blocks[1], Op.Continue)
    for (let part = 0; part <= 3 * LIMITS.unrolling; part++) {
      if (this.module.bound + (size * part) / 3 > LIMITS.instructions) break
      const isUncertain = mayContinue && part % 3 === 1
      if (isUncertain) for (const instruction of loop.blocks[1]) forgetWrites(instruction, known)
      for (const instruction of loop.blocks[part % 3]) {
        const exit = exitCondition(instruction)
        if (exit === undefined) {
          if (!isUncertain) this.execute(instruction, known)
          continue
        }
        const condition = isConstant(exit.condition.op) ? exit.condition : known.get(exit.condition)
        if (condition?.data === exit.leavesOn && !isUncertain) return part + 1
        if (condition === undefined && instruction.op === Op.BreakUnless) return undefined
        this.execute(instruction, known)
      }
    }
    this.tooLong ??= loop
    return undefined
  }

  private execute(instruction: Instruction, known: Known): void {
    const { op, type, data } = instruction
    const operands = instruction.operands.map((operand) => known.get(operand) ?? operand)
    let target = instruction
    let value: Instruction | undefined
    if (op === Op.Store && instruction.operands[0].op === Op.Variable) {
      target = instruction.operands[0]
      value = operands[1]
    } else if (op >= Op.Store) forgetWrites(instruction, known)
    else if (op === Op.Load) value = operands[0]
    else if (operands.every((operand) => isConstant(operand.op))) value = fold(this.scratch, op, type, operands, data)
    if (value !== undefined && isConstant(value.op)) known.set(target, value)
    else known.delete(target)
  }

  private emitUnrolled(loop: Instruction, partCount: number): void {
    const { builder, module } = this
    builder.at = loop.at
    const blocks = [loop.blocks[0], this.withoutContinues(loop.blocks[1]), loop.blocks[2]]
    const sequence: Block = []
    for (let part = 0; part < partCount && !endsInTerminator(sequence); part++) {
      for (const copy of copyBlock(module, blocks[part % 3], new Map())) {
        if (copy.op !== Op.BreakUnless) sequence.push(copy)
      }
    }
    emitBreakable(builder, sequence)
    this.hasUnrolled = true
  }

  private withoutContinues(body: Block): Block {
    const { builder } = this
    if (!hasJump(body, Op.Continue)) return body
    // A break would be caught by whatever stands in for the continues, so it becomes one of them.
    return builder.nested(() => {
      const hasBroken = builder.variable(BOOL, 'done')
      builder.store(hasBroken, builder.constants.bool(false))
      replaceJumps(builder, body, Op.Break, () => {
        builder.store(hasBroken, builder.constants.bool(true))
        builder.append(Op.Continue, VOID, NO_OPERANDS)
      })
      for (const instruction of removeJumps(builder, body, Op.Continue)) builder.block.push(instruction)
      if (!endsInTerminator(builder.block)) emitBreakIf(builder, hasBroken)
    })
  }
}

/** For the loop's own test, and for a branch with a side that breaks. */
function exitCondition({
  op,
  operands,
  blocks,
}: Instruction): { condition: Instruction; leavesOn: number } | undefined {
  if (op === Op.BreakUnless) return { condition: operands[0], leavesOn: 0 }
  const side = op === Op.If ? blocks.findIndex((block) => block.at(-1)?.op === Op.Break) : -1
  return side < 0 ? undefined : { condition: operands[0], leavesOn: 1 - side }
}

function forgetWrites(instruction: Instruction, known: Known): void {
  forEachInstruction([instruction], ({ op, operands }) => {
    if (op < Op.Store) return
    for (const operand of operands) if (operand.space === Space.Function) known.delete(rootOf(operand))
  })
}
