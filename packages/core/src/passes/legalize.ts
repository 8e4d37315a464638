/**
 * Leaves every handle as an `Op.Resource` at its use, every use of an input's other vertices or samples as an
 * operation on that input, and the texel offset of a sample as a constant where it can be one. Lowering already does so
 * for what is named or passed directly, so most modules need nothing here. In the rest, the functions concerned are
 * inlined and their stores forwarded.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Module, Resource } from '../ir/module.ts'
import { holdsHandles } from '../ir/types.ts'
import { removeDeadCode } from './dead-code.ts'
import { numberHandles } from './handle-numbers.ts'
import { HandleSurvey } from './handle-survey.ts'
import { inline } from './inline.ts'
import { traceInputs } from './input-tracing.ts'
import { localizePrivates } from './privates.ts'
import { simplify } from './simplify.ts'
import { makeOffsetsConstant } from './unroll/index.ts'
import { readsUnsetHandle, refuseAbsentInputs } from './unset-values.ts'

const SETTLING_ROUNDS = 3

/** Gives the resources that the module then uses, with their counters. */
export function legalize(module: Module, reporter: Reporter): Set<Resource> {
  const { hasLooseHandles, tracesInputs, hasVariableOffsets, toInline, used } = new HandleSurvey(module)
  const forwardsAll = tracesInputs || hasVariableOffsets
  const hasAbsentInputs = module.absentInputs.length > 0
  // Inline SPIR-V may need any operand to be a constant, and its pointers may not be stored or passed.
  const mustSettle = hasAbsentInputs || module.inline?.hasInstructions === true
  if (!hasLooseHandles && !forwardsAll && !mustSettle) return used
  const requireRoom = (): void => {
    if (module.bound <= LIMITS.instructions) return
    reporter.fail('limit-exceeded', `the shader needs more than ${LIMITS.instructions} instructions`, module.entry.at)
  }
  inline(module, { decide: (callee) => (toInline.has(callee) ? 'copy' : 'keep'), force: requireRoom })
  localizePrivates(module, ({ type }) => forwardsAll || holdsHandles(type))
  simplify(module, tracesInputs ? 'everything' : 'handles')
  if (hasVariableOffsets) makeOffsetsConstant(module)
  removeDeadCode(module)
  if (mustSettle || (hasLooseHandles && readsUnsetHandle(module))) settleConstants(module, requireRoom)
  if (hasAbsentInputs) refuseAbsentInputs(module, reporter)
  if (tracesInputs) traceInputs(module, reporter)
  const forwarded = new HandleSurvey(module)
  if (!forwarded.hasLooseHandles) return forwarded.used
  numberHandles(module, reporter, requireRoom)
  return new HandleSurvey(module).used
}

/** Does all that DXC does before it judges a shader, so that what only a branch that cannot be taken reads is gone. */
function settleConstants(module: Module, requireRoom: () => void): void {
  inline(module, { decide: () => 'copy', force: requireRoom })
  localizePrivates(module, () => true)
  // A branch that one round takes away may have stood between a store and its load.
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    simplify(module, 'everything')
    removeDeadCode(module)
  }
}
