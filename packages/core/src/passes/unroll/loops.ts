/** Unrolls loops whose end can be foreseen, or that `[unroll(n)]` bounds, so that their counters can become constants. */
import { LIMITS } from '../../diagnostics/limits.ts'
import { Builder } from '../../ir/builder.ts'
import { type Block, type Instruction, type Module, NO_OPERANDS } from '../../ir/module.ts'
import { isTerminator, Op } from '../../ir/ops.ts'
import type { SwitchCases } from '../../ir/payloads.ts'
import { VOID } from '../../ir/types.ts'
import { copyBlock, forEachInstruction, type Replacements } from '../../ir/walk.ts'
import { objectTable } from '../../lists.ts'
import { withoutContinues } from './continues.ts'
import { TrialRun } from './trial-run.ts'

/** Unrolling is only ever a help, so it stops long before a module is too large. */
const MOST_INSTRUCTIONS = LIMITS.instructions / 20

/** The rounds stand in a `switch` of one case, which a `break` leaves as it left the loop. */
const ONE_CASE: SwitchCases = { values: [[]], defaultIndex: 0, hint: 'none' }

/** Gives whether it unrolled any in the entry point. A loop around those is left for later, as it may not be needed. */
export function unrollLoopsAround(module: Module, isWanted: (instruction: Instruction) => boolean): boolean {
  const unroller = new Unroller(module, isWanted)
  unroller.rewrite(module.entry.body, new TrialRun(new Builder(module)))
  return unroller.unrolledCount > 0
}

class Unroller {
  unrolledCount = 0
  private readonly module: Module
  private readonly builder: Builder
  /** The wanted instructions, and the constructs around them. */
  private readonly wanted = new Set<Instruction>()
  private readonly copies: Replacements = objectTable(0)
  private stepsTried = 0

  constructor(module: Module, isWanted: (instruction: Instruction) => boolean) {
    this.module = module
    this.builder = new Builder(module)
    this.findWanted(module.entry.body, isWanted)
  }

  private findWanted(block: Block, isWanted: (instruction: Instruction) => boolean): void {
    for (const instruction of block) {
      const countBefore = this.wanted.size
      for (const inner of instruction.blocks) this.findWanted(inner, isWanted)
      if (this.wanted.size > countBefore || isWanted(instruction)) this.wanted.add(instruction)
    }
  }

  rewrite(block: Block, trial: TrialRun): void {
    block.forEach((instruction, i) => {
      if (this.wanted.has(instruction)) block[i] = this.rewriteWanted(instruction, trial)
      trial.run([instruction])
    })
  }

  private rewriteWanted(instruction: Instruction, before: TrialRun): Instruction {
    const countBefore = this.unrolledCount
    for (const inner of instruction.blocks) {
      const trial = before.fork()
      if (instruction.op === Op.Loop) trial.forgetWritesIn(instruction)
      this.rewrite(inner, trial)
    }
    if (instruction.op !== Op.Loop || this.unrolledCount > countBefore) return instruction
    const round = this.oneRoundOf(instruction)
    const count = this.countRounds(
      round,
      before.fork(),
      typeof instruction.data === 'number' ? instruction.data : Infinity,
    )
    if (count === undefined) return instruction
    this.unrolledCount++
    const rounds = Array.from({ length: count }, () => copyBlock(this.module, round, this.copies)).flat()
    const end = rounds.findIndex(({ op }) => isTerminator(op))
    const unrolled = this.module.create(Op.Switch, VOID, [this.module.constants.int(0)], ONE_CASE, instruction.at)
    unrolled.blocks = [end < 0 ? rounds : rounds.slice(0, end + 1)]
    return unrolled
  }

  /** A copy of the loop's three blocks as one, which only a `Break` leaves. */
  private oneRoundOf({ blocks, at }: Instruction): Block {
    const { builder } = this
    builder.at = at
    const [condition, body, continuing] = blocks.map((block) => copyBlock(this.module, block, this.copies))
    return builder.nested(() => {
      for (const step of [...condition, ...withoutContinues(builder, body), ...continuing]) {
        if (step.op !== Op.BreakUnless) builder.block.push(step)
        else
          builder.branch(
            builder.unary(Op.Not, step.operands[0]),
            builder.nested(() => builder.append(Op.Break, VOID, NO_OPERANDS)),
          )
      }
    })
  }

  /** The last round counts even where it only finds that the condition fails. */
  private countRounds(round: Block, trial: TrialRun, most: number): number | undefined {
    let size = 0
    forEachInstruction(round, () => size++)
    this.stepsTried += trial.size
    for (let count = 1; count <= LIMITS.unrolling + 1; count++) {
      this.stepsTried += size
      if (this.module.bound + count * size > MOST_INSTRUCTIONS || this.stepsTried > LIMITS.instructions) break
      if (trial.run(round) !== 'goesOn' || count === most) return count
    }
    return undefined
  }
}
