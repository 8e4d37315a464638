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

/** Gives the resources that the module then uses, with their counters. */
export function legalize(module: Module, reporter: Reporter): Set<Resource> {
  const { hasLooseHandles, tracesInputs, hasVariableOffsets, toInline, used } = new HandleSurvey(module)
  const forwardsAll = tracesInputs || hasVariableOffsets
  if (!hasLooseHandles && !forwardsAll) return used
  const requireRoom = (): void => {
    if (module.bound <= LIMITS.instructions) return
    reporter.fail('limit-exceeded', `the shader needs more than ${LIMITS.instructions} instructions`, module.entry.at)
  }
  inline(module, { decide: (callee) => (toInline.has(callee) ? 'copy' : 'keep'), force: requireRoom })
  localizePrivates(module, ({ type }) => forwardsAll || holdsHandles(type))
  simplify(module, tracesInputs ? 'everything' : 'handles')
  if (hasVariableOffsets) makeOffsetsConstant(module)
  removeDeadCode(module)
  if (tracesInputs) traceInputs(module, reporter)
  const forwarded = new HandleSurvey(module)
  if (!forwarded.hasLooseHandles) return forwarded.used
  numberHandles(module, reporter, requireRoom)
  return new HandleSurvey(module).used
}
