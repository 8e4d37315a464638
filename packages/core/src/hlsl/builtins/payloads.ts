/** The variables through which one shader hands a value to another. */
import type { Instruction, Space } from '../../ir/module.ts'
import type { EmitContext } from '../emit/context.ts'
import { holdsObjects, type Type } from '../types/types.ts'

export function isPayloadType(type: Type): boolean {
  if (type.kind === 'numeric') return !type.isLiteral
  return (type.kind === 'struct' || type.kind === 'array') && !holdsObjects(type)
}

/** Stores `value` in the global of its type in `space`, which all calls share, and gives the pointer. */
export function payloadGlobal(context: EmitContext, name: string, space: Space, value: Instruction): Instruction {
  const { module, builder } = context
  const known = module.globals.find(({ pointer }) => pointer.space === space && pointer.type === value.type)
  const { pointer } = known ?? module.addGlobal(name, value.type, space, builder.at)
  builder.store(pointer, value)
  return pointer
}
