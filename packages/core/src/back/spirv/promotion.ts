/** Finds the local variables that need no memory, and the branches and loops that assign to each. */
import type { Block, Instruction, Module } from '../../ir/module.ts'
import { Op, ownsBlocks } from '../../ir/ops.ts'
import { emptyList } from '../../lists.ts'

/** Every edge out of a construct costs one step for each of these, so the bound keeps the work linear. */
const MOST_VARIABLES_A_CONSTRUCT = 256

/** A loop has phis at its header, its continuing block and its exit. */
const MOST_JOINS_A_CONSTRUCT = 3

interface OpenConstruct {
  readonly openedAt: number
  readonly assigned: Instruction[]
}

export class Promotion {
  /** At least as many as the phis and initial values that promotion makes. */
  mostNewValues = 0
  private readonly assigned = new Map<Instruction, Instruction[]>()
  private readonly open = emptyList<OpenConstruct>()
  /** For each promoted variable, the time of its declaration or latest store. For anything else, 0. */
  private readonly touchedAt: Int32Array
  private time = 1

  constructor(module: Module, isEnabled: boolean) {
    this.touchedAt = new Int32Array(module.bound)
    if (isEnabled) for (const { body } of module.functions) this.scan(body)
  }

  isPromoted(pointer: Instruction): boolean {
    return this.touchedAt[pointer.id] !== 0
  }

  /** The promoted variables that are declared before an `If`, `Loop` or `Switch` and stored to within it. */
  assignedWithin(construct: Instruction): Instruction[] {
    return this.assigned.get(construct)?.filter((variable) => this.isPromoted(variable)) ?? []
  }

  private scan(block: Block): void {
    for (let next = this.scanStraight(block, 0); next < block.length; next = this.scanStraight(block, next + 1)) {
      this.scanConstruct(block[next])
    }
  }

  /** Gives the index of the next construct. */
  private scanStraight(block: Block, first: number): number {
    const { touchedAt } = this
    for (let i = first; i < block.length; i++) {
      const { op, operands, id } = block[i]
      if (op === Op.Variable) {
        touchedAt[id] = this.time
        this.mostNewValues++
      } else if (op === Op.Store) {
        if (this.isPromoted(operands[0])) this.noteStore(operands[0])
      } else if (ownsBlocks(op)) {
        return i
      } else if (op !== Op.Load) {
        for (let j = 0; j < operands.length; j++) touchedAt[operands[j].id] = 0
      }
    }
    return block.length
  }

  private scanConstruct(construct: Instruction): void {
    const assigned = emptyList<Instruction>()
    this.open.push({ openedAt: ++this.time, assigned })
    for (const block of construct.blocks) this.scan(block)
    this.open.pop()
    if (assigned.length > 0) this.assigned.set(construct, assigned)
    this.mostNewValues += assigned.length * MOST_JOINS_A_CONSTRUCT
  }

  /** A construct that was already open at the last touch either lists the variable or holds its declaration. */
  private noteStore(variable: Instruction): void {
    const { open, touchedAt } = this
    for (let depth = open.length - 1; depth >= 0 && open[depth].openedAt > touchedAt[variable.id]; depth--) {
      if (open[depth].assigned.length === MOST_VARIABLES_A_CONSTRUCT) {
        touchedAt[variable.id] = 0
        return
      }
      open[depth].assigned.push(variable)
    }
    touchedAt[variable.id] = this.time
  }
}
