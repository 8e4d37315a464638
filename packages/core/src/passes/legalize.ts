/**
 * Leaves every handle as an `Op.Resource` at its use, and every use of an input's other vertices or samples as an
 * operation on that input. Lowering already does so for resources that are named or passed directly, so most modules
 * need nothing here. In the rest, the functions concerned are inlined and their stores forwarded.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import { type Instruction, type IrFunction, type Module, type Resource, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { holdsHandles } from '../ir/types.ts'
import { removeDeadCode } from './dead-code.ts'
import { numberHandles } from './handle-numbers.ts'
import { inline } from './inline.ts'
import { traceInputs } from './input-tracing.ts'
import { localizePrivates } from './privates.ts'
import { simplify } from './simplify.ts'
import { forEachInstruction } from './walk.ts'

export function legalize(module: Module, reporter: Reporter): void {
  const { hasLooseHandles, tracesInputs, toInline } = survey(module)
  if (!hasLooseHandles && !tracesInputs) return
  const requireRoom = (): void => {
    if (module.bound <= LIMITS.instructions) return
    reporter.fail('limit-exceeded', `the shader needs more than ${LIMITS.instructions} instructions`, module.entry.at)
  }
  inline(module, { decide: (callee) => (toInline.has(callee) ? 'copy' : 'keep'), force: requireRoom })
  localizePrivates(module, ({ type }) => tracesInputs || holdsHandles(type))
  simplify(module, tracesInputs ? 'everything' : 'handles')
  removeDeadCode(module)
  if (tracesInputs) traceInputs(module, reporter)
  if (survey(module).hasLooseHandles) numberHandles(module, reporter, requireRoom)
}

function isLooseHandle({ op, type }: Instruction): boolean {
  return holdsHandles(type) && (op !== Op.Resource || type.kind === 'array')
}

function survey(module: Module): { hasLooseHandles: boolean; tracesInputs: boolean; toInline: Set<IrFunction> } {
  let hasLooseHandles = false
  let tracesInputs = false
  const toInline = new Set<IrFunction>()
  // What these need is known only in the entry point, so their callers are inlined too.
  const needingEntry = new Set<IrFunction>()
  for (const callee of module.functions) {
    forEachInstruction(callee.body, (instruction) => {
      const { op, operands } = instruction
      if (op === Op.AttributeAtVertex || op === Op.Interpolate) {
        tracesInputs = true
        needingEntry.add(callee)
      } else if (op === Op.Call && needingEntry.has(instruction.data as IrFunction)) {
        needingEntry.add(callee)
      } else if (operands.length > 0 && operands[0].space === Space.Private && holdsHandles(operands[0].type)) {
        hasLooseHandles = true
        needingEntry.add(callee)
      }
      hasLooseHandles ||= isLooseHandle(instruction)
    })
    const passesHandles = holdsHandles(callee.returnType) || callee.parameters.some(isLooseHandle)
    hasLooseHandles ||= passesHandles
    if (passesHandles || needingEntry.has(callee)) toInline.add(callee)
  }
  return { hasLooseHandles, tracesInputs, toInline }
}

/** Of a legal module, with their counters. */
export function usedResources(module: Module): Set<Resource> {
  const used = new Set<Resource>()
  const visit = ({ op, data, operands }: Instruction): void => {
    if (op === Op.Resource) used.add(data as Resource)
    else if (op === Op.Counter) used.add((operands[0].data as Resource).counter!)
  }
  if (module.resources.length > 0) for (const { body } of module.functions) forEachInstruction(body, visit)
  return used
}
