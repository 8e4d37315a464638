/**
 * One forward walk over a function that forwards stores to loads, folds, shares repeated values, takes constant
 * branches and turns cheap ones into selects. What it leaves unused is for the dead code pass to remove.
 */
import type { Block, Instruction, IrFunction, Module } from '../ir/module.ts'
import { isPure, isTerminator, Op } from '../ir/ops.ts'
import type { Scalar, SwitchCases } from '../ir/payloads.ts'
import { type ById, endsInTerminator, endsWith, replaceOperands, reserve } from './blocks.ts'
import { hasJump } from './jumps.ts'
import { Memory } from './memory.ts'
import { SharingBuilder } from './sharing-builder.ts'
import type { Slot } from './slots.ts'
import { canSpeculate } from './speculation.ts'

export class Simplifier {
  private readonly builder: SharingBuilder
  private readonly memory: Memory
  private readonly replacements: ById<Instruction> = []
  /** Differs between any two stretches of code that other invocations may take part in. */
  private region = 0
  private hasLeftWork = false

  constructor(module: Module) {
    this.builder = new SharingBuilder(module)
    this.memory = new Memory(this.builder)
  }

  /** Gives whether another walk would find more. */
  run(fn: IrFunction): boolean {
    reserve(this.replacements, this.builder.module)
    this.memory.begin(fn)
    this.hasLeftWork = false
    fn.body = this.visitNested(fn.body, undefined)
    return this.hasLeftWork || this.memory.hasNewConstantIndex
  }

  /** Simplifies into a block of its own. `changed` receives the slots that differ if control runs off its end. */
  private visitNested(block: Block, changed: Slot[] | undefined): Block {
    if (block.length === 0) return block
    const { builder, memory } = this
    const outer = builder.block
    const result: Block = []
    const visibleValues = builder.values.size
    const mark = memory.mark()
    builder.block = result
    this.region++
    const goesOn = this.visitBlock(block)
    this.region++
    memory.undo(mark, goesOn ? changed : undefined)
    builder.values.truncate(visibleValues)
    builder.block = outer
    return result
  }

  /** Simplifies into the current block, and gives whether control goes on after it. */
  private visitBlock(block: Block): boolean {
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      if (instruction.op < Op.If) this.visit(instruction)
      else if (!this.visitControl(instruction)) return false
    }
    return true
  }

  private visit(instruction: Instruction): void {
    const { builder, memory } = this
    const { op } = instruction
    const hadConstantIndex = op === Op.Access && instruction.operands[1].op === Op.Constant
    replaceOperands(instruction, this.replacements)
    builder.at = instruction.at
    let value = instruction
    switch (op) {
      case Op.Variable:
        memory.declare(instruction)
        break
      case Op.Access:
        value = memory.access(instruction, hadConstantIndex)
        break
      case Op.Load:
        value = memory.load(instruction)
        break
      case Op.Store:
        memory.store(instruction)
        break
      case Op.Call:
      case Op.Atomic:
        memory.escape(instruction)
        builder.block.push(instruction)
        break
      case Op.ImageSample:
      case Op.Derivative:
        value = builder.share(instruction, this.region)
        break
      default:
        if (isPure(op)) value = builder.adopt(instruction)
        else builder.block.push(instruction)
    }
    if (value !== instruction) this.replacements[instruction.id] = value
  }

  private visitControl(control: Instruction): boolean {
    replaceOperands(control, this.replacements)
    switch (control.op) {
      case Op.If:
        return this.visitIf(control)
      case Op.Loop:
        return this.visitLoop(control)
      case Op.Switch:
        return this.visitSwitch(control)
      default:
        if (control.op !== Op.BreakUnless || !isBool(control.operands[0], 1)) this.builder.block.push(control)
        return !isTerminator(control.op)
    }
  }

  private visitIf(branch: Instruction): boolean {
    const { blocks, operands } = branch
    if (operands[0].op === Op.Constant) return this.visitBlock(blocks[operands[0].data === 1 ? 0 : 1])
    if (operands[0].op === Op.Not) {
      operands[0] = operands[0].operands[0]
      blocks.reverse()
    }
    // Where one side leaves, the other can follow the branch, and what it stores is then known afterwards.
    const following = endsInTerminator(blocks[0]) ? 1 : endsInTerminator(blocks[1]) ? 0 : -1
    const rest = following < 0 ? undefined : blocks[following]
    if (following >= 0) blocks[following] = []

    const changed: Slot[] = []
    blocks[0] = this.visitNested(blocks[0], changed)
    blocks[1] = this.visitNested(blocks[1], changed)
    if (branch.data !== 'branch' && canSpeculate(blocks[0], blocks[1], this.memory)) this.flatten(branch)
    else {
      this.builder.block.push(branch)
      this.memory.forget(changed)
    }
    return rest === undefined || this.visitBlock(rest)
  }

  /** Runs both sides, and selects between what they store. */
  private flatten(branch: Instruction): void {
    const { builder, memory } = this
    const whenTrue = this.speculate(branch.blocks[0])
    const whenFalse = this.speculate(branch.blocks[1])
    builder.at = branch.at
    for (const variable of whenFalse.keys()) if (!whenTrue.has(variable)) whenTrue.set(variable, undefined)
    for (const [variable, first] of whenTrue) {
      const second = whenFalse.get(variable)
      const isSetByBoth = first !== undefined && second !== undefined
      const earlier = isSetByBoth || memory.isUndefined(variable) ? (first ?? second!) : memory.valueOf(variable)
      memory.assign(variable, builder.select(branch.operands[0], first ?? earlier, second ?? earlier))
    }
  }

  /** Emits all of a block but its stores, and gives the last value stored to each variable from outside it. */
  private speculate(block: Block): Map<Instruction, Instruction | undefined> {
    const stored = new Map<Instruction, Instruction | undefined>()
    for (const instruction of block) {
      if (instruction.op === Op.Store) {
        replaceOperands(instruction, this.replacements)
        stored.set(instruction.operands[0], instruction.operands[1])
      } else if (instruction.op !== Op.Variable) this.visit(instruction)
    }
    for (const instruction of block) if (instruction.op === Op.Variable) stored.delete(instruction)
    return stored
  }

  private visitLoop(loop: Instruction): boolean {
    const { blocks } = loop
    const [condition, body, continuing] = blocks
    if (alwaysBreaks(condition)) return this.visitBlock(condition.slice(0, -1))
    if (runsOnce(loop)) return this.visitBlock(body) && this.visitBlock(continuing.slice(0, -1))
    this.memory.forgetWritesOf(loop)
    for (let i = 0; i < blocks.length; i++) blocks[i] = this.visitNested(blocks[i], undefined)
    this.builder.block.push(loop)
    if (alwaysBreaks(blocks[0]) || runsOnce(loop)) this.hasLeftWork = true
    return true
  }

  private visitSwitch(control: Instruction): boolean {
    const selector = control.operands[0]
    const isDecided = selector.op === Op.Constant
    if (isDecided) {
      const { values, defaultIndex, hint } = control.data as SwitchCases
      const matching = values.findIndex((labels) => labels.includes(selector.data as Scalar))
      const taken = control.blocks[matching < 0 ? defaultIndex : matching] ?? []
      if (endsWith(taken, Op.Break)) taken.pop()
      if (!hasJump(taken, Op.Break)) return this.visitBlock(taken)
      control.data = { values: [[]], defaultIndex: 0, hint }
      control.blocks = [taken]
    }
    const { blocks } = control
    for (let i = 0; i < blocks.length; i++) {
      blocks[i] = this.visitNested(blocks[i], undefined)
      if (endsWith(blocks[i], Op.Break)) blocks[i].pop()
    }
    this.builder.block.push(control)
    this.memory.forgetWritesOf(control)
    if (isDecided && !hasJump(blocks[0], Op.Break)) this.hasLeftWork = true
    return true
  }
}

function isBool(value: Instruction, expected: 0 | 1): boolean {
  return value.op === Op.Constant && value.data === expected
}

function alwaysBreaks(block: Block): boolean {
  return endsWith(block, Op.BreakUnless) && isBool(block[block.length - 1].operands[0], 0)
}

/** As `do { … } while (false)` does. */
function runsOnce(loop: Instruction): boolean {
  const [condition, body, continuing] = loop.blocks
  return condition.length === 0 && alwaysBreaks(continuing) && !hasJump(body, Op.Break) && !hasJump(body, Op.Continue)
}
