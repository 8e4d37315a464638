/** Removes what no effect depends on. A store to a variable counts only once something that is needed reads that. */
import { type Block, type Instruction, type IrFunction, type Module, Space } from '../ir/module.ts'
import { hasEffect, Op } from '../ir/ops.ts'
import { rootOf } from '../ir/walk.ts'
import { emptyList, objectTable } from '../lists.ts'

/** Text is for people, who would miss a `static` variable or a branch that they wrote, so `values` leaves those. */
export type DeadCode = 'everything' | 'values'

export function removeDeadCode(module: Module, removed: DeadCode = 'everything'): void {
  const liveness = new Liveness(module, removed)
  for (const each of module.functions.toReversed()) {
    if (liveness.called.has(each)) liveness.findEffects(each.body, undefined)
  }
  module.functions = module.functions.filter((each) => liveness.called.has(each))
  liveness.propagate()
  for (const { body } of module.functions) liveness.sweep(body)
}

class Liveness {
  readonly called: Set<IrFunction>
  private readonly removesEverything: boolean
  private readonly isLive: Uint8Array
  private readonly parents: (Instruction | undefined)[]
  /** By id, a list: for a variable its last store, and for a store the one before it. */
  private readonly earlierStores: (Instruction | undefined)[]
  private readonly pending = emptyList<Instruction>()

  constructor({ bound, entry }: Module, removed: DeadCode) {
    this.called = new Set([entry])
    this.removesEverything = removed === 'everything'
    this.isLive = new Uint8Array(bound)
    this.parents = objectTable(bound)
    this.earlierStores = objectTable(bound)
  }

  findEffects(block: Block, parent: Instruction | undefined): void {
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      const { op, id, blocks } = instruction
      this.parents[id] = parent
      if (!hasEffect(op)) continue
      if (op === Op.Call) this.called.add(instruction.data as IrFunction)
      const root = op === Op.Store ? rootOf(instruction.operands[0]) : undefined
      if (root !== undefined && (root.op === Op.Variable || (this.removesEverything && root.space === Space.Private))) {
        this.earlierStores[id] = this.earlierStores[root.id]
        this.earlierStores[root.id] = instruction
      } else if (!this.removesEverything || (op !== Op.If && op !== Op.Switch)) {
        this.mark(instruction)
      }
      for (let j = 0; j < blocks.length; j++) this.findEffects(blocks[j], instruction)
    }
  }

  private mark(instruction: Instruction | undefined): void {
    if (instruction === undefined || this.isLive[instruction.id] !== 0) return
    this.isLive[instruction.id] = 1
    this.pending.push(instruction)
  }

  propagate(): void {
    while (this.pending.length > 0) {
      const { op, id, operands } = this.pending.pop()!
      if (op === Op.ConstantComposite) continue
      this.mark(this.parents[id])
      this.mark(this.earlierStores[id])
      for (let i = 0; i < operands.length; i++) this.mark(operands[i])
    }
  }

  sweep(block: Block): void {
    let kept = 0
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      if (this.isLive[instruction.id] === 0) continue
      block[kept++] = instruction
      const { blocks } = instruction
      for (let j = 0; j < blocks.length; j++) this.sweep(blocks[j])
    }
    block.length = kept
  }
}
