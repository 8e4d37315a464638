import type { Instruction } from '../../ir/module.ts'
import type { AtomicOperation } from '../../ir/payloads.ts'
import type { NumericType } from '../types/numeric.ts'
import type { ArrayType, Field, ObjectType, Type } from '../types/types.ts'
import type { EmitContext } from './context.ts'

/**
 * The one model of what can be read and assigned: a variable, a part of a buffer, a texel, a swizzle. Its indices are
 * evaluated once, when it is made; `load` and `store` emit into whichever block is being built when they are called.
 *
 * A subclass needs only those two. Parts then work by loading the whole, changing it and storing it back; a subclass
 * that can reach a part directly overrides `slotPlace` and `elementPlace`.
 */
export abstract class Place {
  readonly context: EmitContext
  readonly type: Type
  /** What `field` or `element` made it from, so that a callee can be given the same path. */
  parent: Place | undefined = undefined
  step: Field | Instruction | undefined = undefined
  /** Likewise, for an element of a structured buffer. */
  bufferElement: { handle: Instruction; type: ObjectType; index: Instruction } | undefined = undefined

  constructor(context: EmitContext, type: Type) {
    this.context = context
    this.type = type
  }

  abstract load(): Instruction
  abstract store(value: Instruction): void

  /** It depends on no value of one function, so any function may use this same object. */
  get isGlobal(): boolean {
    return false
  }

  /** Nothing can change it while the shader runs. */
  get isImmutable(): boolean {
    return false
  }

  /** Its parts lie apart in memory that others may write, so a store must touch only the parts that it names. */
  get storesByPart(): boolean {
    return false
  }

  /** For a variable or a part of one: whether other threads can write it too. */
  get memory(): 'private' | 'shared' | undefined {
    return undefined
  }

  /** A pointer to it, where it is one piece of memory. */
  address(): Instruction | undefined {
    return undefined
  }

  field(field: Field): Place {
    const slot = this.slotPlace(field)
    return this.withPath(field.bits === undefined ? slot : this.context.places.bitField(slot, field), field)
  }

  /** An element of an array, a row of a matrix, or a component of a vector. The index is a 32-bit integer. */
  element(index: Instruction): Place {
    return this.withPath(this.elementPlace(index, elementTypeOf(this.type)), index)
  }

  /** Gives the old value; or undefined, where this memory has no atomic operations. */
  atomic(_operation: AtomicOperation, _value: Instruction, _comparand?: Instruction): Instruction | undefined {
    return undefined
  }

  /** The place of the member that holds `field`: for a bit-field, its whole word. */
  protected slotPlace(field: Field): Place {
    return this.context.places.slotOfWhole(this, field)
  }

  protected elementPlace(index: Instruction, type: Type): Place {
    return this.context.places.elementOfWhole(this, index, type)
  }

  private withPath(part: Place, step: Field | Instruction): Place {
    part.parent = this
    part.step = step
    return part
  }
}

export function elementTypeOf(type: Type): Type {
  if (type.kind !== 'numeric') return (type as ArrayType).element
  const numeric: NumericType = type
  return numeric.shape === 'matrix' ? numeric.vector(numeric.columns) : numeric.scalar
}
