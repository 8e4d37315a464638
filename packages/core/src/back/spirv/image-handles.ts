import type { Instruction, Resource } from '../../ir/module.ts'
import type { ImageAccess, ImageRole } from '../../ir/payloads.ts'
import type { ImageType } from '../../ir/types.ts'
import { Opcode } from './numbers.generated.ts'
import { declaredResource, markIfNonUniform } from './resources.ts'
import type { Writer } from './writer.ts'

const ABOVE_IDS = 1 << 22

export function operandFor(writer: Writer, access: Instruction, role: ImageRole): Instruction | undefined {
  const index = (access.data as ImageAccess).roles.indexOf(role)
  return index < 0 ? undefined : writer.values.resolve(access.operands[index])
}

/** The image without its sampler. */
export function bareImage(writer: Writer, handle: Instruction): number {
  if (!(handle.type as ImageType).isCombined) return writer.id(handle)
  const id = writer.newId()
  writer.code.emit(Opcode.Image, declaredResource(writer, handle.data as Resource).image, id, writer.id(handle))
  markIfNonUniform(writer, id, handle)
  return id
}

/** SPIR-V wants it made in the basic block that uses it. */
export function sampledImage(writer: Writer, access: Instruction): number {
  const [handle] = access.operands
  const sampler = operandFor(writer, access, 'sampler')
  if (sampler === undefined) return writer.id(handle)
  const key = writer.id(handle) * ABOVE_IDS + writer.id(sampler)
  let id = writer.sampledImages.get(key)
  if (id !== undefined) return id

  const declared = declaredResource(writer, handle.data as Resource)
  declared.sampledImage ||= writer.types.sampledImage(declared.image)
  id = writer.newId()
  writer.code.emit(Opcode.SampledImage, declared.sampledImage, id, bareImage(writer, handle), writer.id(sampler))
  if (!markIfNonUniform(writer, id, handle)) markIfNonUniform(writer, id, sampler)
  writer.sampledImages.set(key, id)
  return id
}
