/** The variables of resources, and the way from one to a single handle. */
import type { Instruction, Resource } from '../../ir/module.ts'
import { isConstant, Op } from '../../ir/ops.ts'
import { type BufferType, U32 } from '../../ir/types.ts'
import type { Capability } from './features.ts'
import { declareVariable } from './globals.ts'
import { decorateInline } from './inline.ts'
import { refuseWithVulkanMemoryModel } from './memory-access.ts'
import { Decoration, Opcode, StorageClass } from './numbers.generated.ts'
import { isRayStage } from './survey.ts'
import type { Writer } from './writer.ts'

export interface DeclaredResource {
  readonly variable: number
  readonly storage: StorageClass
  /** The type of one element. */
  readonly element: number
  /** For an image: its type, alone and with a sampler. The second is 0 until it is needed. */
  readonly image: number
  sampledImage: number
}

/** What indexing an array of each kind needs: with a uniform index, and with any. */
const INDEXING = {
  uniformBuffer: ['UniformBufferArrayDynamicIndexing', 'UniformBufferArrayNonUniformIndexing'],
  storageBuffer: ['StorageBufferArrayDynamicIndexing', 'StorageBufferArrayNonUniformIndexing'],
  sampledImage: ['SampledImageArrayDynamicIndexing', 'SampledImageArrayNonUniformIndexing'],
  storageImage: ['StorageImageArrayDynamicIndexing', 'StorageImageArrayNonUniformIndexing'],
  uniformTexels: ['UniformTexelBufferArrayDynamicIndexing', 'UniformTexelBufferArrayNonUniformIndexing'],
  storageTexels: ['StorageTexelBufferArrayDynamicIndexing', 'StorageTexelBufferArrayNonUniformIndexing'],
  inputAttachment: ['InputAttachmentArrayDynamicIndexing', 'InputAttachmentArrayNonUniformIndexing'],
} as const satisfies Record<string, readonly [Capability, Capability]>

function indexingKind({ type, bufferKind }: Resource): keyof typeof INDEXING | undefined {
  if (type.kind === 'buffer') return bufferKind === 'uniform' ? 'uniformBuffer' : 'storageBuffer'
  if (type.kind === 'sampler') return 'sampledImage'
  if (type.kind !== 'image') return undefined
  if (type.dimension === 'subpass') return 'inputAttachment'
  if (type.dimension === 'buffer') return type.isStorage ? 'storageTexels' : 'uniformTexels'
  return type.isStorage ? 'storageImage' : 'sampledImage'
}

/** Whether descriptors of different types share a binding, as in a descriptor heap. */
export function hasMutableDescriptors(resources: Iterable<Resource>): boolean {
  const kinds = new Map<string, string | undefined>()
  for (const resource of resources) {
    if (!resource.dimensions.includes(0)) continue
    const key = `${resource.point.set} ${resource.point.binding}`
    const kind = indexingKind(resource)
    if (kinds.has(key) && kinds.get(key) !== kind) return true
    kinds.set(key, kind)
  }
  return false
}

export function declaredResource(writer: Writer, resource: Resource): DeclaredResource {
  let declared = writer.resources.get(resource)
  if (declared === undefined) writer.resources.set(resource, (declared = declareResource(writer, resource)))
  return declared
}

function declareResource(writer: Writer, resource: Resource): DeclaredResource {
  const { types, features } = writer
  const { type, dimensions } = resource
  const storage = resourceStorage(resource, writer.minor)
  const image = type.kind === 'image' ? types.image(resource) : 0
  let element: number
  if (type.kind === 'image') element = type.isCombined ? types.sampledImage(image) : image
  else element = type.kind === 'buffer' ? blockType(writer, resource, storage) : types.id(type)

  let whole = element
  if (dimensions.length > 0) {
    const count = dimensions.reduce((product, length) => product * length)
    if (count > 0x7fffffff) writer.fail('limit-exceeded', `the array '${resource.name}' has too many elements`)
    if (count === 0) features.require('RuntimeDescriptorArray')
    whole = types.array(element, count)
  }
  if (type.kind === 'accelerationStructure' && !isRayStage(writer.module.stage)) features.require('RayQueryKHR')
  const variable = declareVariable(writer, resource.name, storage, whole)
  decorateResource(writer, variable, resource)
  decorateInline(writer, variable, resource.decorations)
  return { variable, storage, element, image, sampledImage: 0 }
}

function resourceStorage({ type, bufferKind }: Resource, minor: number): StorageClass {
  switch (bufferKind) {
    case 'uniform':
      return StorageClass.Uniform
    case 'storage':
      return minor >= 3 ? StorageClass.StorageBuffer : StorageClass.Uniform
    case 'pushConstant':
      return StorageClass.PushConstant
    case 'shaderRecord':
      return StorageClass.ShaderRecordBufferKHR
    default:
      return type.kind === 'rayQuery' ? StorageClass.Private : StorageClass.UniformConstant
  }
}

function blockType(writer: Writer, resource: Resource, storage: StorageClass): number {
  const { types, features, survey } = writer
  const { type, bufferKind } = resource
  const { block } = type as BufferType
  const isStorage = bufferKind === 'storage'
  const decoration = isStorage && storage === StorageClass.Uniform ? Decoration.BufferBlock : Decoration.Block
  const id = types.block(block, decoration, isStorage && !survey.written.has(resource))
  if (types.holds16Bits(block)) {
    if (bufferKind === 'pushConstant') features.require('StoragePushConstant16')
    else features.require(bufferKind === 'uniform' ? 'UniformAndStorageBuffer16BitAccess' : 'StorageBuffer16BitAccess')
  }
  return id
}

function decorateResource(writer: Writer, variable: number, resource: Resource): void {
  const { type, bufferKind, inputAttachmentIndex } = resource
  if (type.kind === 'rayQuery' || bufferKind === 'pushConstant' || bufferKind === 'shaderRecord') return
  writer.decorate(variable, Decoration.DescriptorSet, resource.point.set)
  writer.decorate(variable, Decoration.Binding, resource.point.binding)
  if (type.kind === 'image' && type.dimension === 'subpass') {
    writer.decorate(variable, Decoration.InputAttachmentIndex, inputAttachmentIndex ?? 0)
  }
  if (type.kind === 'image' && resource.isWritable && !writer.survey.written.has(resource)) {
    writer.decorate(variable, Decoration.NonWritable)
  }
  if (resource.isWritable && (resource.isCoherent || resource.isRasterizerOrdered)) {
    if (type.kind === 'image') refuseWithVulkanMemoryModel(writer, 'a coherent texture')
    if (!writer.survey.hasVulkanMemoryModel) writer.decorate(variable, Decoration.Coherent)
  }
}

function hasVaryingIndex(writer: Writer, handle: Instruction): boolean {
  return handle.operands.some((index) => {
    const { op } = writer.values.resolve(index)
    return !isConstant(op) && op !== Op.SpecConstant
  })
}

/** Vulkan wants the mark on the very pointer or handle that an access uses, so each step towards that gets it. */
export function markIfNonUniform(writer: Writer, id: number, handle: Instruction): boolean {
  if (!writer.module.hasNonUniformIndices || handle.type.kind === 'rayQuery') return false
  if (!hasVaryingIndex(writer, handle)) return false
  const kind = indexingKind(handle.data as Resource)
  writer.features.require('ShaderNonUniform')
  if (kind !== undefined) writer.features.require(INDEXING[kind][1])
  writer.decorate(id, Decoration.NonUniform)
  return true
}

/** The index into the one dimension that Vulkan allows, or `undefined` for a resource that is no array. */
export function flatIndex(writer: Writer, handle: Instruction): number | undefined {
  const { operands } = handle
  if (operands.length === 0) return undefined
  const resource = handle.data as Resource
  const kind = indexingKind(resource)
  if (kind !== undefined && hasVaryingIndex(writer, handle)) writer.features.require(INDEXING[kind][0])

  const indices = operands.map((index) => writer.values.resolve(index))
  if (indices.every((index) => index.op === Op.Constant)) {
    const sum = indices.reduce((outer, index, i) => outer * resource.dimensions[i] + (index.data as number), 0)
    return writer.constants.uint(sum >>> 0)
  }
  let flat = writer.id(indices[0])
  for (let i = 1; i < indices.length; i++) {
    const scaled = writer.temporary(Opcode.IMul, U32, flat, writer.constants.uint(resource.dimensions[i]))
    flat = writer.temporary(Opcode.IAdd, U32, scaled, writer.id(indices[i]))
  }
  return flat
}

/** A pointer to the one element that an `Op.Resource` stands for. */
export function handlePointer(writer: Writer, handle: Instruction): number {
  const { variable, storage, element } = declaredResource(writer, handle.data as Resource)
  const index = flatIndex(writer, handle)
  if (index === undefined) return variable
  const pointer = writer.newId()
  writer.code.emit(Opcode.AccessChain, writer.types.pointer(storage, element), pointer, variable, index)
  markIfNonUniform(writer, pointer, handle)
  return pointer
}

/** A ray query is used through its pointer; any other handle is loaded. */
export function writeHandle(writer: Writer, handle: Instruction): void {
  // Only inline SPIR-V names a whole buffer, and it takes the pointer.
  if (handle.type.kind === 'buffer') return
  const pointer = handlePointer(writer, handle)
  if (handle.type.kind === 'rayQuery') {
    writer.values.ids[handle.id] = pointer
    return
  }
  const { element } = declaredResource(writer, handle.data as Resource)
  writer.code.emit(Opcode.Load, element, writer.id(handle), pointer)
  markIfNonUniform(writer, writer.id(handle), handle)
}
