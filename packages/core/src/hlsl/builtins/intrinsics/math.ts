/** Arithmetic that works on each component alone. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import { BOOL, I32, scalarOf, widthOf, withScalar } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { hasRows, mapRows } from '../../emit/values.ts'
import type { NumericType } from '../../types/numeric.ts'
import type { BuiltinCall } from '../builtin.ts'
import { FLOATS, NUMBERS, SHORT_FLOATS } from '../domains.ts'
import { clampBetween, compareWith, like, withNumber } from '../emit.ts'
import { byRow, type Form, type Operation, pure, type Table } from '../rows.ts'

export function mathIntrinsics(): Table {
  return {
    abs: pure('T(T)', NUMBERS, byRow(absolute)),
    sign: pure('int*(T)', NUMBERS, byRow(sign)),
    min: pure('T(T, T)', NUMBERS, byRow(Op.Min)),
    max: pure('T(T, T)', NUMBERS, byRow(Op.Max)),
    clamp: pure('T(T, T, T)', NUMBERS, byRow(clamp)),
    mad: pure('T(T, T, T)', NUMBERS, byRow(multiplyAdd)),

    floor: ofFloat(Op.Floor),
    ceil: ofFloat(Op.Ceil),
    trunc: ofFloat(Op.Trunc),
    round: ofFloat(Op.RoundEven),
    frac: ofFloat(Op.Fract),
    sqrt: ofFloat(Op.Sqrt),
    rsqrt: ofFloat(Op.InverseSqrt),
    rcp: ofFloat((builder, [x]) => builder.binary(Op.Divide, like(builder, x, 1), x)),
    saturate: ofFloat((builder, operands) => clampBetween(builder, operands[0], 0, 1)),
    fmod: pure('T(T, T)', FLOATS, byRow(Op.Remainder)),
    step: pure('T(T, T)', FLOATS, byRow(Op.Step)),
    fma: pure('T(T, T, T)', FLOATS, byRow(Op.Fma)),
    lerp: pure('T(T, T, T)', FLOATS, byRow(interpolate)),
    smoothstep: pure('T(T, T, T)', FLOATS, byRow(smoothStep)),

    radians: ofShortFloat(Op.Radians),
    degrees: ofShortFloat(Op.Degrees),
    sin: ofShortFloat(Op.Sin),
    cos: ofShortFloat(Op.Cos),
    tan: ofShortFloat(Op.Tan),
    asin: ofShortFloat(Op.Asin),
    acos: ofShortFloat(Op.Acos),
    atan: ofShortFloat(Op.Atan),
    sinh: ofShortFloat(Op.Sinh),
    cosh: ofShortFloat(Op.Cosh),
    tanh: ofShortFloat(Op.Tanh),
    exp: ofShortFloat(Op.Exp),
    exp2: ofShortFloat(Op.Exp2),
    log: ofShortFloat(Op.Log),
    log2: ofShortFloat(Op.Log2),
    log10: ofShortFloat((builder, [x]) => withNumber(builder, Op.Multiply, builder.unary(Op.Log2, x), Math.log10(2))),
    atan2: pure('T(T, T)', SHORT_FLOATS, byRow(Op.Atan2)),
    pow: pure('T(T, T)', SHORT_FLOATS, byRow(Op.Pow)),
    ldexp: pure('T(T, T)', SHORT_FLOATS, byRow(scaleByPowerOfTwo)),

    isnan: pure(
      'bool*(T)',
      FLOATS,
      byRow((builder, [x]) => classify(builder, Op.IsNan, x)),
    ),
    isinf: pure(
      'bool*(T)',
      FLOATS,
      byRow((builder, [x]) => classify(builder, Op.IsInf, x)),
    ),
    isfinite: pure('bool*(T)', FLOATS, byRow(isFiniteNumber)),
    isnormal: pure('bool*(T)', FLOATS, byRow(isNormalNumber)),

    sincos: { signature: 'void(T, out T, out T)', domain: SHORT_FLOATS, expand: sineAndCosine },
    modf: { signature: 'T(T, out T)', domain: FLOATS, expand: splitWholePart },
    frexp: { signature: 'T(T, out T)', domain: FLOATS, expand: splitExponent },
  }
}

function ofFloat(operation: Op | Operation): Form {
  return pure('T(T)', FLOATS, byRow(operation))
}

function ofShortFloat(operation: Op | Operation): Form {
  return pure('T(T)', SHORT_FLOATS, byRow(operation))
}

function absolute(builder: Builder, [x]: Instruction[]): Instruction {
  return scalarOf(x.type).class === 'uint' ? x : builder.unary(Op.Abs, x)
}

function sign(builder: Builder, [x]: Instruction[]): Instruction {
  if (scalarOf(x.type).class === 'int') return builder.convert(builder.unary(Op.Sign, x), I32)
  const positive = builder.convert(compareWith(builder, Op.Greater, x, 0), I32)
  if (scalarOf(x.type).class === 'uint') return positive
  // Comparisons give the 0 that HLSL has for a NaN, whose conversion to an integer would be undefined.
  return builder.select(compareWith(builder, Op.Less, x, 0), like(builder, positive, -1), positive)
}

function isKnownBelow(builder: Builder, low: Instruction, high: Instruction): boolean {
  if (!isConstant(low.op) || !isConstant(high.op)) return false
  for (let i = 0; i < widthOf(low.type); i++) {
    if (!((builder.extract(low, i).data as number) < (builder.extract(high, i).data as number))) return false
  }
  return true
}

/** Vulkan leaves a clamp undefined where its bounds are crossed, and HLSL gives the upper one. */
function clamp(builder: Builder, operands: Instruction[]): Instruction {
  const [x, low, high] = operands
  if (isKnownBelow(builder, low, high)) return builder.emit(Op.Clamp, x.type, operands)
  return builder.binary(Op.Min, builder.binary(Op.Max, x, low), high)
}

/** Vulkan leaves a falling step undefined, and shaders rely on it. */
function smoothStep(builder: Builder, operands: Instruction[]): Instruction {
  const [from, to, x] = operands
  if (isKnownBelow(builder, from, to)) return builder.emit(Op.SmoothStep, x.type, operands)
  const travelled = builder.binary(Op.Subtract, x, from)
  const t = clampBetween(builder, builder.binary(Op.Divide, travelled, builder.binary(Op.Subtract, to, from)), 0, 1)
  const slope = builder.emit(Op.Fma, t.type, [t, like(builder, t, -2), like(builder, t, 3)])
  return builder.binary(Op.Multiply, builder.binary(Op.Multiply, t, t), slope)
}

/** A driver may fuse these two, unless `precise` forbids it. */
function multiplyAdd(builder: Builder, [a, b, c]: Instruction[]): Instruction {
  return builder.binary(Op.Add, builder.binary(Op.Multiply, a, b), c)
}

/** The targets' own `mix` weighs both ends, which is inexact even where they are equal. */
function interpolate(builder: Builder, [from, to, fraction]: Instruction[]): Instruction {
  const difference = builder.binary(Op.Subtract, to, from)
  const [first] = fraction.operands
  const isSpread =
    fraction.op === Op.Construct && first.type.kind === 'scalar' && fraction.operands.every((part) => part === first)
  const step = isSpread
    ? builder.binary(Op.Scale, difference, first)
    : builder.binary(Op.Multiply, fraction, difference)
  return builder.binary(Op.Add, from, step)
}

function scaleByPowerOfTwo(builder: Builder, [x, exponent]: Instruction[]): Instruction {
  return builder.binary(Op.Multiply, x, builder.unary(Op.Exp2, exponent))
}

function classify(builder: Builder, op: Op, x: Instruction): Instruction {
  return builder.emit(op, withScalar(x.type, BOOL), [x])
}

function isFiniteNumber(builder: Builder, [x]: Instruction[]): Instruction {
  return builder.unary(Op.Not, builder.binary(Op.Or, classify(builder, Op.IsNan, x), classify(builder, Op.IsInf, x)))
}

const LOWEST_EXPONENTS: Record<number, number> = { 16: -14, 32: -126, 64: -1022 }

function isNormalNumber(builder: Builder, [x]: Instruction[]): Instruction {
  const smallest = 2 ** LOWEST_EXPONENTS[scalarOf(x.type).bits]
  const isLargeEnough = compareWith(builder, Op.GreaterEqual, builder.unary(Op.Abs, x), smallest)
  return builder.binary(Op.And, isLargeEnough, isFiniteNumber(builder, [x]))
}

function applyToFirst(context: EmitContext, call: BuiltinCall, op: Op): Instruction {
  const type = call.builtin.parameters[0].type as NumericType
  return mapRows(context, type, [call.values[0]], ([row]) => context.builder.unary(op, row))
}

function sineAndCosine(context: EmitContext, call: BuiltinCall): undefined {
  call.places[1].store(applyToFirst(context, call, Op.Sin))
  call.places[2].store(applyToFirst(context, call, Op.Cos))
}

function splitWholePart(context: EmitContext, call: BuiltinCall): Instruction {
  const whole = applyToFirst(context, call, Op.Trunc)
  call.places[1].store(whole)
  return mapRows(context, call.builtin.returnType as NumericType, [call.values[0], whole], ([x, wholeRow]) =>
    context.builder.binary(Op.Subtract, x, wholeRow),
  )
}

function splitExponent(context: EmitContext, call: BuiltinCall): Instruction {
  const { builder, module } = context
  const type = call.builtin.returnType as NumericType
  const exponents: Instruction[] = []
  const fraction = mapRows(context, type, [call.values[0]], ([x]) => {
    const pair = builder.emit(Op.Frexp, module.types.pair(x.type, withScalar(x.type, I32)), [x])
    exponents.push(builder.convert(builder.extract(pair, 1), scalarOf(x.type)))
    return builder.extract(pair, 0)
  })
  call.places[1].store(hasRows(type) ? builder.construct(fraction.type, exponents) : exponents[0])
  return fraction
}
