/** Pointers, atomics and barriers. */
import { type Instruction, type Resource, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { AtomicOperation, Barrier } from '../../ir/payloads.ts'
import type { BufferType, ScalarType } from '../../ir/types.ts'
import { storageClassOf } from './globals.ts'
import { deviceScope } from './memory-access.ts'
import { MemorySemantics, Opcode, Scope, StorageClass } from './numbers.generated.ts'
import { declaredResource, flatIndex, handlePointer, markIfNonUniform } from './resources.ts'
import { hasWorkgroups } from './survey.ts'
import type { Writer } from './writer.ts'

/** For an `Access` or a `Counter`: one chain all the way from the variable. */
export function writeAccessChain(writer: Writer, pointer: Instruction): void {
  const { types, code } = writer
  let root = pointer
  let length = 0
  for (; root.op === Op.Access; root = root.operands[0]) length++
  if (length > 64) writer.checkLimit(length + 1, 'levels of indexing')
  const id = writer.id(pointer)
  const pointee = types.id(pointer.type)

  if (root.op === Op.Contents || root.op === Op.Counter) {
    const handle = root.operands[0]
    const resource = handle.data as Resource
    const { variable, storage } = declaredResource(writer, root.op === Op.Counter ? resource.counter! : resource)
    code.emit(Opcode.AccessChain, types.pointer(storage, pointee), id, variable, flatIndex(writer, handle))
    if (root.op === Op.Counter) code.add(writer.constants.uint(0))
    markIfNonUniform(writer, id, handle)
  } else {
    code.emit(Opcode.AccessChain, types.pointer(storageClassOf(root), pointee), id, writer.id(root))
  }
  addIndices(writer, pointer)
}

function addIndices(writer: Writer, pointer: Instruction): void {
  if (pointer.op !== Op.Access) return
  addIndices(writer, pointer.operands[0])
  const index = writer.values.resolve(pointer.operands[1])
  // A negative constant is invalid even in code that never runs, where one that is merely too high is not.
  const isNegative = index.op === Op.Constant && (index.data as number) < 0
  writer.code.add(isNegative ? writer.constants.uint(0x7fffffff) : writer.id(index))
}

export function writeArrayLength(writer: Writer, instruction: Instruction): void {
  const [handle] = instruction.operands
  const lastMember = (handle.type as BufferType).block.members.length - 1
  writer.define(instruction, Opcode.ArrayLength, handlePointer(writer, handle), lastMember)
}

/** Signed, then unsigned. */
const ATOMICS: Record<AtomicOperation, readonly [Opcode, Opcode]> = {
  add: [Opcode.AtomicIAdd, Opcode.AtomicIAdd],
  min: [Opcode.AtomicSMin, Opcode.AtomicUMin],
  max: [Opcode.AtomicSMax, Opcode.AtomicUMax],
  and: [Opcode.AtomicAnd, Opcode.AtomicAnd],
  or: [Opcode.AtomicOr, Opcode.AtomicOr],
  xor: [Opcode.AtomicXor, Opcode.AtomicXor],
  exchange: [Opcode.AtomicExchange, Opcode.AtomicExchange],
  compareExchange: [Opcode.AtomicCompareExchange, Opcode.AtomicCompareExchange],
}

export function writeAtomic(writer: Writer, instruction: Instruction): void {
  const [pointer] = instruction.operands
  const isShared = pointer.space === Space.Workgroup || pointer.space === Space.TaskPayload
  if (!isShared && pointer.space !== Space.Buffer && pointer.space !== Space.Device) {
    writer.fail('bad-argument', "an atomic operation needs a writable resource or a 'groupshared' variable")
  }
  writeAtomicOn(writer, instruction, writer.id(pointer), isShared ? Scope.Workgroup : deviceScope(writer), 1)
}

export function writeImageAtomic(writer: Writer, instruction: Instruction): void {
  const { types } = writer
  const [handle, coordinate] = instruction.operands
  const { name, format } = handle.data as Resource
  if (!/^R(32f|(32|64)u?i)$/.test(format)) {
    writer.fail('bad-argument', `an atomic operation needs texels of one 32-bit or 64-bit value, which '${name}' lacks`)
  }
  const image = handlePointer(writer, handle)
  const type = types.pointer(StorageClass.Image, types.id(instruction.type))
  const texel = writer.newId()
  writer.code.emit(Opcode.ImageTexelPointer, type, texel, image, writer.id(coordinate), writer.constants.uint(0))
  markIfNonUniform(writer, texel, handle)
  writeAtomicOn(writer, instruction, texel, deviceScope(writer), 2)
}

function writeAtomicOn(writer: Writer, atomic: Instruction, pointer: number, scope: Scope, firstValue: number): void {
  const operation = atomic.data as AtomicOperation
  const opcode = atomicOpcode(writer, operation, atomic.type as ScalarType)
  const relaxed = writer.constants.uint(MemorySemantics.Relaxed)
  writer.define(atomic, opcode, pointer, writer.constants.uint(scope), relaxed)
  if (operation === 'compareExchange') writer.code.add(relaxed)
  writer.addOperands(atomic.operands, firstValue)
}

function atomicOpcode(writer: Writer, operation: AtomicOperation, type: ScalarType): Opcode {
  if (type.bits === 16) writer.fail('unsupported', 'Vulkan has no atomic operations on 16-bit values')
  if (type.class !== 'float') {
    if (type.bits === 64) writer.features.require('Int64Atomics')
    return ATOMICS[operation][type.class === 'int' ? 0 : 1]
  }
  if (operation === 'exchange') return Opcode.AtomicExchange
  if (operation !== 'add') writer.fail('unsupported', 'this atomic operation needs an integer in Vulkan, not a float')
  writer.features.require(type.bits === 64 ? 'AtomicFloat64AddEXT' : 'AtomicFloat32AddEXT')
  return Opcode.AtomicFAddEXT
}

export function writeBarrier(writer: Writer, barrier: Barrier): void {
  const { constants, code } = writer
  const { stage } = writer.module
  let memory = 0
  let scope = Scope.Invocation
  if (barrier.workgroupMemory && hasWorkgroups(stage)) {
    memory |= MemorySemantics.AcquireRelease | MemorySemantics.WorkgroupMemory
    scope = Scope.Workgroup
  }
  if (barrier.deviceMemory) {
    memory |= MemorySemantics.AcquireRelease | MemorySemantics.UniformMemory | MemorySemantics.ImageMemory
    scope = deviceScope(writer)
  }
  if (memory !== 0 && writer.survey.hasVulkanMemoryModel)
    memory |= MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible
  if (barrier.synchronizes && (hasWorkgroups(stage) || stage === 'hull')) {
    code.emit(Opcode.ControlBarrier, constants.uint(Scope.Workgroup), constants.uint(scope), constants.uint(memory))
  } else if (memory !== 0) {
    code.emit(Opcode.MemoryBarrier, constants.uint(scope), constants.uint(memory))
  }
}
