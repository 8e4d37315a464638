/** Replaces calls by their callees' bodies, from the entry point down, and drops the functions that are left unused. */
import { type Block, type Instruction, type IrFunction, type Module } from '../ir/module.ts'
import { isControlFlow, isTerminator, Op, ownsBlocks } from '../ir/ops.ts'
import { copyBlock, replaceOperands, type Replacements } from '../ir/walk.ts'
import { emptyList, objectTable } from '../lists.ts'
import { unifyReturns } from './returns.ts'

export interface FunctionFacts {
  calls: number
  size: number
  returns: number
  depth: number
  hasCalls: boolean
  /** It has a loop, a switch, a discard or another end, which may not stand in a loop's condition or continuing block. */
  hasJumps: boolean
}

/** `move` takes the body itself, and is for a function with one call. */
export type Inlining = 'keep' | 'move' | 'copy'

export interface InliningPolicy {
  decide(callee: IrFunction, facts: FunctionFacts): Inlining
  /** Inline at any cost, calling this to check the size of the module. */
  readonly force: (() => void) | undefined
}

/** Keeps blocks well within the nesting that SPIR-V and JavaScript's stack allow. */
const DEEPEST_INLINING = 200

export function inline(module: Module, policy: InliningPolicy): void {
  if (module.functions.length > 1) new Inliner(module, policy).run()
}

class Inliner {
  private readonly module: Module
  private readonly policy: InliningPolicy
  private readonly facts = new Map<IrFunction, FunctionFacts>()
  private readonly kept = new Set<IrFunction>()
  /** For parameters and calls. */
  private readonly replacements: Replacements
  /** The latest copy of each instruction. */
  private readonly copies: Replacements

  constructor(module: Module, policy: InliningPolicy) {
    this.module = module
    this.policy = policy
    this.replacements = objectTable(module.bound)
    this.copies = objectTable(module.bound)
  }

  run(): void {
    const { module, kept } = this
    for (const callee of module.functions) {
      const facts: FunctionFacts = { calls: 0, size: 0, returns: 0, depth: 0, hasCalls: false, hasJumps: false }
      this.facts.set(callee, facts)
      this.survey(callee.body, facts, 0)
    }
    kept.add(module.entry)
    for (const caller of kept) {
      for (const { id } of caller.parameters) this.replacements[id] = undefined
      const body: Block = emptyList()
      this.expand(caller.body, caller.body.length, body, 0, false)
      caller.body = body
    }
    module.functions = module.functions.filter((callee) => kept.has(callee))
  }

  private survey(block: Block, facts: FunctionFacts, depth: number): void {
    facts.size += block.length
    if (depth > facts.depth) facts.depth = depth
    for (let i = 0; i < block.length; i++) {
      const { op, blocks, data } = block[i]
      if (!isControlFlow(op) && op !== Op.Call && op !== Op.Discard) continue
      if (op === Op.Return) {
        facts.returns++
      } else if (op === Op.Call) {
        const callee = this.facts.get(data as IrFunction)!
        callee.calls++
        facts.hasCalls = true
      } else if (op !== Op.If) {
        facts.hasJumps = true
      }
      for (let j = 0; j < blocks.length; j++) this.survey(blocks[j], facts, depth + 1)
    }
  }

  /** Moves the first `count` instructions of `source` to `target`. Gives whether they end it. */
  private expand(source: Block, count: number, target: Block, depth: number, isInLoopHead: boolean): boolean {
    for (let next = 0; next < count; next++) {
      next = this.moveStraight(source, next, count, target)
      if (next === count) break
      const instruction = source[next]
      if (instruction.op === Op.Call && this.inlineCall(instruction, target, depth, isInLoopHead)) {
        if (target.length > 0 && isTerminator(target[target.length - 1].op)) return true
        continue
      }
      target.push(instruction)
      const { op, blocks } = instruction
      for (let i = 0; i < blocks.length; i++) {
        const expanded: Block = emptyList()
        this.expand(blocks[i], blocks[i].length, expanded, depth + 1, isInLoopHead || (op === Op.Loop && i !== 1))
        blocks[i] = expanded
      }
    }
    return false
  }

  /** Gives the index of the next call or construct, which has its new operands but is not moved yet. */
  private moveStraight(source: Block, first: number, count: number, target: Block): number {
    for (let i = first; i < count; i++) {
      const instruction = source[i]
      replaceOperands(instruction, this.replacements)
      if (instruction.op === Op.Call || ownsBlocks(instruction.op)) return i
      target.push(instruction)
    }
    return count
  }

  private inlineCall(call: Instruction, target: Block, depth: number, isInLoopHead: boolean): boolean {
    const { module, policy, replacements } = this
    const callee = call.data as IrFunction
    const facts = this.facts.get(callee)!
    const isForced = policy.force !== undefined
    const inlining = policy.decide(callee, facts)
    const fits = depth + facts.depth < DEEPEST_INLINING && !(isInLoopHead && facts.hasJumps && !isForced)
    if (inlining === 'keep' || !fits || !unifyReturns(module, callee, facts.returns, isForced)) {
      this.kept.add(callee)
      return false
    }
    policy.force?.()
    const { parameters } = callee
    const body = inlining === 'copy' ? copyBlock(module, callee.body, this.copies) : callee.body
    const last = body.at(-1)
    const hasReturn = last?.op === Op.Return
    facts.returns = hasReturn ? 1 : 0
    for (let i = 0; i < parameters.length; i++) replacements[parameters[i].id] = call.operands[i]
    this.expand(body, hasReturn ? body.length - 1 : body.length, target, depth + 1, isInLoopHead)
    const result = hasReturn ? (last.operands[0] as Instruction | undefined) : undefined
    replacements[call.id] = result && (replacements[result.id] ?? result)
    return true
  }
}
