/**
 * Makes a module small without changing what it computes. Callees go first, so that each call can be weighed
 * against a copy of the finished function. A function with one caller is moved into it and optimised only there.
 */
import { type IrFunction, type Module, Space } from '../ir/module.ts'
import { partCount, type Type } from '../ir/types.ts'
import { buildCallGraph, type CallGraph, countCalls } from './call-graph.ts'
import { DeadCodeRemover } from './dead-code.ts'
import { Inliner } from './inline.ts'
import { Simplifier } from './simplify.ts'
import { localizeStatics, markUnwrittenStatics } from './statics.ts'

const MAX_ROUNDS = 3
const MAX_WALKS = 4
/** In SPIR-V: the function, its label, its return and its end. */
const FUNCTION_SIZE = 4
/** A variable to point to, with a store and a load around the call. */
const POINTER_ARGUMENT_SIZE = 3

/** The functions of `mustInline` are inlined whatever that costs, within the limits. Handles may still be values. */
export function optimize(module: Module, mustInline?: ReadonlySet<IrFunction>): void {
  for (let round = 0; round < MAX_ROUNDS; round++) if (!new Round(module, mustInline).run()) return
}

class Round {
  private readonly module: Module
  private readonly mustInline: ReadonlySet<IrFunction> | undefined
  private readonly graph: CallGraph
  private readonly inliner: Inliner
  private readonly simplifier: Simplifier
  private readonly deadCode: DeadCodeRemover

  constructor(module: Module, mustInline: ReadonlySet<IrFunction> | undefined) {
    this.module = module
    this.mustInline = mustInline
    this.graph = buildCallGraph(module)
    this.inliner = new Inliner(module, this.graph)
    this.simplifier = new Simplifier(module)
    this.deadCode = new DeadCodeRemover(module, this.graph)
  }

  /** Gives whether a function has lost all its callers but one, which another round would move it into. */
  run(): boolean {
    const { module, graph } = this
    markUnwrittenStatics(module)
    const calledOften: IrFunction[] = []
    for (const fn of module.functions) {
      const facts = graph.get(fn)!
      if (facts.callCount === 1) facts.isPending = true
      else this.finish(fn)
      if (facts.callCount > 1) calledOften.push(fn)
    }
    countCalls(module, graph)
    return calledOften.some((fn) => graph.get(fn)!.callCount === 1)
  }

  private finish(fn: IrFunction): void {
    const { module, deadCode } = this
    for (const callee of this.inliner.run(fn)) this.finish(callee)
    if (fn === module.entry) localizeStatics(module, this.inliner.called)
    let size = 0
    for (let walk = 0, hasMore = true; hasMore && walk < MAX_WALKS; walk++) {
      hasMore = this.simplifier.run(fn)
      size = deadCode.run(fn)
    }
    const facts = this.graph.get(fn)!
    if (facts.callCount < 2) return
    if (!fn.parameters.every((parameter) => deadCode.isLive(parameter))) {
      facts.keptParameters = fn.parameters.map((parameter) => deadCode.isLive(parameter))
      fn.parameters = fn.parameters.filter((parameter) => deadCode.isLive(parameter))
    }
    facts.isCopied = this.mustInline?.has(fn) === true || isSmallerInlined(fn, size, facts.callCount)
  }
}

function isSmallerInlined(fn: IrFunction, size: number, callCount: number): boolean {
  let callSize = 1 + passingSize(fn.returnType)
  for (const parameter of fn.parameters) {
    callSize += parameter.space === Space.None ? passingSize(parameter.type) : POINTER_ARGUMENT_SIZE
  }
  return size * callCount <= size + FUNCTION_SIZE + fn.parameters.length + callSize * callCount
}

/** A struct is put together on one side of a call and taken apart on the other. */
function passingSize(type: Type): number {
  return type.kind === 'struct' ? 1 + partCount(type) : 0
}
