/** How the scalars that WGSL lacks are held: a 16-bit integer in 32 bits, and a 64-bit number as its two words. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F16, F32, I16, I32, scalarOf, type ScalarType, type Type, U32, vectorOf } from '../../../ir/types.ts'
import { named } from '../../../passes/guards/exact-operations.ts'
import type { Helper } from '../../../passes/helper-functions.ts'
import { isWgslScalar } from '../support.ts'

export const TWO_WORDS = vectorOf(U32, 2)

export function holderOf(scalar: ScalarType): Type {
  if (isWgslScalar(scalar)) return scalar
  if (scalar.bits === 64) return TWO_WORDS
  return scalar === I16 ? I32 : U32
}

function apply(builder: Builder, op: Op, value: Instruction, number: number): Instruction {
  return builder.binary(op, value, builder.constants.splat(value.type, number))
}

/** The low 16 bits, with their sign if the integer has one. */
export function wrapTo16Bits(builder: Builder, value: Instruction): Instruction {
  if (scalarOf(value.type) === U32) return apply(builder, Op.And, value, 0xffff)
  return apply(builder, Op.ShiftRight, apply(builder, Op.ShiftLeft, value, 16), 16)
}

/** The bits of held scalars of one type, as `uint`s. */
export function wordsOf(builder: Builder, values: Instruction[], scalar: ScalarType): Instruction[] {
  if (scalar.bits === 64) return values.flatMap((value) => [builder.extract(value, 0), builder.extract(value, 1)])
  if (scalar.bits === 32) return values.map((value) => builder.bitcast(value, U32))
  return Array.from({ length: Math.ceil(values.length / 2) }, (_, i) => {
    const pair = [values[2 * i], values[2 * i + 1] ?? builder.constants.splat(values[0].type, 0)]
    if (scalar === F16) return builder.bitcast(builder.vector(pair), U32)
    const [low, high] = pair.map((value) => builder.convert(value, U32))
    return builder.binary(Op.Or, wrapTo16Bits(builder, low), apply(builder, Op.ShiftLeft, high, 16))
  })
}

/** The held scalar that has this place among the words. */
export function scalarIn(builder: Builder, words: Instruction[], scalar: ScalarType, index: number): Instruction {
  if (scalar.bits === 64) return builder.vector(words.slice(2 * index, 2 * index + 2))
  if (scalar.bits === 32) return builder.bitcast(words[index], scalar)
  const word = words[index >> 1]
  if (scalar === F16) return builder.extract(builder.bitcast(word, vectorOf(F16, 2)), index % 2)
  const both = builder.bitcast(word, holderOf(scalar))
  return index % 2 === 0 ? wrapTo16Bits(builder, both) : apply(builder, Op.ShiftRight, both, 16)
}

// The exponents that these floats have as doubles.
const HALF_OF_SMALLEST_FLOAT = 873
const SMALLEST_NORMAL_FLOAT = 897
const PAST_LARGEST_FLOAT = 1151
const NOT_FINITE = 2047
/** A significand is put in 31 bits, of which a normal float keeps 24. */
const LEADING_ONE = 2 ** 30
const DROPPED_BITS = 7

/** To the nearest, and at a tie to the even one. */
export const DOUBLE_TO_FLOAT: Helper = {
  name: 'double_to_float',
  parameterNames: ['words'],
  emit(builder, [words]) {
    const word = (number: number): Instruction => builder.constants.uint(number)
    const by = (op: Op, value: Instruction, number: number): Instruction => apply(builder, op, value, number)
    const merge = (op: Op, ...terms: Instruction[]): Instruction => terms.reduce((a, b) => builder.binary(op, a, b))
    const [low, high] = [builder.extract(words, 0), builder.extract(words, 1)]
    const exponent = named(builder, 'exponent', by(Op.And, by(Op.ShiftRight, high, 20), NOT_FINITE))
    const exponentFrom = (least: number, most: number): Instruction =>
      builder.emit(Op.Clamp, U32, [exponent, word(least), word(most)])

    // The last bit tells whether any of those that did not fit was set.
    const fraction = merge(
      Op.Or,
      by(Op.ShiftLeft, by(Op.And, high, 0xfffff), 10),
      by(Op.ShiftRight, low, 22),
      by(Op.Min, by(Op.And, low, 0x3fffff), 1),
    )
    const significand = named(builder, 'significand', by(Op.Or, fraction, LEADING_ONE))
    const small = exponentFrom(HALF_OF_SMALLEST_FLOAT, SMALLEST_NORMAL_FLOAT)
    const shift = named(builder, 'shift', merge(Op.Subtract, word(SMALLEST_NORMAL_FLOAT + DROPPED_BITS), small))
    const belowHalf = by(Op.Subtract, merge(Op.ShiftLeft, word(1), by(Op.Subtract, shift, 1)), 1)
    const oddness = by(Op.And, merge(Op.ShiftRight, significand, shift), 1)
    const rounded = named(
      builder,
      'rounded',
      merge(Op.ShiftRight, merge(Op.Add, significand, belowHalf, oddness), shift),
    )

    // The leading one adds 1 to the exponent, and so does a carry from the rounding.
    const scale = by(Op.Subtract, exponentFrom(SMALLEST_NORMAL_FLOAT, PAST_LARGEST_FLOAT), SMALLEST_NORMAL_FLOAT)
    const size = named(builder, 'size', by(Op.Min, merge(Op.Add, by(Op.ShiftLeft, scale, 23), rounded), 0x7f800000))
    const isZero = builder.compare(Op.Less, exponent, word(HALF_OF_SMALLEST_FLOAT))
    const isNan = merge(
      Op.And,
      builder.compare(Op.Equal, exponent, word(NOT_FINITE)),
      builder.compare(Op.NotEqual, significand, word(LEADING_ONE)),
    )
    const bits = builder.select(isNan, word(0x7fc00000), builder.select(isZero, word(0), size))
    return builder.bitcast(merge(Op.Or, by(Op.And, high, 0x80000000), bits), F32)
  },
}
