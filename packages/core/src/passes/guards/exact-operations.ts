/** Direct3D's results, for the operations where the targets give others or none. The folder computes the same. */
import type { Builder } from '../../ir/builder.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { BOOL, F16, F32, scalarOf, type ScalarType, type Type, U32, widthOf, withScalar } from '../../ir/types.ts'
import type { Helper } from '../helper-functions.ts'

function nameOf(type: Type): string {
  const width = widthOf(type)
  return `${scalarOf(type).class}${width > 1 ? width : ''}`
}

/** By zero, both the quotient and the remainder have every bit set. */
export function unsignedDivision(op: Op, type: Type): Helper {
  return {
    name: `${op === Op.Divide ? 'divide' : 'remainder'}_${nameOf(type)}`,
    parameterNames: ['dividend', 'divisor'],
    emit(builder, [dividend, divisor]) {
      const { constants } = builder
      const result = builder.binary(op, dividend, builder.binary(Op.Max, divisor, constants.splat(type, 1)))
      const isByZero = builder.compare(Op.Equal, divisor, constants.splat(type, 0))
      return builder.select(isByZero, constants.splat(type, -1), result)
    },
  }
}

/** A float beyond the integer's range gives the nearest end of it, and a NaN gives 0. */
export function saturatingConversion(type: Type): Helper {
  const to = scalarOf(type)
  return {
    name: `to_${nameOf(type)}${to.bits === 32 ? '' : `_${to.bits}`}`,
    parameterNames: ['value'],
    emit: (builder, [value]) =>
      saturate(builder, scalarOf(value.type) === F16 ? builder.convert(value, F32) : value, to),
  }
}

function saturate(builder: Builder, value: Instruction, to: ScalarType): Instruction {
  const float = (number: number): Instruction => builder.constants.splat(value.type, number)
  const integer = (number: bigint): Instruction => builder.constants.splat(withScalar(value.type, to), number)
  const valueBits = to.class === 'int' ? to.bits - 1 : to.bits
  const end = 2 ** valueBits
  const lastStep = Math.max(end / 2 ** (scalarOf(value.type) === F32 ? 24 : 53), 1)
  const clamped = builder.emit(Op.Clamp, value.type, [
    value,
    float(to.class === 'int' ? -end : 0),
    float(end - lastStep),
  ])
  let result = named(builder, 'clamped', builder.convert(clamped, to))
  if (lastStep > 1) {
    const isBeyond = builder.compare(Op.GreaterEqual, value, float(end))
    result = named(builder, 'saturated', builder.select(isBeyond, integer((1n << BigInt(valueBits)) - 1n), result))
  }
  const isNan = named(builder, 'is_nan', builder.emit(Op.IsNan, withScalar(value.type, BOOL), [value]))
  return builder.select(isNan, integer(0n), result)
}

// The bits of floats.
const INFINITY = 0x7f800000
const SMALLEST_NORMAL_HALF = 0x38800000
const EXPONENT_DIFFERENCE = 0x38000000
// The bits of halves.
const LARGEST_HALF = 0x7bff
const HALF_INFINITY = 0x7c00
const HALF_NAN = 0x7e00

/** By the bits, since the targets' own packing may round either way, and may flush small halves to zero. */
export function halfBits(type: Type): Helper {
  return {
    name: `f32tof16${widthOf(type) > 1 ? `_${nameOf(type)}` : ''}`,
    parameterNames: ['value'],
    emit(builder, [value]) {
      const word = (number: number): Instruction => builder.constants.splat(type, number)
      const apply = (op: Op, left: Instruction, right: number): Instruction => builder.binary(op, left, word(right))
      const bits = named(builder, 'bits', builder.bitcast(value, type))
      const size = named(builder, 'magnitude', apply(Op.And, bits, 0x7fffffff))
      const isSize = (op: Op, limit: number): Instruction => builder.compare(op, size, word(limit))

      const rebiased = apply(Op.ShiftRight, apply(Op.Subtract, size, EXPONENT_DIFFERENCE), 13)
      const normal = named(builder, 'normal', apply(Op.Min, rebiased, LARGEST_HALF))
      const small = builder.bitcast(apply(Op.Min, size, SMALLEST_NORMAL_HALF), value.type)
      const steps = builder.binary(Op.Multiply, small, builder.constants.splat(value.type, 2 ** 24))
      const subnormal = named(builder, 'subnormal', builder.convert(steps, U32))
      const finite = named(builder, 'finite', builder.select(isSize(Op.Less, SMALLEST_NORMAL_HALF), subnormal, normal))
      const special = named(
        builder,
        'special',
        builder.select(isSize(Op.Equal, INFINITY), word(HALF_INFINITY), word(HALF_NAN)),
      )
      const half = builder.select(isSize(Op.Less, INFINITY), finite, special)
      return builder.binary(Op.Or, apply(Op.And, apply(Op.ShiftRight, bits, 16), 0x8000), half)
    },
  }
}

/** In text, a step that has a variable has a line of its own. The SPIR-V writer does away with the variable. */
export function named(builder: Builder, name: string, value: Instruction): Instruction {
  const variable = builder.variable(value.type, name)
  builder.store(variable, value)
  return builder.load(variable)
}
