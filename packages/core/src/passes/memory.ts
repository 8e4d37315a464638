/**
 * Follows what variables hold as the simplifier walks a function. Structs and arrays become one variable for each
 * part, and vectors and matrices are read and written whole, which lets a writer keep them all out of memory.
 */
import { type Global, type Instruction, type IrFunction, type Resource, Space } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import { holdsHandles, partCount, type Type, VOID } from '../ir/types.ts'
import { rootOf } from './blocks.ts'
import type { SharingBuilder } from './sharing-builder.ts'
import { constantIndex, type Slot, SlotMap } from './slots.ts'

/** A larger struct or array stays whole, since each copy of a split one costs an instruction for each part. */
const MAX_SPLIT_PARTS = 256

export class Memory {
  /** An index has become constant, so another walk could take more variables apart. */
  hasNewConstantIndex = false
  private readonly builder: SharingBuilder
  private readonly map: SlotMap
  /** Each change of a slot's value with the value before it, so that the end of a block can undo them. */
  private readonly changedSlots: Slot[] = []
  private readonly earlierValues: (Instruction | undefined)[] = []
  private changeCount = 0
  private readonly constantTables = new Map<Instruction, Instruction>()

  constructor(builder: SharingBuilder) {
    this.builder = builder
    this.map = new SlotMap(builder.module)
  }

  begin(fn: IrFunction): void {
    this.map.scan(fn)
    this.hasNewConstantIndex = false
    this.changeCount = 0
  }

  /** Whether the pointer is a whole variable that needs no memory. */
  isRegister(pointer: Instruction): boolean {
    return pointer.op === Op.Variable && this.map.slots[pointer.id]?.isPinned === false
  }

  isUndefined(variable: Instruction): boolean {
    return this.map.slots[variable.id]!.value === variable
  }

  declare(variable: Instruction): void {
    const slot = this.map.slots[variable.id]!
    if (canSplit(slot)) this.split(slot, variable.name)
    else {
      this.builder.block.push(variable)
      this.bind(slot, variable)
    }
  }

  private split(slot: Slot, name: string): void {
    const { type } = slot
    slot.isSplit = true
    for (let i = 0; i < partCount(type); i++) {
      const part = slot.part(i)
      const partName = type.kind === 'struct' ? type.members[i].name : name
      if (canSplit(part)) this.split(part, partName)
      else this.bind(part, this.builder.variable(part.type, partName))
    }
  }

  private bind(slot: Slot, variable: Instruction): void {
    if (slot.parts !== undefined || slot.type.kind === 'struct') slot.isPinned = true
    this.map.slots[variable.id] = slot
    slot.variable = variable
    slot.value = variable
  }

  /** Gives the pointer that stands for the access. */
  access(access: Instruction, wasConstant: boolean): Instruction {
    const { slots } = this.map
    const slot = slots[access.operands[0].id]
    if (slot === undefined) return this.builder.share(access, 0)
    if (slot.isSplit) return slots[access.id]!.variable ?? access
    if (!wasConstant && access.operands[1].op === Op.Constant) this.hasNewConstantIndex = true
    slots[access.id] = slot
    return slot.isPinned ? this.builder.share(access, 0) : access
  }

  load(load: Instruction): Instruction {
    const pointer = load.operands[0]
    const slot = this.map.slots[pointer.id]
    if (slot === undefined) return this.loadShared(load)
    if (slot.isSplit || pointer === slot.variable) return this.read(slot)
    if (!slot.isPinned) return this.extractPath(this.read(slot), pointer)
    const { value } = slot
    if (value === undefined || value === slot.variable) return this.builder.share(load, slot.version)
    if (hasConstantPath(pointer)) return this.extractPath(value, pointer)
    if (!isConstant(value.op)) return this.builder.share(load, slot.version)
    load.operands[0] = this.followPath(this.constantTable(value, slot.variable!), pointer)
    return this.builder.share(load, 0)
  }

  /** The value of a whole variable. */
  valueOf(variable: Instruction): Instruction {
    return this.read(this.map.slots[variable.id]!)
  }

  private read(slot: Slot): Instruction {
    const { builder } = this
    if (slot.isSplit) {
      const parts: Instruction[] = []
      for (let i = 0; i < partCount(slot.type); i++) parts.push(this.read(slot.part(i)))
      return builder.construct(slot.type, parts)
    }
    if (slot.value === slot.variable) {
      const isSmall = slot.type.kind !== 'array' && slot.type.kind !== 'struct' && !holdsHandles(slot.type)
      if (isSmall) return builder.constants.splat(slot.type, 0)
    } else if (slot.value !== undefined) return slot.value
    const value = builder.load(slot.variable!)
    this.setValue(slot, value)
    return value
  }

  private loadShared(load: Instruction): Instruction {
    const pointer = load.operands[0]
    const root = rootOf(pointer)
    if (root.op === Op.Global) {
      const global = root.data as Global
      if (global.isConstant && global.initializer !== undefined && hasConstantPath(pointer)) {
        return this.extractPath(global.initializer, pointer)
      }
    }
    if (isReadOnly(root)) return this.builder.share(load, 0)
    if (root.space === Space.Private) return this.builder.share(load, this.map.statics.version)
    this.builder.block.push(load)
    return load
  }

  /** The part of a variable's value that a pointer into the variable points to. */
  private extractPath(whole: Instruction, pointer: Instruction): Instruction {
    if (pointer.op !== Op.Access) return whole
    const composite = this.extractPath(whole, pointer.operands[0])
    const index = constantIndex(pointer)
    if (index >= 0) return this.builder.extract(composite, index)
    return this.builder.emit(Op.ExtractDynamic, pointer.type, [composite, pointer.operands[1]])
  }

  private followPath(root: Instruction, pointer: Instruction): Instruction {
    if (pointer.op !== Op.Access) return root
    return this.builder.access(this.followPath(root, pointer.operands[0]), pointer.operands[1])
  }

  /** A table that is filled once for the module, where a local one would be filled each time. */
  private constantTable(value: Instruction, variable: Instruction): Instruction {
    let pointer = this.constantTables.get(value)
    if (pointer === undefined) {
      const global = this.builder.module.addGlobal(variable.name, value.type, Space.Private, variable.at)
      global.initializer = value
      global.isConstant = true
      pointer = global.pointer
      this.constantTables.set(value, pointer)
    }
    return pointer
  }

  store(store: Instruction): void {
    const pointer = store.operands[0]
    const slot = this.map.slots[pointer.id]
    if (slot === undefined) {
      if (pointer.space === Space.Private) this.map.statics.version++
      this.builder.block.push(store)
    } else if (pointer === slot.variable) {
      if (slot.value === store.operands[1]) return
      this.builder.block.push(store)
      this.noteWrite(slot, store.operands[1])
    } else if (slot.isSplit) this.write(slot, store.operands[1])
    else if (slot.isPinned) {
      this.builder.block.push(store)
      this.noteWrite(slot, undefined)
    } else this.write(slot, this.insertPath(this.read(slot), pointer, store.operands[1]))
  }

  assign(variable: Instruction, value: Instruction): void {
    this.write(this.map.slots[variable.id]!, value)
  }

  private write(slot: Slot, value: Instruction): void {
    if (slot.isSplit) {
      for (let i = 0; i < partCount(slot.type); i++) this.write(slot.part(i), this.builder.extract(value, i))
    } else if (slot.value !== value) {
      this.builder.append(Op.Store, VOID, [slot.variable!, value])
      this.noteWrite(slot, value)
    }
  }

  private insertPath(whole: Instruction, pointer: Instruction, part: Instruction): Instruction {
    if (pointer.op !== Op.Access) return part
    const base = pointer.operands[0]
    // An index that is out of range writes nothing.
    const index = constantIndex(pointer)
    if (index < 0) return whole
    return this.insertPath(whole, base, this.builder.insert(this.extractPath(whole, base), index, part))
  }

  /** A call or an atomic operation may write whatever it has a pointer to. */
  escape(instruction: Instruction): void {
    this.map.statics.version++
    for (const operand of instruction.operands) {
      const slot = this.map.slots[operand.id]
      if (slot !== undefined) this.noteWrite(slot, undefined)
    }
  }

  private noteWrite(slot: Slot, value: Instruction | undefined): void {
    slot.version++
    this.setValue(slot, value)
  }

  private setValue(slot: Slot, value: Instruction | undefined): void {
    if (slot.value === value) return
    this.changedSlots[this.changeCount] = slot
    this.earlierValues[this.changeCount++] = slot.value
    slot.value = value
  }

  mark(): number {
    return this.changeCount
  }

  /** Goes back to what was known at the mark, and lists in `changed` the slots that differed. */
  undo(mark: number, changed: Slot[] | undefined): void {
    while (this.changeCount > mark) {
      const slot = this.changedSlots[--this.changeCount]
      slot.value = this.earlierValues[this.changeCount]
      changed?.push(slot)
    }
  }

  forget(slots: Slot[]): void {
    for (const slot of slots) this.setValue(slot, undefined)
  }

  /** Forgets all that a loop or switch may write. */
  forgetWritesOf(control: Instruction): void {
    const { start, end } = this.map.writeRanges.get(control)!
    for (let i = start; i < end; i++) {
      let slot = this.map.writes[i]
      while (slot.parent !== undefined && !slot.parent.isSplit) slot = slot.parent
      this.forgetParts(slot)
    }
  }

  private forgetParts(slot: Slot): void {
    if (!slot.isSplit) this.noteWrite(slot, undefined)
    else for (let i = 0; i < partCount(slot.type); i++) this.forgetParts(slot.part(i))
  }
}

function canSplit(slot: Slot): boolean {
  const { type } = slot
  if (slot.isPinned || (type.kind !== 'struct' && slot.parts === undefined)) return false
  return countParts(type, MAX_SPLIT_PARTS) <= MAX_SPLIT_PARTS
}

/** It stops counting somewhere past the limit. */
function countParts(type: Type, limit: number): number {
  if (type.kind === 'array') return type.length === 0 ? Infinity : type.length * countParts(type.element, limit)
  if (type.kind !== 'struct') return 1
  let count = 1
  for (const member of type.members) {
    if (count > limit) break
    count += countParts(member.type, limit - count)
  }
  return count
}

export function hasConstantPath(pointer: Instruction): boolean {
  for (let step = pointer; step.op === Op.Access; step = step.operands[0]) if (constantIndex(step) < 0) return false
  return true
}

/** Whether every load through this pointer gives the same value for the whole invocation. */
export function isReadOnly(root: Instruction): boolean {
  if (root.op === Op.Contents) {
    const buffer = root.operands[0]
    return buffer.op === Op.Resource && !(buffer.data as Resource).isWritable
  }
  if (root.op !== Op.Global) return false
  const { isConstant: holdsInitializer, binding } = root.data as Global
  if (root.space !== Space.Input) return holdsInitializer
  return binding?.builtin === undefined || !CHANGING_BUILTINS.test(binding.builtin)
}

/** These change at a `discard`, at a reported hit, or when a ray-tracing stage moves to another subgroup. */
const CHANGING_BUILTINS = /^(?:HelperInvocation|RayTmax|Subgroup)/
