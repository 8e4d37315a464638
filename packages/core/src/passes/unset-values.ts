/** Reads of what never gets a value: a resource that is not assigned, or an input that the stage does not have. */
import type { Reporter } from '../diagnostics/reporter.ts'
import type { Instruction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { holdsHandles } from '../ir/types.ts'
import { forEachInstruction, rootOf } from '../ir/walk.ts'

export function readsUnsetHandle({ functions }: Module): boolean {
  const unset = new Set<Instruction>()
  for (const { body } of functions) {
    forEachInstruction(body, (instruction) => {
      const { op, type, operands } = instruction
      if (op === Op.Variable && holdsHandles(type)) unset.add(instruction)
      else if (op === Op.Store) unset.delete(rootOf(operands[0]))
    })
  }
  return unset.size > 0
}

/** For a module that is one function, with no dead code. */
export function refuseAbsentInputs({ entry, absentInputs }: Module, reporter: Reporter): void {
  forEachInstruction(entry.body, ({ operands, at }) => {
    for (const operand of operands) {
      const input = operand.op === Op.Load ? operand.operands[0] : undefined
      if (input === undefined || !absentInputs.includes(input)) continue
      const message = `a pixel shader cannot read the point size '${input.name}'; pass it in a 'TEXCOORD' as well`
      reporter.fail('bad-semantic', message, at, [{ message: 'it is declared here', where: input.at }])
    }
  })
}
