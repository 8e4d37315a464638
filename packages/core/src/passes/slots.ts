/** Finds how each variable of a function is used, which decides how far it can be taken apart. */
import { type Block, type Instruction, type IrFunction, type Module, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { partCount, partType, type Type, VOID } from '../ir/types.ts'
import { type ById, reserve } from './blocks.ts'

/** A variable, or a member or element of one that constant indices lead to. */
export class Slot {
  readonly type: Type
  readonly parent: Slot | undefined
  /** Those that are accessed; once it is split, all. */
  parts: (Slot | undefined)[] | undefined = undefined
  /** It has to stay in memory, being indexed at run time or passed by pointer. */
  isPinned = false
  /** Each of its parts has a variable of its own. */
  isSplit = false
  variable: Instruction | undefined = undefined
  /** What it is known to hold. Its own `variable` stands for a value that is still undefined. */
  value: Instruction | undefined = undefined
  /** Changes whenever it may have been written. */
  version = 0

  constructor(type: Type, parent: Slot | undefined) {
    this.type = type
    this.parent = parent
  }

  part(index: number): Slot {
    this.parts ??= []
    return (this.parts[index] ??= new Slot(partType(this.type, index), this))
  }
}

/** The index of an access, if it is a constant within range; else -1. */
export function constantIndex(access: Instruction): number {
  const index = access.operands[1]
  if (index.op !== Op.Constant) return -1
  const position = index.data as number
  return position >= 0 && position < partCount(access.operands[0].type) ? position : -1
}

export class SlotMap {
  /** For each pointer into a variable, the smallest slot that holds all that it may point to. */
  readonly slots: ById<Slot> = []
  /** Stands for all `static` variables at once, which any call may write. */
  readonly statics = new Slot(VOID, undefined)
  /** The slots that the function writes, in order. */
  writes: Slot[] = []
  /** For each loop and switch, the part of `writes` that is within it. */
  readonly writeRanges = new Map<Instruction, { start: number; end: number }>()
  private readonly module: Module

  constructor(module: Module) {
    this.module = module
    this.statics.isPinned = true
  }

  scan(fn: IrFunction): void {
    reserve(this.slots, this.module)
    this.writes = []
    for (const parameter of fn.parameters) {
      if (parameter.space !== Space.Function) continue
      const slot = (this.slots[parameter.id] = new Slot(parameter.type, undefined))
      slot.isPinned = true
      slot.variable = parameter
    }
    this.scanBlock(fn.body)
  }

  private scanBlock(block: Block): void {
    const { slots } = this
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      switch (instruction.op) {
        case Op.Variable:
          slots[instruction.id] = new Slot(instruction.type, undefined)
          break
        case Op.Access:
          this.scanAccess(instruction)
          break
        case Op.Store:
          this.scanStore(instruction.operands[0])
          break
        case Op.Call:
        case Op.Atomic:
          this.scanEscapes(instruction)
          break
        case Op.If:
          this.scanBlock(instruction.blocks[0])
          this.scanBlock(instruction.blocks[1])
          break
        case Op.Loop:
        case Op.Switch: {
          const start = this.writes.length
          for (const inner of instruction.blocks) this.scanBlock(inner)
          this.writeRanges.set(instruction, { start, end: this.writes.length })
        }
      }
    }
  }

  private scanAccess(access: Instruction): void {
    const base = access.operands[0]
    // The base may have been a `static` variable until now.
    access.space = base.space
    const slot = this.slots[base.id]
    if (slot === undefined) return
    const index = constantIndex(access)
    const kind = base.type.kind
    if (index < 0 && kind !== 'vector') slot.isPinned = true
    this.slots[access.id] = slot.isPinned || kind === 'vector' || kind === 'matrix' ? slot : slot.part(index)
  }

  private scanStore(pointer: Instruction): void {
    const slot = this.slots[pointer.id]
    if (slot === undefined) {
      if (pointer.space === Space.Private) this.writes.push(this.statics)
      return
    }
    if (pointer.op === Op.Access && pointer.type.kind === 'scalar' && constantIndex(pointer) < 0) slot.isPinned = true
    this.writes.push(slot)
  }

  private scanEscapes(instruction: Instruction): void {
    this.writes.push(this.statics)
    for (const operand of instruction.operands) {
      const slot = this.slots[operand.id]
      if (slot === undefined) continue
      slot.isPinned = true
      this.writes.push(slot)
    }
  }
}
