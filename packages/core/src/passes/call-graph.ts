import type { Block, IrFunction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'

/** What the optimiser knows of a function. */
export class FunctionFacts {
  /** The calls to it from functions that the entry point reaches. */
  callCount = 0
  /** How deeply its blocks nest. */
  depth = 0
  /** What each of its calls calls. */
  callees: IrFunction[] = []
  /** It has not been optimised, since its one caller is expected to take its body. */
  isPending = false
  /** Each caller takes a copy of its body. */
  isCopied = false
  /** It does more than return a value and write through its parameters. */
  hasEffects = true
  /** For each parameter that it once had, whether it still does. */
  keptParameters: boolean[] | undefined = undefined
}

export type CallGraph = Map<IrFunction, FunctionFacts>

export function buildCallGraph(module: Module): CallGraph {
  const graph: CallGraph = new Map()
  for (const fn of module.functions) {
    const facts = new FunctionFacts()
    if (module.functions.length > 1) facts.depth = findCalls(fn.body, facts.callees)
    graph.set(fn, facts)
  }
  countCalls(module, graph)
  return graph
}

/** Counts the calls to each function, and drops those that have none. */
export function countCalls(module: Module, graph: CallGraph): void {
  for (const facts of graph.values()) facts.callCount = 0
  const reached: IrFunction[] = []
  for (let i = module.functions.length - 1; i >= 0; i--) {
    const fn = module.functions[i]
    const facts = graph.get(fn)!
    if (facts.callCount === 0 && fn !== module.entry) continue
    reached.push(fn)
    for (const callee of facts.callees) graph.get(callee)!.callCount++
  }
  module.functions = reached.reverse()
}

/** Gives the depth of the block. */
function findCalls(block: Block, callees: IrFunction[]): number {
  let depth = 0
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    if (instruction.op < Op.Call) continue
    if (instruction.op === Op.Call) callees.push(instruction.data as IrFunction)
    else for (const inner of instruction.blocks) depth = Math.max(depth, 1 + findCalls(inner, callees))
  }
  return depth
}
