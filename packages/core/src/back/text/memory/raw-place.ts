import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F16, scalarOf, type StructMember, type Type, U16, U32, vectorOf } from '../../../ir/types.ts'
import type { TextTarget } from '../target.ts'
import { BufferPlace } from './places.ts'

interface Term {
  readonly index: Instruction
  readonly stride: number
}

/** A byte address: a constant, plus each index times its stride. */
interface Address {
  readonly offset: number
  readonly terms: readonly Term[]
  /** The innermost one so far, which has the layout of matrices. */
  readonly member: StructMember | undefined
  /** Between the components of a column of a row-major matrix; else 0. */
  readonly componentStride: number
}

const BLOCK_START: Address = { offset: 0, terms: [], member: undefined, componentStride: 0 }

/** A value in a buffer that is declared as plain words: `vec4u`s in a uniform buffer, else `u32`s. */
export class RawPlace extends BufferPlace {
  readonly words: BufferPlace
  private readonly address: Address

  constructor(target: TextTarget, type: Type, words: BufferPlace, address = BLOCK_START) {
    super(target, type)
    this.words = words
    this.address = address
  }

  part(index: Instruction): BufferPlace {
    const { target, type, words, address } = this
    const partType = this.typeOfPart(index)
    if (type.kind === 'struct') {
      const member = type.members[index.data as number]
      return new RawPlace(target, partType, words, { ...address, offset: address.offset + member.offset, member })
    }
    let stride = type.kind === 'array' ? type.stride : address.componentStride || scalarOf(type).bits / 8
    let componentStride = 0
    if (type.kind === 'matrix') {
      const { rowMajor, matrixStride } = address.member!
      if (rowMajor) componentStride = matrixStride
      else stride = matrixStride
    }
    const moved =
      index.op === Op.Constant
        ? { offset: address.offset + (index.data as number) * stride }
        : { terms: [...address.terms, { index: target.builder.convert(index, U32), stride }] }
    return new RawPlace(target, partType, words, { ...address, ...moved, componentStride })
  }

  override pointer(): Instruction {
    return this.word().pointer()
  }

  override load(): Instruction {
    const { type, target } = this
    if (type.kind !== 'scalar') return this.loadWithinRow() ?? super.load()
    const { builder } = target
    const word = this.word().load()
    if (type.bits === 32) return builder.bitcast(word, type)
    if (type.bits === 64) return builder.bitcast(builder.vector([word, this.nextWord().load()]), type)
    if (type !== F16) return builder.convert(builder.binary(Op.ShiftRight, word, this.shiftInWord()), type)
    return builder.emit(Op.ExtractDynamic, type, [builder.bitcast(word, vectorOf(F16, 2)), this.indexWithin(4, 2)])
  }

  override store(value: Instruction): void {
    const { type, target } = this
    if (type.kind !== 'scalar') return super.store(value)
    const { builder } = target
    if (type.bits === 16) return this.storeHalfWord(value)
    const words = builder.bitcast(value, vectorOf(U32, type.bits / 32))
    this.word().store(builder.extract(words, 0))
    if (type.bits === 64) this.nextWord().store(builder.extract(words, 1))
  }

  /** Another thread may be writing the other half, so the words are atomic. */
  private storeHalfWord(value: Instruction): void {
    const { target } = this
    const { builder } = target
    const { constants } = builder
    const bits =
      value.type === F16
        ? builder.bitcast(builder.vector([value, constants.scalar(F16, 0)]), U32)
        : builder.convert(builder.convert(value, U16), U32)
    const shift = this.shiftInWord()
    const otherHalf = builder.unary(Op.Not, builder.binary(Op.ShiftLeft, constants.uint(0xffff), shift))
    const pointer = this.pointer()
    target.call(Op.Atomic, 'atomicAnd', U32, [pointer, otherHalf])
    target.call(Op.Atomic, 'atomicOr', U32, [pointer, builder.binary(Op.ShiftLeft, bits, shift)])
  }

  private shiftInWord(): Instruction {
    const { builder } = this.target
    return builder.binary(Op.Multiply, this.indexWithin(4, 2), builder.constants.uint(16))
  }

  private nextWord(): BufferPlace {
    return new RawPlace(this.target, U32, this.words, { ...this.address, offset: this.address.offset + 4 }).word()
  }

  /** A vector that lies within one `vec4u` needs only one load. */
  private loadWithinRow(): Instruction | undefined {
    const { type, address } = this
    if (type.kind !== 'vector' || type.element.bits !== 32 || address.componentStride !== 0) return undefined
    const first = (address.offset % 16) / 4
    if (!this.hasRows() || !this.stepsBy(16) || first + type.length > 4) return undefined
    const { builder } = this.target
    const components = Array.from({ length: type.length }, (_, i) => first + i)
    return builder.bitcast(builder.swizzle(this.words.part(this.indexOf(16)).load(), components), type)
  }

  private hasRows(): boolean {
    return this.words.type.kind !== 'array' || this.words.type.element !== U32
  }

  private word(): BufferPlace {
    if (!this.hasRows()) return this.words.part(this.indexOf(4))
    return this.words.part(this.indexOf(16)).part(this.indexWithin(16, 4))
  }

  private stepsBy(unit: number): boolean {
    return this.address.terms.every(({ stride }) => stride % unit === 0)
  }

  /** The address over `unit`, rounded down. */
  private indexOf(unit: number): Instruction {
    const { builder } = this.target
    const { constants } = builder
    if (!this.stepsBy(unit)) return builder.binary(Op.Divide, this.indexOf(1), constants.uint(unit))
    let sum = constants.uint(Math.floor(this.address.offset / unit))
    for (const { index, stride } of this.address.terms) {
      const term = stride === unit ? index : builder.binary(Op.Multiply, index, constants.uint(stride / unit))
      sum = sum === constants.uint(0) ? term : builder.binary(Op.Add, sum, term)
    }
    return sum
  }

  /** Which piece of its `unit` the address is in. */
  private indexWithin(unit: number, piece: number): Instruction {
    const { builder } = this.target
    const { constants } = builder
    if (this.stepsBy(unit)) return constants.uint(Math.floor((this.address.offset % unit) / piece))
    return builder.binary(Op.Remainder, this.indexOf(piece), constants.uint(unit / piece))
  }
}
