/** Finds out which parts of a function's variables can be variables of their own, and where each is stored to. */
import type { Block, Instruction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { partCount, partType, type Type } from '../ir/types.ts'
import { visitByOp, visitNested, visitorsByOp } from '../ir/walk.ts'
import { emptyList, objectTable } from '../lists.ts'

/** A variable, or a part of one that constant indices reach. */
export class Slot {
  readonly type: Type
  /** Set once something reaches into it. The components of a vector are never slots. */
  parts: (Slot | undefined)[] | undefined = undefined
  /** It must stay in memory as it is, because it is indexed at run time or passed to a callee. */
  isPinned = false
  /** Whether neither this slot nor one that contains it must stay in memory. */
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
  readonly stores = emptyList<Slot>()
  /** For each `If`, `Loop` and `Switch`, by twice its id: where its stores start and end among those. */
  readonly ranges: Int32Array
  /** Undefined where all variables are. */
  readonly isWanted: ((variable: Instruction) => boolean) | undefined
  /** A longer array stays whole. */
  readonly longestSplit: number

  constructor(module: Module, isWanted: SlotSurvey['isWanted'], longestSplit: number) {
    this.slots = objectTable(module.bound)
    this.ranges = new Int32Array(module.bound * 2)
    this.isWanted = isWanted
    this.longestSplit = longestSplit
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
    visitByOp(block, NOTES, this)
  }
}

const NOTES = visitorsByOp<SlotSurvey>({
  [Op.Variable]: noteVariable,
  [Op.Access]: noteAccess,
  [Op.Store]: noteStore,
  [Op.Call]: noteCall,
  [Op.Inline]: noteCall,
  [Op.If]: noteConstruct,
  [Op.Loop]: noteConstruct,
  [Op.Switch]: noteConstruct,
})

function noteVariable({ slots, isWanted }: SlotSurvey, variable: Instruction): void {
  if (isWanted === undefined || isWanted(variable)) slots[variable.id] = new Slot(variable.type)
}

function noteAccess({ slots, longestSplit }: SlotSurvey, { id, operands }: Instruction): void {
  const whole = slots[operands[0].id]
  if (whole === undefined || whole.type.kind === 'vector') return
  const index = operands[1]
  const count = partCount(whole.type)
  const position = index.op === Op.Constant ? (index.data as number) : -1
  const isSplittable = position >= 0 && position < count && (count <= longestSplit || whole.type.kind === 'struct')
  if (isSplittable) slots[id] = whole.part(position)
  else whole.isPinned = true
}

function noteStore(survey: SlotSurvey, { operands }: Instruction): void {
  const pointer = operands[0]
  const vector = survey.vectorOf(pointer)
  if (vector !== undefined && !isConstantComponent(pointer)) vector.isPinned = true
  const slot = vector ?? survey.slots[pointer.id]
  if (slot !== undefined) survey.stores.push(slot)
}

function noteCall(survey: SlotSurvey, { operands }: Instruction): void {
  for (const operand of operands) {
    const slot = survey.vectorOf(operand) ?? survey.slots[operand.id]
    if (slot !== undefined) slot.isPinned = true
  }
}

function noteConstruct(survey: SlotSurvey, construct: Instruction): void {
  const { ranges, stores } = survey
  ranges[construct.id * 2] = stores.length
  visitNested(construct, NOTES, survey)
  ranges[construct.id * 2 + 1] = stores.length
}

function isConstantComponent({ operands: [vector, index] }: Instruction): boolean {
  return index.op === Op.Constant && (index.data as number) >= 0 && (index.data as number) < partCount(vector.type)
}
