/** Makes a legal module smaller. It changes neither the interface nor any value. */
import type { IrFunction, Module } from '../ir/module.ts'
import { removeDeadCode } from './dead-code.ts'
import { type FunctionFacts, inline, type Inlining } from './inline.ts'
import { localizePrivates } from './privates.ts'
import { simplify } from './simplify.ts'

export function optimize(module: Module): void {
  inline(module, { decide: inlineWhereSmaller, force: undefined })
  localizePrivates(module, () => true)
  simplify(module, 'everything')
  removeDeadCode(module)
}

/** `OpFunction`, its label, its return and its end. */
const FUNCTION_OVERHEAD = 4
/** About what a call costs, with its arguments' copies and the folding that it stands in the way of. */
const CALL_COST = 3

function inlineWhereSmaller({ parameters }: IrFunction, { calls, size, hasCalls }: FunctionFacts): Inlining {
  if (calls === 1) return 'move'
  const asFunction = size + FUNCTION_OVERHEAD + parameters.length + calls * CALL_COST
  return !hasCalls && size * calls <= asFunction ? 'copy' : 'keep'
}
