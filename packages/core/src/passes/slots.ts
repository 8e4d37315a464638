/** Finds out which parts of a function's variables can be variables of their own, and where each is stored to. */
import type { Block, Instruction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { partCount, partType, type Type } from '../ir/types.ts'
import { intTable } from '../memory/slab.ts'

/** A longer array stays whole, since copying it would take an instruction for each element. */
const LONGEST_SPLIT = 32

/** A variable, or a part of one that constant indices reach. */
export class Slot {
  readonly type: Type
  /** Set once something reaches into it. The components of a vector are never slots. */
  parts: (Slot | undefined)[] | undefined = undefined
  /** It must stay in memory as it is, because it is indexed at run time or passed to a callee. */
  isPinned = false
  /** Neither it nor anything around it is pinned. */
  isTracked = false
  /** Where it is not split. */
  variable: Instruction | undefined = undefined
  /** What it is known to hold. */
  value: Instruction | undefined = undefined

  constructor(type: Type) {
    this.type = type
  }

  part(index: number): Slot {
    this.parts ??= []
    return (this.parts[index] ??= new Slot(partType(this.type, index)))
  }
}

export class SlotSurvey {
  /** By the id of a pointer. */
  readonly slots: (Slot | undefined)[]
  /** The slot of each store, in order. */
  readonly stores: Slot[] = []
  /** For each `If`, `Loop` and `Switch`, by twice its id: where its stores start and end among those. */
  private readonly ranges: Int32Array
  private readonly isWanted: (type: Type) => boolean

  constructor(module: Module, isWanted: (type: Type) => boolean) {
    this.slots = new Array<Slot | undefined>(module.bound)
    this.ranges = intTable(module.bound * 2)
    this.isWanted = isWanted
  }

  firstStoreIn({ id }: Instruction): number {
    return this.ranges[id * 2]
  }

  endOfStoresIn({ id }: Instruction): number {
    return this.ranges[id * 2 + 1]
  }

  /** The vector that a pointer to a component points into. */
  vectorOf(pointer: Instruction): Slot | undefined {
    if (pointer.op !== Op.Access || pointer.operands[0].type.kind !== 'vector') return undefined
    return this.slots[pointer.operands[0].id]
  }

  survey(block: Block): void {
    const { slots, stores } = this
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      const { op, operands, blocks, id } = instruction
      if (op === Op.Access) {
        this.noteAccess(instruction)
      } else if (op === Op.Variable) {
        if (this.isWanted(instruction.type)) slots[id] = new Slot(instruction.type)
      } else if (op === Op.Store) {
        this.noteStore(operands[0])
      } else if (op === Op.Call) {
        for (let j = 0; j < operands.length; j++) {
          const slot = slots[operands[j].id]
          if (slot !== undefined) slot.isPinned = true
        }
      } else if (blocks.length > 0) {
        this.ranges[id * 2] = stores.length
        for (let j = 0; j < blocks.length; j++) this.survey(blocks[j])
        this.ranges[id * 2 + 1] = stores.length
      }
    }
  }

  private noteAccess({ id, operands }: Instruction): void {
    const whole = this.slots[operands[0].id]
    if (whole === undefined || whole.type.kind === 'vector') return
    const index = operands[1]
    const count = partCount(whole.type)
    const position = index.op === Op.Constant ? (index.data as number) : -1
    const isSplittable = position >= 0 && position < count && (count <= LONGEST_SPLIT || whole.type.kind === 'struct')
    if (isSplittable) this.slots[id] = whole.part(position)
    else whole.isPinned = true
  }

  private noteStore(pointer: Instruction): void {
    const vector = this.vectorOf(pointer)
    if (vector !== undefined && !isConstantComponent(pointer)) vector.isPinned = true
    const slot = vector ?? this.slots[pointer.id]
    if (slot !== undefined) this.stores.push(slot)
  }
}

function isConstantComponent({ operands: [vector, index] }: Instruction): boolean {
  return index.op === Op.Constant && (index.data as number) >= 0 && (index.data as number) < partCount(vector.type)
}
