/**
 * In HLSL a discarded pixel still helps its neighbours to take derivatives. `OpKill` and GLSL's `discard` end it,
 * which leaves theirs undefined, so they will only do for a shader that takes none afterwards.
 */
import type { Block, IrFunction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { SubgroupOperation } from '../ir/payloads.ts'

enum Does {
  Nothing = 0,
  Discard = 1,
  Derive = 2,
  DeriveAfterDiscard = 4,
}

export function derivesAfterDiscard(module: Module): boolean {
  const byFunction = new Map<IrFunction, Does>()
  for (const callee of module.functions) byFunction.set(callee, summarize(callee.body, byFunction))
  return (byFunction.get(module.entry)! & Does.DeriveAfterDiscard) !== 0
}

function inSequence(first: Does, second: Does): Does {
  return first | second | (first & Does.Discard && second & Does.Derive ? Does.DeriveAfterDiscard : Does.Nothing)
}

function summarize(block: Block, byFunction: Map<IrFunction, Does>): Does {
  let all = Does.Nothing
  for (const { op, data, blocks } of block) {
    let own = Does.Nothing
    if (op === Op.Discard) own = Does.Discard
    else if (op === Op.ImageSample || op === Op.ImageQueryLod || op === Op.Derivative) own = Does.Derive
    else if (op === Op.Subgroup && (data as SubgroupOperation).name.startsWith('quad')) own = Does.Derive
    else if (op === Op.Call) own = byFunction.get(data as IrFunction)!
    for (const inner of blocks) own |= summarize(inner, byFunction)
    all = inSequence(all, op === Op.Loop ? inSequence(own, own) : own)
  }
  return all
}
