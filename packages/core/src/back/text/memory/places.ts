/** A place is where a value of the IR lives in memory that is declared with another type. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { type MatrixType, partCount, partType, type ScalarType, type Type, U32, VOID } from '../../../ir/types.ts'
import type { TextTarget } from '../target.ts'
import { type Shape, transposeOf } from './shape.ts'

export abstract class BufferPlace {
  protected readonly target: TextTarget
  /** Of the value. */
  readonly type: Type

  constructor(target: TextTarget, type: Type) {
    this.target = target
    this.type = type
  }

  abstract part(index: Instruction): BufferPlace

  /** What an atomic operation or `arrayLength` takes. */
  pointer(): Instruction {
    return this.target.refuse('atomic operations on this value', this.target.builder.at)
  }

  load(): Instruction {
    const parts = Array.from({ length: partCount(this.type) }, (_, i) => this.partAt(i).load())
    return this.target.builder.construct(this.type, parts)
  }

  store(value: Instruction): void {
    for (let i = 0; i < partCount(this.type); i++) this.partAt(i).store(this.target.builder.extract(value, i))
  }

  partAt(index: number): BufferPlace {
    return this.part(this.target.module.constants.uint(index))
  }

  protected typeOfPart(index: Instruction): Type {
    return partType(this.type, index.op === Op.Constant ? (index.data as number) : 0)
  }
}

export function placeOf(target: TextTarget, type: Type, shape: Shape, pointer: Instruction): BufferPlace {
  if (shape.kind !== 'transposed') return new ShapedPlace(target, type, shape, pointer)
  return new TransposedMatrix(target, type, placeOf(target, transposeOf(type as MatrixType), shape.rows, pointer))
}

/** The integer type that holds a scalar within an `atomic`. */
export function atomicScalar(type: Type): Type {
  return (type as ScalarType).class === 'int' ? type : U32
}

class ShapedPlace extends BufferPlace {
  private readonly shape: Shape
  private readonly address: Instruction

  constructor(target: TextTarget, type: Type, shape: Shape, address: Instruction) {
    super(target, type)
    this.shape = shape
    this.address = address
  }

  override pointer(): Instruction {
    return this.address
  }

  part(index: Instruction): BufferPlace {
    const { target, shape, address } = this
    const { builder } = target
    const { constants } = builder
    const type = this.typeOfPart(index)
    if (shape.kind === 'array') {
      const element = builder.access(address, index)
      return placeOf(target, type, shape.element, shape.isPadded ? builder.access(element, constants.uint(0)) : element)
    }
    if (shape.kind !== 'struct') return directPlace(target, builder.access(address, index))

    const field = shape.fields[index.data as number]
    if (field === undefined) return target.refuse('64-bit types or 16-bit integers', builder.at)
    const member = (offset: number): Instruction => builder.access(address, constants.uint(field.index + offset))
    if (field.shape.kind !== 'scattered') return placeOf(target, type, field.shape, member(0))
    const components = Array.from({ length: partCount(type) }, (_, i) => directPlace(target, member(i)))
    return new ScatteredVector(target, type, components)
  }

  override load(): Instruction {
    const { target, shape, address, type } = this
    if (shape.kind === 'direct') return target.builder.load(address)
    if (shape.kind !== 'atomic') return super.load()
    return target.builder.bitcast(target.call(Op.Load, 'atomicLoad', atomicScalar(type), [address]), type)
  }

  override store(value: Instruction): void {
    const { target, shape, address, type } = this
    if (shape.kind === 'direct') target.builder.store(address, value)
    else if (shape.kind !== 'atomic') super.store(value)
    else target.call(Op.Store, 'atomicStore', VOID, [address, target.builder.bitcast(value, atomicScalar(type))])
  }
}

function directPlace(target: TextTarget, pointer: Instruction): BufferPlace {
  return new ShapedPlace(target, pointer.type, { kind: 'direct', type: pointer.type, size: 0, align: 0 }, pointer)
}

/** A block whose one member is declared with no struct around it. */
export class UnwrappedBlock extends BufferPlace {
  private readonly member: BufferPlace

  constructor(target: TextTarget, type: Type, member: BufferPlace) {
    super(target, type)
    this.member = member
  }

  part(): BufferPlace {
    return this.member
  }
}

class ScatteredVector extends BufferPlace {
  private readonly components: BufferPlace[]

  constructor(target: TextTarget, type: Type, components: BufferPlace[]) {
    super(target, type)
    this.components = components
  }

  part(index: Instruction): BufferPlace {
    const known = index.op === Op.Constant ? this.components[index.data as number] : undefined
    return known ?? new ChosenComponent(this.target, this, index)
  }
}

/** Only in uniform buffers, so never stored to. */
class ChosenComponent extends BufferPlace {
  private readonly vector: BufferPlace
  private readonly index: Instruction

  constructor(target: TextTarget, vector: BufferPlace, index: Instruction) {
    super(target, partType(vector.type, 0))
    this.vector = vector
    this.index = index
  }

  part(): BufferPlace {
    return this
  }

  override load(): Instruction {
    return this.target.builder.append(Op.ExtractDynamic, this.type, [this.vector.load(), this.index])
  }
}

class TransposedMatrix extends BufferPlace {
  private readonly rows: BufferPlace

  constructor(target: TextTarget, type: Type, rows: BufferPlace) {
    super(target, type)
    this.rows = rows
  }

  part(index: Instruction): BufferPlace {
    return new TransposedColumn(this.target, this.typeOfPart(index), this.rows, index)
  }

  override load(): Instruction {
    return this.target.builder.emit(Op.Transpose, this.type, [this.rows.load()])
  }

  override store(value: Instruction): void {
    this.rows.store(this.target.builder.emit(Op.Transpose, this.rows.type, [value]))
  }
}

class TransposedColumn extends BufferPlace {
  private readonly rows: BufferPlace
  private readonly column: Instruction

  constructor(target: TextTarget, type: Type, rows: BufferPlace, column: Instruction) {
    super(target, type)
    this.rows = rows
    this.column = column
  }

  part(row: Instruction): BufferPlace {
    return this.rows.part(row).part(this.column)
  }
}
