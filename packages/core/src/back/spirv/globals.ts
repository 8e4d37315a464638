import { type Global, type Instruction, Space } from '../../ir/module.ts'
import { decorateInline } from './inline.ts'
import { Opcode, StorageClass } from './numbers.generated.ts'
import { decorateStageVariable } from './stage-variables.ts'
import type { Writer } from './writer.ts'

/** For the root of a pointer in any space but `Buffer`, where the resource decides. */
export function storageClassOf({ space, data }: Instruction): StorageClass {
  switch (space) {
    case Space.Device:
      return StorageClass.PhysicalStorageBuffer
    case Space.Numbered:
      return (data as Global).storageClass!
    case Space.Private:
      return StorageClass.Private
    case Space.Workgroup:
      return StorageClass.Workgroup
    case Space.Input:
      return StorageClass.Input
    case Space.Output:
      return StorageClass.Output
    case Space.TaskPayload:
      return StorageClass.TaskPayloadWorkgroupEXT
    case Space.RayPayload:
      return StorageClass.RayPayloadKHR
    case Space.IncomingRayPayload:
      return StorageClass.IncomingRayPayloadKHR
    case Space.HitAttribute:
      return StorageClass.HitAttributeKHR
    case Space.CallableData:
      return StorageClass.CallableDataKHR
    case Space.IncomingCallableData:
      return StorageClass.IncomingCallableDataKHR
    default:
      return StorageClass.Function
  }
}

export function declareVariable(
  writer: Writer,
  name: string,
  storage: StorageClass,
  pointee: number,
  initializer?: number,
): number {
  writer.checkLimit(++writer.globalCount, 'global variables and resources')
  const type = writer.types.pointer(storage, pointee)
  const id = writer.newId()
  writer.declarations.emit(Opcode.Variable, type, id, storage, initializer)
  writer.name(id, name)
  const isListed = writer.minor >= 4 || storage === StorageClass.Input || storage === StorageClass.Output
  if (isListed) writer.interfaceIds.push(id)
  return id
}

export function declareGlobal(writer: Writer, { pointer, initializer, binding, decorations }: Global): number {
  const { name, type } = pointer
  const usedAt = writer.at
  if (pointer.at >= 0) writer.at = pointer.at
  const initial = initializer === undefined ? undefined : writer.id(initializer)
  const id = declareVariable(writer, name, storageClassOf(pointer), writer.types.id(type), initial)
  if (binding !== undefined) decorateStageVariable(writer, id, pointer, binding)
  decorateInline(writer, id, decorations)
  writer.at = usedAt
  return id
}
