/**
 * Finds which resource each handle is, by walking forward from the entry point.
 * A function is followed once for each combination of resources that reaches it.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import { type Block, type Instruction, type IrFunction, type Module, type Resource, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { SwitchCases } from '../ir/payloads.ts'
import { holdsHandles } from '../ir/types.ts'
import { rootOf } from './blocks.ts'
import { ANY_PART, assignedAt, join, keyOf, type Origin, partOf, withPart } from './origins.ts'
import { constantIndex } from './slots.ts'

/** What each variable that holds handles holds. */
type State = Map<Instruction, Origin>

/** A function, as called with one combination of resources. */
export interface Variant {
  readonly fn: IrFunction
  /** Of each value that holds handles. */
  readonly origins: Map<Instruction, Origin>
  /** For each call to a function that moves handles. */
  readonly callees: Map<Instruction, Variant>
  result: Origin
  exit: State | undefined
}

/** `movers` are the functions that move handles, with all their callers. */
export function traceHandles(module: Module, movers: ReadonlySet<IrFunction>, reporter: Reporter): Variant {
  const statics = module.globals.map((global) => global.pointer).filter((pointer) => holdsHandles(pointer.type))
  const trace: Trace = { movers, reporter, statics, variants: new Map(), resourceNumbers: new Map(), steps: 0 }
  return new FunctionFlow(trace, module.entry).follow([], new Map())
}

interface Trace {
  readonly movers: ReadonlySet<IrFunction>
  readonly reporter: Reporter
  readonly statics: Instruction[]
  readonly variants: Map<IrFunction, Map<string, Variant>>
  readonly resourceNumbers: Map<Resource, number>
  steps: number
}

/** Where jumps to one place meet. */
interface Target {
  state: State | undefined
}

class FunctionFlow {
  private readonly trace: Trace
  private readonly variant: Variant
  private state: State = new Map()
  /** Something else refers to `state`, so it is copied before it is changed. */
  private isShared = false
  private breaks: Target = { state: undefined }
  private continues: Target = { state: undefined }
  private readonly returns: Target = { state: undefined }

  constructor(trace: Trace, fn: IrFunction) {
    this.trace = trace
    this.variant = { fn, origins: new Map(), callees: new Map(), result: undefined, exit: undefined }
  }

  follow(inputs: Origin[], statics: State): Variant {
    const { variant } = this
    this.state = statics
    variant.fn.parameters.forEach((parameter, i) => {
      const table = parameter.space === Space.None ? variant.origins : this.state
      table.set(parameter, inputs[i])
    })
    if (this.followBlock(variant.fn.body)) this.jumpTo(this.returns)
    variant.exit = this.returns.state
    return variant
  }

  /** Gives whether control can run off the end. Code that is never reached is still followed, to be rewritten. */
  private followBlock(block: Block): boolean {
    this.trace.steps += block.length
    if (this.trace.steps > LIMITS.instructions) {
      const { name, at } = this.variant.fn
      this.trace.reporter.fail('limit-exceeded', `'${name}' is reached by too many combinations of resources`, at)
    }
    let goesOn = true
    for (const instruction of block) {
      if (instruction.op >= Op.If) goesOn = this.followControl(instruction) && goesOn
      else if (instruction.op === Op.Call) this.followCall(instruction)
      else if (instruction.op === Op.Store) this.followStore(instruction)
      else if (holdsHandles(instruction.type)) this.followValue(instruction)
    }
    return goesOn
  }

  private followValue(instruction: Instruction): void {
    if (instruction.op === Op.Variable) this.assign(instruction, undefined)
    else if (instruction.op !== Op.Access) this.variant.origins.set(instruction, this.originOf(instruction))
  }

  private originOf(instruction: Instruction): Origin {
    const { origins } = this.variant
    const { operands, data } = instruction
    switch (instruction.op) {
      case Op.Resource:
        return { resource: data as Resource, at: instruction.at }
      case Op.Load:
        return this.read(operands[0])
      case Op.Construct:
        return operands.map((part) => origins.get(part))
      case Op.Extract:
        return partOf(origins.get(operands[0]), data as number)
      case Op.ExtractDynamic:
        return partOf(origins.get(operands[0]), ANY_PART)
      case Op.Insert:
        return withPart(origins.get(operands[0]), instruction.type, data as number, () => origins.get(operands[1]))
      case Op.Select:
        return join(origins.get(operands[1]), origins.get(operands[2]))
      default:
        return undefined
    }
  }

  private read(pointer: Instruction): Origin {
    if (pointer.op !== Op.Access) return this.state.get(pointer)
    return partOf(this.read(pointer.operands[0]), constantIndex(pointer))
  }

  private followStore(store: Instruction): void {
    const [pointer, value] = store.operands
    if (holdsHandles(pointer.type)) this.write(pointer, assignedAt(this.variant.origins.get(value), store.at))
  }

  private write(pointer: Instruction, origin: Origin): void {
    let replace = (_: Origin): Origin => origin
    for (let step = pointer; step.op === Op.Access; step = step.operands[0]) {
      const { type } = step.operands[0]
      const index = constantIndex(step)
      const replacePart = replace
      replace = (whole) => withPart(whole, type, index, replacePart)
    }
    const root = rootOf(pointer)
    this.assign(root, replace(this.state.get(root)))
  }

  private assign(variable: Instruction, origin: Origin): void {
    if (this.state.get(variable) === origin) return
    if (this.isShared) this.state = new Map(this.state)
    this.isShared = false
    this.state.set(variable, origin)
  }

  private followCall(call: Instruction): void {
    const { trace } = this
    const fn = call.data as IrFunction
    if (!trace.movers.has(fn)) return
    const inputs = call.operands.map((operand) =>
      operand.space === Space.None ? this.variant.origins.get(operand) : this.read(operand),
    )
    const statics = trace.statics.map((pointer) => this.state.get(pointer))
    const key = keyOf(inputs.concat(statics), trace.resourceNumbers)
    let variants = trace.variants.get(fn)
    if (variants === undefined) trace.variants.set(fn, (variants = new Map<string, Variant>()))
    let callee = variants.get(key)
    if (callee === undefined) {
      const state: State = new Map(trace.statics.map((pointer, i) => [pointer, statics[i]]))
      callee = new FunctionFlow(trace, fn).follow(inputs, state)
      variants.set(key, callee)
    }
    this.variant.callees.set(call, callee)
    this.variant.origins.set(call, callee.result)
    const { exit } = callee
    if (exit === undefined) return
    for (const pointer of trace.statics) this.assign(pointer, exit.get(pointer))
    fn.parameters.forEach((parameter, i) => {
      if (parameter.space === Space.None || !holdsHandles(parameter.type)) return
      this.write(call.operands[i], assignedAt(exit.get(parameter), call.at))
    })
  }

  private followControl(control: Instruction): boolean {
    const { variant } = this
    switch (control.op) {
      case Op.If:
        return this.followAlternatives(control.blocks, { state: undefined })
      case Op.Switch:
        return this.followSwitch(control)
      case Op.Loop:
        return this.followLoop(control)
      case Op.BreakUnless:
        this.jumpTo(this.breaks)
        return true
      case Op.Break:
        this.jumpTo(this.breaks)
        return false
      case Op.Continue:
        this.jumpTo(this.continues)
        return false
      case Op.Return:
        variant.result = join(variant.result, assignedAt(variant.origins.get(control.operands[0]), control.at))
        this.jumpTo(this.returns)
        return false
      default:
        return false
    }
  }

  private followAlternatives(blocks: Block[], end: Target): boolean {
    const start = this.state
    for (const block of blocks) {
      this.resume(start)
      if (this.followBlock(block)) this.jumpTo(end)
    }
    this.resume(end.state ?? start)
    return end.state !== undefined
  }

  private followSwitch(control: Instruction): boolean {
    const outer = this.breaks
    this.breaks = { state: undefined }
    if ((control.data as SwitchCases).defaultIndex < 0) this.jumpTo(this.breaks)
    const goesOn = this.followAlternatives(control.blocks, this.breaks)
    this.breaks = outer
    return goesOn
  }

  private followLoop(loop: Instruction): boolean {
    const { breaks, continues } = this
    const [condition, body, continuing] = loop.blocks
    const start: Target = { state: this.state }
    for (let earlier: State | undefined; earlier !== start.state;) {
      earlier = start.state!
      this.breaks = { state: undefined }
      this.continues = { state: undefined }
      this.resume(earlier)
      this.followBlock(condition)
      if (this.followBlock(body)) this.jumpTo(this.continues)
      this.resume(this.continues.state ?? earlier)
      this.followBlock(continuing)
      this.jumpTo(start)
    }
    const end = this.breaks.state
    this.resume(end ?? start.state!)
    this.breaks = breaks
    this.continues = continues
    return end !== undefined
  }

  private resume(state: State): void {
    this.state = state
    this.isShared = true
  }

  private jumpTo(target: Target): void {
    this.isShared = true
    target.state = target.state === undefined ? this.state : joinStates(target.state, this.state)
  }
}

/** Gives `a` itself where it already covers `b`. */
function joinStates(a: State, b: State): State {
  if (a === b) return a
  let joined = a
  for (const [variable, origin] of b) {
    const merged = join(a.get(variable), origin)
    if (merged === a.get(variable)) continue
    if (joined === a) joined = new Map(a)
    joined.set(variable, merged)
  }
  return joined
}
