import { Op } from '../../../ir/ops.ts'
import { plainMember, type StructType } from '../../../ir/types.ts'
import { commonSource } from '../../text/whole-values.ts'
import type { Target } from '../target.ts'

/** Where the entry point returns the members of one struct, in order, that struct becomes its result type. */
export function returnSourceStruct(target: Target): void {
  const { entry, types } = target.module
  const result = entry.returnType
  const last = entry.body.at(-1)
  const parts = last?.op === Op.Return && last.operands[0]?.op === Op.Construct ? last.operands[0].operands : []
  const source = result.kind === 'struct' && parts.length > 0 ? commonSource(parts) : undefined
  if (source?.type.kind !== 'struct' || source.type.members.length !== parts.length) return
  if (target.sharedStructs.has(source.type)) return

  const members = source.type.members.map(({ name, type }) => plainMember(name, type))
  members.forEach((member, i) =>
    target.attributes.set(member, target.attributes.get((result as StructType).members[i])!),
  )
  const declared = types.struct(source.type.name, members)
  target.sharedStructs.set(source.type, declared).set(result, declared)
  last!.operands[0] = source
}
