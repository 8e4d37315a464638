/**
 * Removes what no effect depends on: values, variables, stores, calls, and whole branches and loops.
 * Everything is dead until an effect is found to need it, so values that only feed each other go too.
 */
import { type Block, type Instruction, type IrFunction, type Module, Space } from '../ir/module.ts'
import { hasEffect, Op } from '../ir/ops.ts'
import { type ById, reserve, rootOf } from './blocks.ts'
import type { CallGraph } from './call-graph.ts'

/** What a live instruction keeps alive besides its operands: the writes to a variable, or the jumps of a loop. */
class Dependents {
  readonly instructions: (Instruction | undefined)[] = []
  /** How many of them, from the first, are already live. */
  liveCount = 0
  /** The loops around a variable's declaration. */
  readonly loopDepth: number
  /** The stretch of code in which the last write stored the whole variable, if nothing has read it since. */
  unreadIn = -1

  constructor(loopDepth: number) {
    this.loopDepth = loopDepth
  }
}

/** In SPIR-V, the labels and branches of each. */
const IF_SIZE = 6
const LOOP_SIZE = 11

export class DeadCodeRemover {
  private readonly module: Module
  private readonly graph: CallGraph
  /** The `run` in which each instruction was last found live. */
  private readonly liveIn: ById<number> = []
  private readonly parents: ById<Instruction> = []
  private readonly dependents: ById<Dependents> = []
  /** For each load from a variable, how many of the writes to it may come first. */
  private readonly writesSeen: ById<number> = []
  private readonly worklist: Instruction[] = []
  private currentRun = 0
  private loopDepth = 0
  /** Differs between two places unless control that passes the first must reach the second. */
  private stretch = 0
  private hasEffects = false
  private callees: IrFunction[] = []

  constructor(module: Module, graph: CallGraph) {
    this.module = module
    this.graph = graph
  }

  /** Brings the function's facts up to date, and gives roughly how many instructions a writer makes of it. */
  run(fn: IrFunction): number {
    const { module } = this
    reserve(this.liveIn, module)
    reserve(this.parents, module)
    reserve(this.dependents, module)
    reserve(this.writesSeen, module)
    this.currentRun++
    this.hasEffects = false
    this.callees = []
    this.survey(fn.body, undefined, undefined, undefined)
    while (this.worklist.length > 0) this.markNeeds(this.worklist.pop()!)
    const size = this.sweep(fn.body)
    const facts = this.graph.get(fn)!
    facts.hasEffects = this.hasEffects
    facts.callees = this.callees
    return size
  }

  /** In the function that was last run. */
  isLive(instruction: Instruction): boolean {
    return this.liveIn[instruction.id] === this.currentRun
  }

  private survey(
    block: Block,
    parent: Instruction | undefined,
    loop: Dependents | undefined,
    breakable: Dependents | undefined,
  ): void {
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      const { op } = instruction
      this.parents[instruction.id] = parent
      if (op < Op.Variable) continue
      switch (op) {
        case Op.Variable:
          this.dependents[instruction.id] = new Dependents(this.loopDepth)
          break
        case Op.Load:
          this.surveyLoad(instruction)
          break
        case Op.Store:
          this.surveyStore(instruction)
          break
        case Op.Call:
        case Op.Atomic:
          this.surveyCall(instruction)
          break
        case Op.If:
        case Op.Loop:
        case Op.Switch:
          this.surveyControl(instruction, loop, breakable)
          break
        case Op.Break:
          breakable!.instructions.push(instruction)
          break
        case Op.BreakUnless:
        case Op.Continue:
          loop!.instructions.push(instruction)
          break
        case Op.Return:
          this.mark(instruction)
          break
        default:
          if (hasEffect(op)) this.markEffect(instruction)
      }
    }
  }

  private surveyControl(control: Instruction, loop: Dependents | undefined, breakable: Dependents | undefined): void {
    const jumps = control.op === Op.If ? undefined : new Dependents(0)
    const isLoop = control.op === Op.Loop
    this.dependents[control.id] = jumps
    if (isLoop) this.loopDepth++
    for (const inner of control.blocks) {
      this.stretch++
      this.survey(inner, control, isLoop ? jumps : loop, jumps ?? breakable)
    }
    this.stretch++
    if (isLoop) this.loopDepth--
  }

  private writesTo(pointer: Instruction): Dependents | undefined {
    return pointer.space === Space.Function ? this.dependents[rootOf(pointer).id] : undefined
  }

  private surveyLoad(load: Instruction): void {
    const writes = this.writesTo(load.operands[0])
    if (writes === undefined) return
    writes.unreadIn = -1
    if (writes.loopDepth === this.loopDepth) this.writesSeen[load.id] = writes.instructions.length
    else this.writesSeen[load.id] = undefined
  }

  private surveyStore(store: Instruction): void {
    const pointer = store.operands[0]
    const writes = this.writesTo(pointer)
    if (writes === undefined) {
      // A store through a parameter matters only if the caller reads the variable.
      if (pointer.space === Space.Function) this.mark(store)
      else this.markEffect(store)
      return
    }
    const isWhole = pointer.op === Op.Variable
    if (isWhole && writes.unreadIn === this.stretch) writes.instructions[writes.instructions.length - 1] = undefined
    writes.unreadIn = isWhole ? this.stretch : -1
    writes.instructions.push(store)
  }

  private surveyCall(call: Instruction): void {
    if (call.op === Op.Atomic || this.graph.get(call.data as IrFunction)!.hasEffects) this.markEffect(call)
    for (const operand of call.operands) {
      if (operand.space === Space.None) continue
      const writes = this.writesTo(operand)
      if (writes === undefined) this.mark(call)
      else {
        writes.unreadIn = -1
        writes.instructions.push(call)
      }
    }
  }

  private markEffect(instruction: Instruction): void {
    this.hasEffects = true
    this.mark(instruction)
  }

  private mark(instruction: Instruction): void {
    if (this.liveIn[instruction.id] === this.currentRun) return
    this.liveIn[instruction.id] = this.currentRun
    if (instruction.op > Op.Parameter) this.worklist.push(instruction)
  }

  private markNeeds(instruction: Instruction): void {
    const { op, operands } = instruction
    for (let i = 0; i < operands.length; i++) this.mark(operands[i])
    const parent = this.parents[instruction.id]
    if (parent !== undefined) this.mark(parent)
    if (op === Op.Load) this.markDependents(this.writesTo(operands[0]), this.writesSeen[instruction.id])
    else if (op === Op.Loop || op === Op.Switch) this.markDependents(this.dependents[instruction.id], undefined)
    else if (op === Op.Call || op === Op.Atomic) {
      for (const operand of operands) this.markDependents(this.writesTo(operand), undefined)
    }
  }

  /** Marks the first `count`, or all. */
  private markDependents(dependents: Dependents | undefined, count: number | undefined): void {
    if (dependents === undefined) return
    const end = count ?? dependents.instructions.length
    while (dependents.liveCount < end) {
      const instruction = dependents.instructions[dependents.liveCount++]
      if (instruction !== undefined) this.mark(instruction)
    }
  }

  private sweep(block: Block): number {
    let kept = 0
    let size = 0
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      if (this.liveIn[instruction.id] !== this.currentRun) continue
      block[kept++] = instruction
      size += sizeOf(instruction)
      if (instruction.op === Op.Call) this.callees.push(instruction.data as IrFunction)
      else if (instruction.op >= Op.If) for (const inner of instruction.blocks) size += this.sweep(inner)
    }
    if (kept < block.length) block.length = kept
    return size
  }
}

function sizeOf(instruction: Instruction): number {
  switch (instruction.op) {
    case Op.Contents:
    case Op.Return:
      return 0
    case Op.Load:
    case Op.Store:
      return instruction.operands[0].op === Op.Variable ? 0 : 1
    case Op.If:
      return IF_SIZE
    case Op.Loop:
      return LOOP_SIZE
    case Op.Switch:
      return 3 + 2 * instruction.blocks.length
    default:
      return 1
  }
}
