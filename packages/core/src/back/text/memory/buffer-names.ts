import type { Resource } from '../../../ir/module.ts'
import type { StructType } from '../../../ir/types.ts'

/** A cbuffer has one name for its type and its variable. */
export function bufferVariableName({ name }: Resource, block: StructType): string {
  const bare = name.replace('$', '')
  if (name !== block.name && bare === name) return name
  const lowered = bare.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (initials) => initials.toLowerCase())
  return lowered === bare ? `${bare}_data` : lowered
}
