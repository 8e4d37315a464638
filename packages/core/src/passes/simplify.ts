/**
 * One walk in program order that splits aggregates into their parts, forwards stores to loads, folds what becomes
 * constant, takes constant branches and reuses equal values. What that leaves unused is for `removeDeadCode`.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import { Builder } from '../ir/builder.ts'
import { fold } from '../ir/fold/index.ts'
import { type Block, type Global, type Instruction, type Module, type Resource, Space } from '../ir/module.ts'
import { hasEffect, isConstant, isPure, isTerminator, Op, OP_COUNT } from '../ir/ops.ts'
import type { Payload } from '../ir/payloads.ts'
import { holdsHandles, partCount, type Type } from '../ir/types.ts'
import { caseTakenBy, replaceOperands, type Replacements, rootOf } from '../ir/walk.ts'
import { denseTable, emptyList, mapList, objectTable } from '../lists.ts'
import { type Slot, SlotSurvey } from './slots.ts'
import { ValueTable } from './value-table.ts'

/**
 * With `handles`, or a set of variables, only those are touched, and only their handles and constants are forwarded, so
 * that the rest still reads like the source.
 */
export type Reach = 'everything' | 'handles' | ReadonlySet<Instruction>

/** Copying an array that is split takes an instruction for each element. */
const LONGEST_SPLIT = 32

export function simplify(module: Module, reach: Reach): void {
  const isWanted = (variable: Instruction): boolean =>
    typeof reach === 'string' ? holdsHandles(variable.type) : reach.has(variable)
  // Variables are chosen for the sake of an unrolled loop, which may walk a table as long as itself.
  const longestSplit = typeof reach === 'string' ? LONGEST_SPLIT : LIMITS.unrolling
  const survey = new SlotSurvey(module, reach === 'everything' ? undefined : isWanted, longestSplit)
  for (const { body } of module.functions) survey.survey(body)
  const simplifier = new Simplifier(module, survey, reach === 'everything')
  for (const callee of module.functions) callee.body = simplifier.rewriteNested(callee.body)
}

/** The epoch of a value that depends on no memory that can change. */
const TIMELESS = 0

class Simplifier {
  private readonly builder: Builder
  private readonly survey: SlotSurvey
  private readonly isThorough: boolean
  private readonly replacements: Replacements
  private readonly table = new ValueTable()
  /** Advances wherever memory may have changed. */
  private epoch = TIMELESS + 1
  /** What slots held before the open blocks changed them. */
  private readonly changedSlots = emptyList<Slot>()
  private readonly formerValues = emptyList<Instruction | undefined>()

  constructor(module: Module, survey: SlotSurvey, isThorough: boolean) {
    this.builder = new Builder(module, isThorough ? this.reuse.bind(this) : undefined)
    this.survey = survey
    this.isThorough = isThorough
    this.replacements = objectTable(module.bound)
  }

  /** What the folder emits is shared like the rest. */
  private reuse(op: Op, type: Type, operands: Instruction[], data: Payload): Instruction {
    let value = this.table.find(op, type, operands, data, TIMELESS)
    if (value === undefined) this.table.add((value = this.builder.append(op, type, operands, data)), TIMELESS)
    return value
  }

  rewriteNested(source: Block): Block {
    const { changedSlots, formerValues } = this
    const outer = this.builder.block
    const changes = changedSlots.length
    const { mark } = this.table
    const rewritten: Block = emptyList()
    this.builder.block = rewritten
    this.rewrite(source)
    this.builder.block = outer
    this.table.forgetSince(mark)
    while (changedSlots.length > changes) changedSlots.pop()!.value = formerValues.pop()
    return rewritten
  }

  /** Gives whether the block has ended. */
  private rewrite(source: Block): boolean {
    for (let i = 0; i < source.length; i++) {
      const instruction = source[i]
      this.builder.at = instruction.at
      const rule = MEMORY_RULES[instruction.op]
      if (rule !== undefined) rule.call(this, instruction)
      else if (isPure(instruction.op)) this.rewritePure(instruction)
      else if (this.rewriteOther(instruction)) return true
    }
    return false
  }

  private rewritePure(instruction: Instruction): void {
    replaceOperands(instruction, this.replacements)
    const { id, op, type, operands, data } = instruction
    this.replacements[id] = fold(this.builder, op, type, operands, data) ?? this.share(instruction, TIMELESS)
  }

  private share(instruction: Instruction, epoch: number): Instruction {
    if (this.isThorough) {
      const known = this.table.find(instruction.op, instruction.type, instruction.operands, instruction.data, epoch)
      if (known !== undefined) return known
      this.table.add(instruction, epoch)
    }
    this.builder.block.push(instruction)
    return instruction
  }

  private rewriteOther(instruction: Instruction): boolean {
    replaceOperands(instruction, this.replacements)
    const { op, operands, blocks } = instruction
    const isDecided = (op === Op.If || op === Op.BreakUnless) && operands[0].op === Op.Constant
    if (isDecided && op === Op.If) return this.rewrite(blocks[operands[0].data === 1 ? 0 : 1])
    if (isDecided && operands[0].data === 1) return false
    if (op === Op.Switch && operands[0].op === Op.Constant) {
      const taken = caseTakenBy(instruction, operands[0])
      const steps = taken.at(-1)?.op === Op.Break ? taken.slice(0, -1) : taken
      if (!steps.some(breaksOut)) return this.rewrite(steps)
    }
    this.builder.block.push(instruction)
    if (op === Op.Loop) this.forgetStoresIn(instruction)
    for (let i = 0; i < blocks.length; i++) {
      if (op === Op.Loop) this.epoch++
      blocks[i] = this.rewriteNested(blocks[i])
    }
    if (op === Op.If || op === Op.Switch) this.forgetStoresIn(instruction)
    else if (hasEffect(op)) this.epoch++
    return isTerminator(op)
  }

  private forgetStoresIn(construct: Instruction): void {
    const { survey } = this
    const end = survey.endOfStoresIn(construct)
    for (let i = survey.firstStoreIn(construct); i < end; i++) this.forget(survey.stores[i])
  }

  private forget(slot: Slot): void {
    if (slot.value !== undefined) this.remember(slot, undefined)
    else if (slot.isTracked && slot.parts !== undefined) for (const part of slot.parts) this.forget(part!)
  }

  private remember(slot: Slot, value: Instruction | undefined): void {
    const isForwarded = this.isThorough || holdsHandles(slot.type) || (value !== undefined && isConstant(value.op))
    this.changedSlots.push(slot)
    this.formerValues.push(slot.value)
    slot.value = isForwarded ? value : undefined
  }

  rewriteVariable(instruction: Instruction): void {
    const slot = this.survey.slots[instruction.id]
    if (slot === undefined) this.builder.block.push(instruction)
    else this.declare(slot, instruction.name, instruction)
  }

  private declare(slot: Slot, name: string, original: Instruction | undefined): void {
    const { type } = slot
    slot.isTracked = !slot.isPinned
    if (slot.isTracked && slot.parts !== undefined) {
      const count = partCount(type)
      for (let i = 0; i < count; i++) {
        const suffix = type.kind === 'struct' ? type.members[i].name : i
        this.declare(slot.part(i), this.isThorough ? name : `${name}_${suffix}`, undefined)
      }
      return
    }
    if (original !== undefined) this.builder.block.push(original)
    slot.variable = original ?? this.builder.variable(type, name)
    // Any value will do for one that is undefined, and a constant lets a vector be built from its parts at once.
    if (slot.isTracked && type.kind === 'vector') this.remember(slot, this.builder.constants.splat(type, 0))
  }

  rewriteAccess(instruction: Instruction): void {
    const { slots } = this.survey
    if (slots[instruction.operands[0].id]?.isTracked) {
      this.replacements[instruction.id] = slots[instruction.id]?.variable
      return
    }
    replaceOperands(instruction, this.replacements)
    this.replacements[instruction.id] = this.share(instruction, TIMELESS)
  }

  rewriteLoad(instruction: Instruction): void {
    this.replacements[instruction.id] = this.loadedValue(instruction)
  }

  private loadedValue(instruction: Instruction): Instruction {
    const original = instruction.operands[0]
    const slot = this.survey.slots[original.id]
    if (slot?.isTracked) return this.loadSlot(slot)
    const vector = this.trackedVector(original)
    if (vector !== undefined)
      return this.builder.emit(Op.ExtractDynamic, instruction.type, [this.loadSlot(vector), this.indexOf(original)])
    replaceOperands(instruction, this.replacements)
    const pointer = instruction.operands[0]
    const root = rootOf(pointer)
    if (root.op === Op.Global && (root.data as Global).isConstant) {
      const constant = constantAt(pointer)
      if (constant !== undefined) return constant
    }
    return this.share(instruction, isUnchanging(root) ? TIMELESS : this.epoch)
  }

  private trackedVector(pointer: Instruction): Slot | undefined {
    const vector = this.survey.vectorOf(pointer)
    return vector?.isTracked ? vector : undefined
  }

  private indexOf({ operands }: Instruction): Instruction {
    return this.replacements[operands[1].id] ?? operands[1]
  }

  private loadSlot(slot: Slot): Instruction {
    if (slot.value !== undefined) return slot.value
    if (slot.variable === undefined) {
      const parts = mapList(slot.parts!, (part) => this.loadSlot(part!))
      return this.builder.construct(slot.type, parts)
    }
    const value = this.builder.load(slot.variable)
    if (slot.isTracked) this.remember(slot, value)
    return value
  }

  rewriteStore(instruction: Instruction): void {
    const pointer = instruction.operands[0]
    const given = instruction.operands[1]
    const value = this.replacements[given.id] ?? given
    const slot = this.survey.slots[pointer.id]
    if (slot?.isTracked) return this.storeSlot(slot, value)
    const vector = this.trackedVector(pointer)
    if (vector !== undefined) {
      return this.storeSlot(
        vector,
        this.withComponent(this.loadSlot(vector), pointer.operands[1].data as number, value),
      )
    }
    replaceOperands(instruction, this.replacements)
    this.builder.block.push(instruction)
    this.epoch++
  }

  private withComponent(vector: Instruction, index: number, component: Instruction): Instruction {
    if (!isConstant(vector.op)) return this.builder.insert(vector, index, component)
    return this.builder.construct(vector.type, vector.operands.with(index, component))
  }

  private storeSlot(slot: Slot, value: Instruction): void {
    if (slot.variable === undefined) {
      slot.parts!.forEach((part, i) => this.storeSlot(part!, this.builder.extract(value, i)))
      return
    }
    this.builder.store(slot.variable, value)
    if (slot.isTracked) this.remember(slot, value)
    else this.epoch++
  }
}

type Rule = (this: Simplifier, instruction: Instruction) => void

/** For the operations on memory. */
const MEMORY_RULES = denseTable<Rule | undefined>(OP_COUNT, undefined, {
  [Op.Access]: Simplifier.prototype.rewriteAccess,
  [Op.Variable]: Simplifier.prototype.rewriteVariable,
  [Op.Load]: Simplifier.prototype.rewriteLoad,
  [Op.Store]: Simplifier.prototype.rewriteStore,
})

function breaksOut({ op, blocks }: Instruction): boolean {
  return op === Op.Break || (op === Op.If && blocks.some((block) => block.some(breaksOut)))
}

/** What a pointer into a constant global points to, where its indices are constant too. */
function constantAt(pointer: Instruction): Instruction | undefined {
  if (pointer.op === Op.Global) return (pointer.data as Global).initializer
  const [whole, index] = pointer.operands
  return index.op === Op.Constant ? constantAt(whole)?.operands[index.data as number] : undefined
}

/** Some builtins change as the shader runs, such as `HelperInvocation` and `RayTmax`. */
function isUnchanging(root: Instruction): boolean {
  if (root.op === Op.Contents)
    return root.operands[0].op === Op.Resource && !(root.operands[0].data as Resource).isWritable
  if (root.op !== Op.Global) return false
  const { isConstant: holdsConstant, binding } = root.data as Global
  return holdsConstant || (root.space === Space.Input && binding?.builtin === undefined)
}
