/** Memory that is reached by its device address. */
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { scalarOf, type StructType } from '../../ir/types.ts'
import { Decoration, Opcode, StorageClass } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

export function usePhysicalAddresses({ features }: Writer): void {
  features.require('PhysicalStorageBufferAddresses')
}

/** A pointer that is made from a number may alias any other, so `vk::aliased_pointer` has nothing to add. */
export function writeDereference(writer: Writer, pointer: Instruction): void {
  const { types, features } = writer
  const block = pointer.type as StructType
  usePhysicalAddresses(writer)
  const type = types.pointer(StorageClass.PhysicalStorageBuffer, types.block(block, Decoration.Block, false))
  if (types.holds16Bits(block)) features.require('StorageBuffer16BitAccess')
  writer.addressedBlocks.add(block)
  writer.code.emit(Opcode.ConvertUToPtr, type, writer.id(pointer), writer.id(pointer.operands[0]))
}

/** The largest power of two that the address is known to be a multiple of. */
export function alignmentOf(pointer: Instruction): number {
  const { type } = pointer
  const least = type.kind === 'inline' ? type.size & -type.size : scalarOf(type).bits / 8
  // The lowest bit of a sum is at least the lowest of any of its terms.
  let terms = 0
  let link = pointer
  for (; link.op === Op.Access; link = link.operands[0]) terms |= stepOf(link) ?? least
  terms |= (link.data as number) || least
  return Math.max(terms & -terms, least)
}

/** A number that the offset of a part is a multiple of. Undefined within a matrix or a vector. */
function stepOf({ operands: [whole, index] }: Instruction): number | undefined {
  const { type } = whole
  const position = index.op === Op.Constant ? (index.data as number) : 1
  if (type.kind === 'struct') return type.members[position].offset
  return type.kind === 'array' ? type.stride * position : undefined
}
