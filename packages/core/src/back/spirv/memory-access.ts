/**
 * Loads and stores. The Vulkan memory model, which only inline SPIR-V asks for, has each say for itself what a variable's
 * storage class and decorations say otherwise.
 */
import { type Instruction, type Resource, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { rootOf } from '../../ir/walk.ts'
import { alignmentOf } from './addresses.ts'
import { MemoryAccess, Opcode, Scope } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

export function writeLoad(writer: Writer, load: Instruction): void {
  const [pointer] = load.operands
  writer.define(load, Opcode.Load, writer.id(pointer))
  addMemoryOperands(writer, pointer, MemoryAccess.MakePointerVisible)
}

export function writeStore(writer: Writer, { operands: [pointer, value] }: Instruction): void {
  writer.code.emit(Opcode.Store, writer.id(pointer), writer.id(value))
  addMemoryOperands(writer, pointer, MemoryAccess.MakePointerAvailable)
}

function addMemoryOperands(writer: Writer, pointer: Instruction, whenCoherent: MemoryAccess): void {
  const isAddressed = pointer.space === Space.Device
  if (!isAddressed && !writer.survey.hasVulkanMemoryModel) return
  const sharing = writer.survey.hasVulkanMemoryModel ? sharingOf(pointer) : 'none'
  let mask = isAddressed ? MemoryAccess.Aligned : 0
  if (sharing !== 'none') mask |= MemoryAccess.NonPrivatePointer
  if (sharing === 'coherent') mask |= whenCoherent
  if (mask !== 0) writer.code.add(mask)
  if (isAddressed) writer.code.add(alignmentOf(pointer))
  if (sharing === 'coherent') writer.code.add(writer.constants.uint(Scope.QueueFamily))
}

function sharingOf(pointer: Instruction): 'none' | 'shared' | 'coherent' {
  const root = rootOf(pointer)
  if (root.op !== Op.Contents) return root.space === Space.Workgroup || root.space === Space.Device ? 'shared' : 'none'
  const { isWritable, isCoherent, isRasterizerOrdered } = root.operands[0].data as Resource
  if (!isWritable) return 'none'
  return isCoherent || isRasterizerOrdered ? 'coherent' : 'shared'
}

/** The scope of all that runs on the device, which that model calls by another name. */
export function deviceScope({ survey }: Writer): Scope {
  return survey.hasVulkanMemoryModel ? Scope.QueueFamily : Scope.Device
}

/** For what other threads may change, where the model would need operands that are not written. */
export function refuseWithVulkanMemoryModel(writer: Writer, what: string): void {
  if (!writer.survey.hasVulkanMemoryModel) return
  writer.fail('unsupported', `${what} is not supported with the Vulkan memory model`)
}
