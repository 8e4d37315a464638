import type { Instruction, Module, Resource } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { forEachInstruction } from './blocks.ts'

/** The resources that a legalised module's code uses, and the counters. A buffer is used where its counter is. */
export function usedResources(module: Module): Set<Resource> {
  const used = new Set<Resource>()
  const note = ({ op, operands }: Instruction): void => {
    for (let i = 0; i < operands.length; i++) {
      if (operands[i].op !== Op.Resource) continue
      const resource = operands[i].data as Resource
      used.add(resource)
      if (op === Op.Counter && resource.counter !== undefined) used.add(resource.counter)
    }
  }
  for (const fn of module.functions) forEachInstruction(fn.body, note)
  return used
}
