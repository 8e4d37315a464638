/** Places within buffers. They convert between a type's layout there and its form as a value, leaf by leaf. */
import { zeroOf } from '../../../hlsl/emit/convert.ts'
import { Place } from '../../../hlsl/emit/place.ts'
import { componentsOf, fromComponents } from '../../../hlsl/emit/values.ts'
import { type MemoryLayout, vectorCount } from '../../../hlsl/types/layout.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import {
  type ArrayType,
  type Field,
  leafCount,
  numericOf,
  type ObjectType,
  type Type,
} from '../../../hlsl/types/types.ts'
import { type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { AtomicOperation } from '../../../ir/payloads.ts'
import { BOOL, type BufferType, U32, U64 } from '../../../ir/types.ts'
import { isStoredAsVectors } from '../ir-types.ts'
import type { Lowering } from '../lowering.ts'
import { emitAtomic, hasOnlyElement, ValuePlace } from './basic-places.ts'

/** A larger array is copied by a loop. */
const MOST_UNROLLED_LEAVES = 64

export function contentsPointer(context: Lowering, handle: Instruction): Instruction {
  return context.builder.pointer(Op.Contents, (handle.type as BufferType).block, [handle], Space.Buffer)
}

/** A pointer to an element of a buffer that is one array. */
export function arrayElementPointer(context: Lowering, handle: Instruction, index: Instruction): Instruction {
  const { builder } = context
  return builder.access(builder.access(contentsPointer(context, handle), builder.constants.int(0)), index)
}

function pointerAt(context: Lowering, address: Instruction, target: ObjectType): Instruction {
  const { builder, types } = context
  context.requireSpirv('a device address', builder.at)
  const { fault } = types.bufferLayout(target)
  if (fault !== undefined) context.reporter.fail('bad-layout', fault.message, fault.where)
  const block = builder.pointer(Op.Dereference, (types.handle(target) as BufferType).block, [address], Space.Device)
  block.data = target.count
  const first = builder.constants.int(0)
  return builder.access(builder.access(block, first), first)
}

abstract class StoredPlace extends Place {
  declare readonly context: Lowering
  protected readonly isWritable: boolean

  constructor(context: Lowering, type: Type, isWritable: boolean) {
    super(context, type)
    this.isWritable = isWritable
  }

  override get isImmutable(): boolean {
    return !this.isWritable
  }

  override get storesByPart(): boolean {
    return this.isWritable
  }

  override get memory(): Place['memory'] {
    return this.isWritable ? 'shared' : undefined
  }

  protected loadLeaf(pointer: Instruction): Instruction {
    const value = this.context.builder.load(pointer)
    return numericOf(this.type)?.class === 'bool' ? this.context.builder.convert(value, BOOL) : value
  }

  protected storeLeaf(pointer: Instruction, value: Instruction): void {
    const { builder } = this.context
    builder.store(pointer, numericOf(this.type)?.class === 'bool' ? builder.convert(value, U32) : value)
  }
}

/** A scalar, a vector or a matrix that the targets can load at once. */
class LeafPlace extends StoredPlace {
  private readonly pointer: Instruction

  constructor(context: Lowering, type: Type, isWritable: boolean, pointer: Instruction) {
    super(context, type, isWritable)
    this.pointer = pointer
  }

  load(): Instruction {
    return this.loadLeaf(this.pointer)
  }

  override address(): Instruction {
    return this.pointer
  }

  store(value: Instruction): void {
    this.storeLeaf(this.pointer, value)
  }

  override atomic(operation: AtomicOperation, value: Instruction, comparand?: Instruction): Instruction {
    return emitAtomic(this.context, this.pointer, operation, value, comparand)
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context, pointer } = this
    if (hasOnlyElement(this.type)) return new LeafPlace(context, type, this.isWritable, pointer)
    const part = context.builder.access(pointer, index)
    return new LeafPlace(context, type, this.isWritable, part)
  }
}

/** A matrix that is stored as an array of its rows or of its columns. */
class VectorsPlace extends StoredPlace {
  private readonly pointer: Instruction
  private readonly rowMajor: boolean

  constructor(context: Lowering, layout: MemoryLayout, isWritable: boolean, pointer: Instruction) {
    super(context, layout.type, isWritable)
    this.pointer = pointer
    this.rowMajor = layout.rowMajor
  }

  load(): Instruction {
    const { builder } = this.context
    const type = this.type as NumericType
    const vectors = this.vectorPointers().map((pointer) => this.loadLeaf(pointer))
    const scalars: Instruction[] = []
    for (let row = 0; row < type.rows; row++) {
      for (let column = 0; column < type.columns; column++) {
        scalars.push(this.rowMajor ? builder.extract(vectors[row], column) : builder.extract(vectors[column], row))
      }
    }
    return fromComponents(this.context, type, scalars)
  }

  store(value: Instruction): void {
    const type = this.type as NumericType
    const scalars = componentsOf(this.context, value, type)
    this.vectorPointers().forEach((pointer, vector) => {
      const own = scalars.filter((_, i) => (this.rowMajor ? Math.floor(i / type.columns) : i % type.columns) === vector)
      this.storeLeaf(pointer, this.context.builder.vector(own))
    })
  }

  private vectorPointers(): Instruction[] {
    const { builder } = this.context
    const length = vectorCount(this.type as NumericType, this.rowMajor)
    return Array.from({ length }, (_, i) => builder.access(this.pointer, builder.constants.int(i)))
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context, pointer, isWritable } = this
    if (this.rowMajor) return new LeafPlace(context, type, isWritable, context.builder.access(pointer, index))
    return new RowAcrossColumnsPlace(context, type, isWritable, pointer, index)
  }
}

class RowAcrossColumnsPlace extends StoredPlace {
  private readonly columns: Instruction
  private readonly row: Instruction

  constructor(context: Lowering, type: Type, isWritable: boolean, columns: Instruction, row: Instruction) {
    super(context, type, isWritable)
    this.columns = columns
    this.row = row
  }

  load(): Instruction {
    return this.context.builder.vector(this.componentPlaces().map((place) => place.load()))
  }

  store(value: Instruction): void {
    this.componentPlaces().forEach((place, i) => place.store(this.context.builder.extract(value, i)))
  }

  private componentPlaces(): Place[] {
    const { constants } = this.context.builder
    return Array.from({ length: (this.type as NumericType).size }, (_, i) => this.element(constants.int(i)))
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context } = this
    const column = context.builder.access(this.columns, index)
    const pointer = column.type.kind === 'scalar' ? column : context.builder.access(column, this.row)
    return new LeafPlace(context, type, this.isWritable, pointer)
  }
}

/** A struct or an array. A block's pointer is made anew at each use, so that every function can share its place. */
class AggregatePlace extends StoredPlace {
  private readonly layout: MemoryLayout
  private readonly source: Instruction | (() => Instruction)

  constructor(context: Lowering, layout: MemoryLayout, isWritable: boolean, source: AggregatePlace['source']) {
    super(context, layout.type, isWritable)
    this.layout = layout
    this.source = source
  }

  override get isGlobal(): boolean {
    return typeof this.source === 'function'
  }

  override address(): Instruction | undefined {
    return typeof this.source === 'function' ? undefined : this.source
  }

  load(): Instruction {
    const { context, type } = this
    const { builder } = context
    if (type.kind === 'struct') {
      const slots = type.slots.map((field) => this.slotPlace(field).load())
      return builder.construct(context.irType(type), slots)
    }
    const { length } = type as ArrayType
    if (leafCount(type) <= MOST_UNROLLED_LEAVES) {
      const elements = Array.from({ length }, (_, i) => this.element(builder.constants.int(i)).load())
      return builder.construct(context.irType(type), elements)
    }
    const copy = context.places.temporary(type)
    builder.countedLoop(length, (index) => copy.element(index).store(this.element(index).load()))
    return copy.load()
  }

  store(value: Instruction): void {
    const { context, type } = this
    const { builder } = context
    if (type.kind === 'struct') {
      for (const field of type.slots) this.slotPlace(field).store(builder.extract(value, field.slot))
      return
    }
    const { length } = type as ArrayType
    if (leafCount(type) <= MOST_UNROLLED_LEAVES) {
      for (let i = 0; i < length; i++) this.element(builder.constants.int(i)).store(builder.extract(value, i))
      return
    }
    const copy = context.places.temporary(type)
    copy.store(value)
    builder.countedLoop(length, (index) => this.element(index).store(copy.element(index).load()))
  }

  protected override slotPlace(field: Field): Place {
    const { context } = this
    const index = context.types.storedStruct(this.layout).indices[field.slot]
    return this.part(this.layout.members[field.slot].layout, context.builder.constants.int(index))
  }

  protected override elementPlace(index: Instruction): Place {
    return this.part(this.layout.element!, index)
  }

  private part(layout: MemoryLayout, index: Instruction): Place {
    const { context, source } = this
    if (layout.size === 0) return emptyPlace(context, layout)
    const pointer = context.builder.access(typeof source === 'function' ? source() : source, index)
    return storedPlace(context, layout, this.isWritable, pointer)
  }
}

function emptyPlace(context: Lowering, { type }: MemoryLayout): Place {
  return new ValuePlace(context, type, zeroOf(context, type))
}

function storedPlace(context: Lowering, layout: MemoryLayout, isWritable: boolean, pointer: Instruction): Place {
  if (layout.type.kind === 'spirv') return new LeafPlace(context, layout.type, isWritable, pointer)
  const numeric = numericOf(layout.type)
  if (numeric === undefined) return new AggregatePlace(context, layout, isWritable, pointer)
  if (isStoredAsVectors(layout, numeric)) return new VectorsPlace(context, layout, isWritable, pointer)
  return new LeafPlace(context, layout.type, isWritable, pointer)
}

/** The block of a constant buffer, whose handle `handleOf` emits. */
export function blockPlace(context: Lowering, layout: MemoryLayout, handleOf: () => Instruction): Place {
  return new AggregatePlace(context, layout, false, () => contentsPointer(context, handleOf()))
}

/** For what a pointer points to, `handle` is its address and `type` its `target`. */
export function elementPlace(context: Lowering, handle: Instruction, type: ObjectType, index: Instruction): Place {
  const layout = context.types.bufferLayout(type).element!
  if (layout.size === 0) return emptyPlace(context, layout)
  const pointer = handle.type === U64 ? pointerAt(context, handle, type) : arrayElementPointer(context, handle, index)
  const place = storedPlace(context, layout, type.traits.isWritable, pointer)
  place.bufferElement = { handle, type, index }
  return place
}
