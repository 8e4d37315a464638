/** The places that are not within buffers: values, variables, and parts that are reached through their whole. */
import { readBits, writeBits } from '../../../hlsl/emit/bit-fields.ts'
import type { EmitContext } from '../../../hlsl/emit/context.ts'
import { convertValue } from '../../../hlsl/emit/convert.ts'
import { Place } from '../../../hlsl/emit/place.ts'
import type { Field, Type } from '../../../hlsl/types/types.ts'
import { type Instruction, Space } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import type { AtomicOperation } from '../../../ir/payloads.ts'
import { holdsHandles, partCount } from '../../../ir/types.ts'

/** Whether indexing it gives the same IR value, as for the one row of a `float1x3`. */
export function hasOnlyElement(type: Type): boolean {
  return type.kind === 'numeric' && (type.shape === 'matrix' ? type.rows : type.columns) === 1
}

/** A resource or a swizzle has no zero to give for a constant index that is out of range, so its last part stands in. */
export function inRange(context: EmitContext, index: Instruction, length: number): Instruction {
  const isOutside =
    index.op === Op.Constant && ((index.data as number) < 0 || (length > 0 && (index.data as number) >= length))
  return isOutside ? context.builder.constants.int(Math.max(length - 1, 0)) : index
}

export function emitAtomic(
  context: EmitContext,
  pointer: Instruction,
  operation: AtomicOperation,
  value: Instruction,
  comparand: Instruction | undefined,
): Instruction {
  const operands = comparand === undefined ? [pointer, value] : [pointer, value, comparand]
  return context.builder.append(Op.Atomic, pointer.type, operands, operation)
}

export class ValuePlace extends Place {
  readonly value: Instruction

  constructor(context: EmitContext, type: Type, value: Instruction) {
    super(context, type)
    this.value = value
  }

  override get isImmutable(): boolean {
    return true
  }

  load(): Instruction {
    return this.value
  }

  /** Only `(a = b) = c` stores to a plain value, and nothing can read the result, so the store is dropped. */
  store(): void {}

  protected override slotPlace(field: Field): Place {
    return new ValuePlace(this.context, field.type, this.context.builder.extract(this.value, field.slot))
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context, value } = this
    const { builder } = context
    if (hasOnlyElement(this.type)) return new ValuePlace(context, type, value)
    const isOfHandles = value.type.kind === 'array' && value.type.element.kind !== 'struct' && holdsHandles(value.type)
    if (index.op === Op.Constant || value.type.kind === 'vector' || isOfHandles) {
      return new ValuePlace(context, type, builder.emit(Op.ExtractDynamic, context.irType(type), [value, index]))
    }
    if (isConstant(value.op))
      return new PointerPlace(context, this.type, context.places.constantTable(value)).element(index)
    const copy = context.places.temporary(this.type)
    copy.store(value)
    return copy.element(index)
  }
}

/** A constant that an effect's pass gives a parameter. Functions that are passed it are made for that one value. */
export class SpecializingPlace extends ValuePlace {
  override get isGlobal(): boolean {
    return true
  }
}

export class PointerPlace extends Place {
  readonly pointer: Instruction

  constructor(context: EmitContext, type: Type, pointer: Instruction) {
    super(context, type)
    this.pointer = pointer
  }

  override get isGlobal(): boolean {
    return this.pointer.op === Op.Global
  }

  override address(): Instruction {
    return this.pointer
  }

  override get storesByPart(): boolean {
    const { space } = this.pointer
    return space === Space.Workgroup || space === Space.Output || space === Space.TaskPayload
  }

  override get memory(): Place['memory'] {
    const { space } = this.pointer
    if (space === Space.Workgroup) return 'shared'
    return space === Space.Function || space === Space.Private ? 'private' : undefined
  }

  load(): Instruction {
    return this.context.builder.load(this.pointer)
  }

  store(value: Instruction): void {
    this.context.builder.store(this.pointer, value)
  }

  override atomic(operation: AtomicOperation, value: Instruction, comparand?: Instruction): Instruction | undefined {
    const { context, pointer } = this
    return pointer.space === Space.Workgroup ? emitAtomic(context, pointer, operation, value, comparand) : undefined
  }

  protected override slotPlace(field: Field): Place {
    const { builder } = this.context
    return new PointerPlace(this.context, field.type, builder.access(this.pointer, builder.constants.int(field.slot)))
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context, pointer } = this
    if (hasOnlyElement(this.type)) return new PointerPlace(context, type, pointer)
    return new PointerPlace(context, type, context.builder.access(pointer, index))
  }
}

/** A part that is stored by loading its whole, changing that, and storing it back. */
export abstract class PartPlace extends Place {
  protected readonly whole: Place

  constructor(whole: Place, type: Type) {
    super(whole.context, type)
    this.whole = whole
  }

  override get isImmutable(): boolean {
    return this.whole.isImmutable
  }

  override get memory(): Place['memory'] {
    return this.whole.memory
  }

  load(): Instruction {
    return this.partOf(this.whole.load())
  }

  store(value: Instruction): void {
    this.whole.store(this.replaced(this.whole.load(), value))
  }

  protected abstract partOf(whole: Instruction): Instruction
  protected abstract replaced(whole: Instruction, part: Instruction): Instruction
}

export class BitFieldPlace extends PartPlace {
  private readonly bitField: Field

  constructor(word: Place, field: Field) {
    super(word, field.type)
    this.bitField = field
  }

  protected partOf(word: Instruction): Instruction {
    return readBits(this.context, word, this.bitField)
  }

  protected replaced(word: Instruction, part: Instruction): Instruction {
    return writeBits(this.context, word, this.bitField, part)
  }
}

export class SlotOfWholePlace extends PartPlace {
  private readonly slot: number

  constructor(whole: Place, field: Field) {
    super(whole, field.type)
    this.slot = field.slot
  }

  protected partOf(whole: Instruction): Instruction {
    return this.context.builder.extract(whole, this.slot)
  }

  protected replaced(whole: Instruction, part: Instruction): Instruction {
    return this.context.builder.insert(whole, this.slot, part)
  }
}

export class ElementOfWholePlace extends PartPlace {
  private readonly index: Instruction

  constructor(whole: Place, index: Instruction, type: Type) {
    super(whole, type)
    this.index = index
  }

  override atomic(operation: AtomicOperation, value: Instruction, comparand?: Instruction): Instruction | undefined {
    return hasOnlyElement(this.whole.type) ? this.whole.atomic(operation, value, comparand) : undefined
  }

  override store(value: Instruction): void {
    if (hasOnlyElement(this.whole.type)) this.whole.store(value)
    else super.store(value)
  }

  protected partOf(whole: Instruction): Instruction {
    return new ValuePlace(this.context, this.whole.type, whole).element(this.index).load()
  }

  protected replaced(whole: Instruction, part: Instruction): Instruction {
    const { context, index } = this
    const { builder } = context
    if (index.op === Op.Constant) {
      const position = index.data as number
      return position >= 0 && position < partCount(whole.type) ? builder.insert(whole, position, part) : whole
    }
    const copy = context.places.temporary(this.whole.type)
    copy.store(whole)
    copy.element(index).store(part)
    return copy.load()
  }
}

export class ConvertedPlace extends Place {
  private readonly source: Place

  constructor(source: Place, type: Type) {
    super(source.context, type)
    this.source = source
  }

  override get isImmutable(): boolean {
    return this.source.isImmutable
  }

  load(): Instruction {
    return convertValue(this.context, this.source.load(), this.source.type, this.type)
  }

  store(value: Instruction): void {
    this.source.store(convertValue(this.context, value, this.type, this.source.type))
  }
}
