/** Runs code on whatever constants it has, to find out when a loop ends. */
import type { Builder } from '../../ir/builder.ts'
import { fold } from '../../ir/fold/index.ts'
import type { Block, Instruction } from '../../ir/module.ts'
import { isConstant, isPure, isTerminator, Op } from '../../ir/ops.ts'
import { caseTakenBy, forEachInstruction, rootOf } from '../../ir/walk.ts'

/** What certainly happens. A jump that depends on an unknown value counts as not taken. */
export type Outcome = 'goesOn' | 'breaks' | 'continues' | 'returns'

export class TrialRun {
  /** Takes whatever folding emits. */
  private readonly scratch: Builder
  /** The constants that variables hold and that instructions give. */
  private readonly known: Map<Instruction, Instruction>

  constructor(scratch: Builder, known = new Map<Instruction, Instruction>()) {
    this.scratch = scratch
    this.known = known
  }

  get size(): number {
    return this.known.size
  }

  fork(): TrialRun {
    return new TrialRun(this.scratch, new Map(this.known))
  }

  run(block: Block): Outcome {
    for (const instruction of block) {
      const outcome = this.step(instruction)
      if (outcome !== 'goesOn') return outcome
    }
    return 'goesOn'
  }

  forgetWritesIn(construct: Instruction): void {
    forEachInstruction([construct], ({ op, operands }) => {
      if (op === Op.Store) this.known.delete(rootOf(operands[0]))
      else if (op === Op.Call)
        for (const operand of operands) if (operand.op === Op.Variable) this.known.delete(operand)
    })
  }

  private step(instruction: Instruction): Outcome {
    const { op, blocks } = instruction
    const operands = instruction.operands.map((operand) => this.known.get(operand) ?? operand)
    const isDecided = operands[0]?.op === Op.Constant
    if (op === Op.Break) return 'breaks'
    if (isTerminator(op)) return op === Op.Continue ? 'continues' : 'returns'
    if (op === Op.If && isDecided) return this.run(blocks[operands[0].data === 1 ? 0 : 1])
    if (op === Op.Switch && isDecided) {
      const outcome = this.run(caseTakenBy(instruction, operands[0]))
      return outcome === 'breaks' ? 'goesOn' : outcome
    }
    this.evaluate(instruction, operands)
    return 'goesOn'
  }

  private evaluate(instruction: Instruction, operands: Instruction[]): void {
    const { op, type, data } = instruction
    const isWholeStore = op === Op.Store && instruction.operands[0].op === Op.Variable
    let value: Instruction | undefined
    if (isWholeStore) value = operands[1]
    else if (op === Op.Load) value = operands[0]
    else if (!isPure(op)) this.forgetWritesIn(instruction)
    else if (operands.some((operand) => isConstant(operand.op))) value = fold(this.scratch, op, type, operands, data)
    const target = isWholeStore ? instruction.operands[0] : instruction
    if (value !== undefined && isConstant(value.op)) this.known.set(target, value)
    else this.known.delete(target)
  }
}
