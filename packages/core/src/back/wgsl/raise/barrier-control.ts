import type { Block, Instruction, Module } from '../../../ir/module.ts'
import { isControlFlow, Op } from '../../../ir/ops.ts'
import { Effect, Effects } from '../../text/effects.ts'

/** What a statement holds: a barrier, or a jump that leaves it. */
export enum Holds {
  Nothing = 0,
  Barrier = 1,
  Return = 2,
  Break = 4,
  Continue = 8,
  Jump = 14,
}

/** Finds the branches that decide whether a barrier is reached, by WGSL's rules for where control flow reconverges. */
export class BarrierControl {
  /** `If`, `Switch`, `Loop` and `BreakUnless` instructions, and the jumps within them. */
  readonly deciding = new Set<Instruction>()
  private readonly contents: Uint8Array
  private readonly effects: Effects

  constructor(module: Module) {
    this.contents = new Uint8Array(module.bound)
    this.effects = new Effects(module)
    for (const { body } of module.functions) {
      if (this.summarize(body) & Holds.Barrier) this.markDeciding(body, Holds.Barrier)
    }
  }

  holds(statement: Instruction): Holds {
    return this.contents[statement.id]
  }

  private summarize(block: Block): Holds {
    let all = Holds.Nothing
    for (const instruction of block) {
      let held = this.heldDirectly(instruction)
      for (const inner of instruction.blocks) held |= this.summarize(inner)
      if (instruction.op === Op.Loop) held &= ~(Holds.Break | Holds.Continue)
      if (instruction.op === Op.Switch) held &= ~Holds.Break
      this.contents[instruction.id] = held
      all |= held
    }
    return all
  }

  private heldDirectly(instruction: Instruction): Holds {
    switch (instruction.op) {
      case Op.Return:
        return Holds.Return
      case Op.Break:
      case Op.BreakUnless:
        return Holds.Break
      case Op.Continue:
        return Holds.Continue
      default:
        return this.effects.of(instruction) & Effect.HasBarrier ? Holds.Barrier : Holds.Nothing
    }
  }

  /** `relevant` has the jumps that may skip a barrier from the end of the block. */
  private markDeciding(block: Block, relevant: Holds): void {
    for (let i = block.length - 1; i >= 0; i--) {
      const instruction = block[i]
      if ((this.holds(instruction) & relevant) === 0) continue
      if (isControlFlow(instruction.op)) this.deciding.add(instruction)
      let within = relevant
      if (instruction.op === Op.Loop) within |= Holds.Jump
      if (instruction.op === Op.Switch) within |= Holds.Break
      for (const inner of instruction.blocks) this.markDeciding(inner, within)
      relevant |= Holds.Return
    }
  }
}
