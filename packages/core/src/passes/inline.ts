/** Replaces calls with the bodies of their functions, as the call graph's facts direct. */
import { LIMITS } from '../diagnostics/limits.ts'
import { Builder } from '../ir/builder.ts'
import { type Block, type Instruction, type IrFunction, type Module, NO_OPERANDS } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { VOID } from '../ir/types.ts'
import { type ById, copyBlock, endsWith, replaceOperands, reserve, someInstruction } from './blocks.ts'
import type { CallGraph, FunctionFacts } from './call-graph.ts'
import { hasJump, removeJumps, replaceJumps } from './jumps.ts'

/** Well within SPIR-V's limit of 1,023 nested constructs, and the stack of the passes that follow. */
const MAX_DEPTH = 400

export class Inliner {
  /** The functions that some call still calls. */
  readonly called = new Set<IrFunction>()
  private readonly module: Module
  private readonly graph: CallGraph
  private readonly builder: Builder
  private readonly replacements: ById<Instruction> = []
  private refused: IrFunction[] = []
  private depth = 0
  private deepest = 0
  /** Within a loop's condition or continuing block. */
  private isInLoopHeader = false

  constructor(module: Module, graph: CallGraph) {
    this.module = module
    this.graph = graph
    this.builder = new Builder(module)
  }

  /** Gives the pending functions that have to stay functions after all. */
  run(fn: IrFunction): IrFunction[] {
    const facts = this.graph.get(fn)!
    this.refused = []
    if (facts.callees.length === 0) return this.refused
    this.deepest = 0
    reserve(this.replacements, this.module)
    const body: Block = []
    this.expand(fn.body, body)
    fn.body = body
    facts.depth = this.deepest
    return this.refused
  }

  private expand(block: Block, result: Block): void {
    for (let i = 0; i < block.length; i++) {
      const instruction = block[i]
      replaceOperands(instruction, this.replacements)
      if (instruction.op === Op.Call) {
        this.expandCall(instruction, result)
        continue
      }
      result.push(instruction)
      if (instruction.op >= Op.If) this.expandBlocks(instruction)
    }
  }

  private expandBlocks(control: Instruction): void {
    const { blocks } = control
    const wasInLoopHeader = this.isInLoopHeader
    this.deepest = Math.max(this.deepest, ++this.depth)
    for (let i = 0; i < blocks.length; i++) {
      this.isInLoopHeader = wasInLoopHeader || (control.op === Op.Loop && i !== 1)
      const inner = blocks[i]
      this.expand(inner, (blocks[i] = []))
    }
    this.depth--
    this.isInLoopHeader = wasInLoopHeader
  }

  private expandCall(call: Instruction, result: Block): void {
    const callee = call.data as IrFunction
    const facts = this.graph.get(callee)!
    dropUnusedArguments(call, facts)
    const { isPending } = facts
    facts.isPending = false
    if (!(isPending || facts.isCopied) || !this.canInline(callee, facts)) {
      if (isPending) this.refused.push(callee)
      this.called.add(callee)
      result.push(call)
      return
    }
    const body = isPending ? this.takeBody(callee, call) : this.copyBody(callee, call)
    const returned = endsWith(body, Op.Return) ? body.pop() : undefined
    if (hasJump(body, Op.Return)) {
      if (returned !== undefined) body.push(returned)
      this.expandWithEarlyReturns(call, body, result)
      return
    }
    this.expand(body, result)
    if (call.type === VOID) return
    const value = returned?.operands[0] ?? this.undefinedValue(call, result)
    this.replacements[call.id] = this.replacements[value.id] ?? value
  }

  private canInline(callee: IrFunction, facts: FunctionFacts): boolean {
    if (this.depth > 0 && this.depth + facts.depth > MAX_DEPTH) return false
    if (facts.isCopied && this.module.bound > LIMITS.instructions) return false
    if (!this.isInLoopHeader) return true
    const last = callee.body.at(-1)
    return !someInstruction(callee.body, (instruction) =>
      instruction.op === Op.Return ? instruction !== last : instruction.op === Op.Discard || instruction.op > Op.If,
    )
  }

  private takeBody(callee: IrFunction, call: Instruction): Block {
    const { parameters } = callee
    for (let i = 0; i < parameters.length; i++) this.replacements[parameters[i].id] = call.operands[i]
    return callee.body
  }

  private copyBody(callee: IrFunction, call: Instruction): Block {
    const copies = new Map<Instruction, Instruction>()
    callee.parameters.forEach((parameter, i) => copies.set(parameter, call.operands[i]))
    const body = copyBlock(this.module, callee.body, copies)
    reserve(this.replacements, this.module)
    return body
  }

  private expandWithEarlyReturns(call: Instruction, body: Block, result: Block): void {
    const { builder } = this
    builder.at = call.at
    builder.block = result
    const variable = call.type === VOID ? undefined : builder.variable(call.type, 'result')
    if (variable !== undefined) {
      replaceJumps(builder, body, Op.Return, (old) => {
        builder.at = old.at
        builder.store(variable, old.operands[0])
        builder.append(Op.Return, VOID, NO_OPERANDS)
      })
    }
    this.expand(removeJumps(builder, body, Op.Return), result)
    builder.block = result
    if (variable !== undefined) this.replacements[call.id] = builder.load(variable)
  }

  /** For a function that never returns. */
  private undefinedValue(call: Instruction, result: Block): Instruction {
    this.builder.block = result
    return this.builder.load(this.builder.variable(call.type))
  }
}

function dropUnusedArguments(call: Instruction, facts: FunctionFacts): void {
  const kept = facts.keptParameters
  if (kept?.length === call.operands.length) call.operands = call.operands.filter((_, i) => kept[i])
}
