/** Values of any type in the words of a byte-address buffer. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { BOOL, type ScalarType, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { componentsOf, fromComponents, hasRows, irScalarOf } from '../../emit/values.ts'
import { componentOffset, type MemoryLayout } from '../../types/layout.ts'
import { type ArrayType, numericOf } from '../../types/types.ts'
import { componentsOfVector, like, withNumber } from '../emit.ts'

/** The bytes of a buffer from one address on. Offsets count bytes from there. */
export class RawBytes {
  private readonly context: EmitContext
  private readonly handle: Instruction
  private readonly address: Instruction
  private firstWord: Instruction | undefined = undefined

  constructor(context: EmitContext, handle: Instruction, address: Instruction) {
    this.context = context
    this.handle = handle
    this.address = address
  }

  /** A pointer. */
  word(offset: number): Instruction {
    const { builder, places } = this.context
    this.firstWord ??= withNumber(builder, Op.ShiftRight, this.address, 2)
    return places.bufferWord(this.handle, withNumber(builder, Op.Add, this.firstWord, offset >> 2))
  }

  load(layout: MemoryLayout, offset: number): Instruction {
    const { context } = this
    const { builder } = context
    const numeric = numericOf(layout.type)
    if (numeric === undefined) {
      const parts = partsOf(layout).map((part) => this.load(part.layout, offset + part.offset))
      return builder.construct(context.irType(layout.type), parts)
    }
    const scalar = irScalarOf(context, numeric)
    const scalars: Instruction[] = []
    for (let i = 0; i < numeric.size; i++) scalars.push(this.loadBits(scalar, offset + componentOffset(layout, i)))
    // One reinterpretation serves a whole vector of words.
    if (scalar.bits === 32 && !hasRows(numeric))
      return builder.bitcast(builder.vector(scalars), context.irType(numeric))
    const values = scalars.map((bits) =>
      scalar === BOOL ? builder.convert(bits, BOOL) : builder.bitcast(bits, scalar),
    )
    return fromComponents(context, numeric, values)
  }

  store(layout: MemoryLayout, offset: number, value: Instruction): void {
    const { context } = this
    const { builder } = context
    const numeric = numericOf(layout.type)
    if (numeric === undefined) {
      partsOf(layout).forEach((part, i) => this.store(part.layout, offset + part.offset, builder.extract(value, i)))
      return
    }
    const scalars =
      irScalarOf(context, numeric).bits === 32 && !hasRows(numeric)
        ? componentsOfVector(builder, builder.bitcast(value, vectorOf(U32, widthOf(value.type))))
        : componentsOf(context, value, numeric)
    scalars.forEach((scalar, i) => this.storeScalar(scalar, offset + componentOffset(layout, i)))
  }

  private loadBits(scalar: ScalarType, offset: number): Instruction {
    const { builder } = this.context
    if (scalar.bits === 16) {
      const [pointer, shift] = this.halfWord(offset)
      const word = builder.binary(Op.ShiftRight, builder.load(pointer), shift)
      return builder.extract(builder.bitcast(word, vectorOf(scalar, 2)), 0)
    }
    const low = builder.load(this.word(offset))
    return scalar.bits === 64 ? builder.vector([low, builder.load(this.word(offset + 4))]) : low
  }

  private storeScalar(value: Instruction, offset: number): void {
    const { builder } = this.context
    const scalar = value.type as ScalarType
    if (scalar.bits === 16) return this.storeHalfWord(value, offset)
    const words =
      scalar === BOOL ? builder.convert(value, U32) : builder.bitcast(value, vectorOf(U32, scalar.bits / 32))
    componentsOfVector(builder, words).forEach((word, i) => builder.store(this.word(offset + i * 4), word))
  }

  /** Atomic, since another thread may be storing the other half of the word. */
  private storeHalfWord(value: Instruction, offset: number): void {
    const { builder } = this.context
    // As a pair, a half needs no 16-bit integer, which WGSL lacks.
    const bits = builder.bitcast(builder.vector([value, like(builder, value, 0)]), U32)
    const [pointer, shift] = this.halfWord(offset)
    const others = builder.unary(Op.Not, builder.binary(Op.ShiftLeft, builder.constants.uint(0xffff), shift))
    builder.append(Op.Atomic, U32, [pointer, others], 'and')
    builder.append(Op.Atomic, U32, [pointer, builder.binary(Op.ShiftLeft, bits, shift)], 'or')
  }

  /** The pointer to the word that holds 16 bits, and their position in it. */
  private halfWord(offset: number): [Instruction, Instruction] {
    const { builder, places } = this.context
    const address = withNumber(builder, Op.Add, this.address, offset)
    const pointer = places.bufferWord(this.handle, withNumber(builder, Op.ShiftRight, address, 2))
    return [pointer, withNumber(builder, Op.ShiftLeft, withNumber(builder, Op.And, address, 2), 3)]
  }
}

function partsOf(layout: MemoryLayout): readonly { offset: number; layout: MemoryLayout }[] {
  const { element, stride, type } = layout
  if (type.kind === 'struct') return layout.members
  return Array.from({ length: (type as ArrayType).length }, (_, i) => ({ offset: i * stride, layout: element! }))
}
