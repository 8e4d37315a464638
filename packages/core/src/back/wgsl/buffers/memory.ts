/** Declares the buffers, and rewrites each access to them, and to workgroup variables that have atomic parts. */
import type { WebgpuBinding } from '../../../api/reflection.ts'
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { rewriteModule, walkModule } from '../../../ir/rewrite.ts'
import { type ArrayType, scalarOf, type StructType, type Type, U32, vectorOf } from '../../../ir/types.ts'
import { rootOf } from '../../../ir/walk.ts'
import { isBufferAccess } from '../../../passes/guards/range-tests.ts'
import { bufferVariableName } from '../../text/memory/buffer-names.ts'
import { type BufferPlace, placeOf, UnwrappedBlock } from '../../text/memory/places.ts'
import { RawPlace } from '../../text/memory/raw-place.ts'
import { extentOf, type Shape } from '../../text/memory/shape.ts'
import { declareElements, elementIndex } from '../../text/resource-arrays.ts'
import { isWgslScalar, missingForResource } from '../support.ts'
import type { Target } from '../target.ts'
import { raiseAtomic } from './atomics.ts'
import { type AtomicPaths, Shapes } from './shapes.ts'

/** An array in a larger uniform buffer could have more elements than WGSL allows. */
const UNIFORM_SIZE_LIMIT = 2 ** 20

/** A buffer, or a workgroup variable. */
type Memory = Resource | Instruction

interface Usage {
  readonly used: Set<Memory>
  readonly written: Set<Memory>
  readonly atomics: Map<Memory, AtomicPaths>
  /** Buffers in which a scalar that WGSL lacks is reached. */
  readonly raw: Set<Memory>
  /** Buffers in which a 16-bit scalar is written. */
  readonly halfWritten: Set<Memory>
}

/** `texelBlocks` has the block that stands for each texel buffer, and each texture that has atomic operations. */
export function raiseMemory(target: Target, texelBlocks: Map<Resource, StructType>): void {
  const { module, builder } = target
  const usage = findUsage(target)
  const shapes = new Shapes(target)
  const roots = new Map<Memory, BufferPlace[]>()
  const places = new Map<Instruction, BufferPlace>()

  for (const { pointer } of module.globals.slice()) {
    if (!usage.atomics.has(pointer)) continue
    const shape = shapes.withAtomics(pointer.type, usage.atomics.get(pointer))
    const variable = module.addGlobal(pointer.name, shape.type, Space.Workgroup, pointer.at).pointer
    places.set(pointer, placeOf(target, pointer.type, shape, variable))
  }
  for (const owner of module.resources) {
    if (missingForResource(owner) !== undefined) continue
    for (const resource of owner.counter === undefined ? [owner] : [owner, owner.counter]) {
      const block = resource.type.kind === 'buffer' ? resource.type.block : texelBlocks.get(resource)
      if (block === undefined || resource.point.webgpu === undefined) continue
      const name = resource === owner ? bufferVariableName(resource, block) : `${owner.name}_counter`
      const elements = declareBuffer(target, shapes, usage, resource, block, name)
      if (elements.length > 0) roots.set(resource, elements)
    }
  }
  if (roots.size === 0 && places.size === 0) return

  rewriteModule(builder, (instruction) => {
    const { op, operands } = instruction
    if (op === Op.Contents || op === Op.Counter || op === Op.ArrayLength) {
      const block = roots.get(memoryOf(instruction))![elementIndex(operands[0])]
      if (op === Op.ArrayLength) return arrayLength(target, block)
      places.set(instruction, op === Op.Counter ? block.partAt(0) : block)
      return null
    }

    const place = operands.length > 0 ? places.get(operands[0]) : undefined
    if (place === undefined) return undefined
    if (op === Op.Load) return place.load()
    if (op === Op.Atomic) return raiseAtomic(target, instruction, place)
    if (op === Op.Store) place.store(operands[1])
    else places.set(instruction, place.part(operands[1]))
    return null
  })
}

function memoryOf(root: Instruction): Memory {
  if (root.op === Op.Global) return root
  const resource = root.operands[0].data as Resource
  return root.op === Op.Counter ? resource.counter! : resource
}

function findUsage(target: Target): Usage {
  const usage: Usage = {
    used: new Set(),
    written: new Set(),
    atomics: new Map(),
    raw: new Set(),
    halfWritten: new Set(),
  }
  function pathsAt(pointer: Instruction): AtomicPaths {
    if (pointer.op !== Op.Access) {
      const paths = childOf(usage.atomics, memoryOf(pointer))
      return pointer.op === Op.Counter ? childOf(paths, 0) : paths
    }
    const [base, index] = pointer.operands
    return base.type.kind === 'struct' ? childOf(pathsAt(base), index.data as number) : pathsAt(base)
  }

  walkModule(target.module, (instruction) => {
    const { op, operands, at } = instruction
    if (op === Op.Contents || op === Op.Counter || op === Op.ArrayLength) usage.used.add(memoryOf(instruction))
    if (isBufferAccess(instruction)) {
      const scalar = scalarOf(operands[0].type)
      if (!isWgslScalar(scalar)) usage.raw.add(memoryOf(rootOf(operands[0])))
      if (scalar.bits === 16 && op === Op.Store) usage.halfWritten.add(memoryOf(rootOf(operands[0])))
    }
    if (op !== Op.Atomic && op !== Op.Store) return
    const root = rootOf(operands[0])
    const { space } = root
    if (space === Space.Buffer) usage.written.add(memoryOf(root))
    if (space === Space.Buffer && target.module.stage === 'vertex') target.refuse('buffer writes in vertex shaders', at)
    if (op !== Op.Atomic) return
    if (space !== Space.Buffer && space !== Space.Workgroup) target.refuse('atomic operations on local variables', at)
    pathsAt(operands[0])
  })
  return usage
}

function childOf<Key>(parent: Map<Key, AtomicPaths>, key: Key): AtomicPaths {
  let child = parent.get(key)
  if (child === undefined) parent.set(key, (child = new Map()))
  return child
}

function runtimeArrayOf(block: StructType): ArrayType | undefined {
  const type = block.members.at(-1)?.type
  return type?.kind === 'array' && type.length === 0 ? type : undefined
}

/** Records the buffer's binding; if it is used, declares it and gives the place of each element's block. */
function declareBuffer(
  target: Target,
  shapes: Shapes,
  usage: Usage,
  resource: Resource,
  block: StructType,
  name: string,
): BufferPlace[] {
  const { group, binding } = resource.point.webgpu!
  const isUniform = resource.bufferKind === 'uniform' || resource.bufferKind === 'pushConstant'
  // A vertex shader must have it read-only, so a fragment shader that only reads it does too, and they can share it.
  const isWritable = resource.isWritable && (target.module.stage === 'compute' || usage.written.has(resource))
  const atomics = usage.atomics.get(resource)
  const natural = usage.raw.has(resource) ? undefined : shapes.ofBlock(block, isUniform, atomics)
  const hasAtomicWords = atomics !== undefined || usage.halfWritten.has(resource)
  const shape = natural ?? rawWords(target, shapes, block, isUniform, hasAtomicWords)

  const storageType = isWritable ? 'storage' : 'read-only-storage'
  const buffer: WebgpuBinding['buffer'] = { type: isUniform ? 'uniform' : storageType, minBindingSize: shape.size }
  target.describe(resource, { group, binding, buffer })
  if (!usage.used.has(resource)) return []

  if (isUniform && shape.size >= UNIFORM_SIZE_LIMIT)
    target.refuse('constant buffers of 1 MiB or more', resource.at, "use a 'StructuredBuffer'")

  const storageSpace = isWritable ? '<storage, read_write>' : '<storage, read>'
  const addressSpace = isUniform ? '<uniform>' : storageSpace
  const declare = (type: Type, stored: Shape): BufferPlace[] =>
    declareElements(resource, name, (elementName, index) => {
      const variable = { group, binding: binding + index, addressSpace, typeName: undefined, isWritable }
      return placeOf(target, type, stored, target.bind(elementName, stored.type, resource.at, variable))
    })

  if (natural === undefined) {
    const words = target.module.types.array(isUniform ? vectorOf(U32, 4) : U32, 0)
    return declare(words, shape).map((place) => new RawPlace(target, block, place))
  }
  const only = !isUniform && natural.kind === 'struct' && block.members.length === 1 ? natural.fields[0] : undefined
  if (only?.index !== 0) return declare(block, natural)
  return declare(block.members[0].type, only.shape).map((place) => new UnwrappedBlock(target, block, place))
}

function rawWords(target: Target, shapes: Shapes, block: StructType, isUniform: boolean, isAtomic: boolean): Shape {
  const size = isUniform ? 16 : 4
  const type = isUniform ? vectorOf(U32, 4) : U32
  const element: Shape = isAtomic ? shapes.atomic(U32) : { kind: 'direct', type, size, align: size }
  const count = Math.max(Math.ceil(extentOf(block) / size), 1)
  const array = target.module.types.array(element.type, runtimeArrayOf(block) === undefined ? count : 0)
  return { kind: 'array', type: array, size: count * size, align: size, element, isPadded: false }
}

function arrayLength(target: Target, block: BufferPlace): Instruction {
  const { builder } = target
  const { members } = block.type as StructType
  if (!(block instanceof RawPlace)) {
    return target.call(Op.ArrayLength, 'arrayLength', U32, [block.partAt(members.length - 1).pointer()])
  }
  const { constants } = builder
  const { offset, type } = members.at(-1)!
  const words = target.call(Op.ArrayLength, 'arrayLength', U32, [block.words.pointer()])
  const bytes = builder.binary(
    Op.Subtract,
    builder.binary(Op.Multiply, words, constants.uint(4)),
    constants.uint(offset),
  )
  return builder.binary(Op.Divide, bytes, constants.uint(Math.max((type as ArrayType).stride, 1)))
}
