/**
 * Stages often share one struct, so a fragment shader's input may name a system value that the target lacks, or has only
 * at a price, without ever reading it. Such a member becomes zero, which leaves the builtin unused.
 */
import { type Instruction, Space } from '../../ir/module.ts'
import { isPure, Op } from '../../ir/ops.ts'
import { walkModule } from '../../ir/rewrite.ts'
import type { Type } from '../../ir/types.ts'
import type { TextTarget } from './target.ts'

/** With `countsLocations`, the inputs that are no builtins have a price too. */
export function zeroUnreadInputs(
  { module }: TextTarget,
  isFree: (builtin: string) => boolean,
  countsLocations = false,
): void {
  const derived = new Set<Instruction>()
  for (const { pointer, binding } of module.globals) {
    if (pointer.space !== Space.Input) continue
    if (binding?.builtin === undefined ? countsLocations : !isFree(binding.builtin)) derived.add(pointer)
  }
  if (derived.size === 0) return

  const readMembers = new Map<Type, Set<number>>()
  walkModule(module, ({ op, operands, data }) => {
    if ((op !== Op.Extract && op !== Op.Access) || operands[0].type.kind !== 'struct') return
    const members = readMembers.get(operands[0].type) ?? new Set()
    readMembers.set(operands[0].type, members.add((op === Op.Extract ? data : operands[1].data) as number))
  })

  for (const instruction of module.entry.body) {
    const { op, type, operands } = instruction
    if (op === Op.Construct && type.kind === 'struct') {
      operands.forEach((part, i) => {
        if (derived.has(part) && !readMembers.get(type)?.has(i)) operands[i] = module.constants.splat(part.type, 0)
      })
    }
    if ((isPure(op) || op === Op.Load) && operands.some((operand) => derived.has(operand))) derived.add(instruction)
  }
}
