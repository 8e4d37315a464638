/** Computes one component of an operation. The caller wraps or rounds the result, and does not fold a NaN. */
import { halfFromBits, halfToBits, roundToEven } from '../../rounding.ts'
import { Op } from '../ops.ts'
import type { Scalar } from '../payloads.ts'
import { toScalar } from '../scalars.ts'
import type { ScalarType } from '../types.ts'

const UNDEFINED = NaN
const ALL_BITS = -1

export function evaluateScalar(op: Op, type: ScalarType, a: Scalar, b: Scalar, c: Scalar): Scalar {
  switch (op) {
    case Op.Equal:
      return Number(a === b)
    case Op.NotEqual:
      return Number(a !== b)
    case Op.Less:
      return Number(a < b)
    case Op.LessEqual:
      return Number(a <= b)
    case Op.Greater:
      return Number(a > b)
    case Op.GreaterEqual:
      return Number(a >= b)
    case Op.Negate:
      return -a
    case Op.Abs:
      return a < 0 || Object.is(a, -0) ? -a : a
    case Op.Sign:
      return Number.isNaN(a) ? UNDEFINED : Number(a > 0) - Number(a < 0)
    case Op.Min:
      return minimum(a, b)
    case Op.Max:
      return maximum(a, b)
    case Op.Clamp:
      return minimum(maximum(a, b), c)
  }
  if (type.class === 'float') return evaluateFloat(op, a as number, b as number, c as number)
  if ((op === Op.Divide || op === Op.Remainder) && !canDivide(type, a, b)) {
    return type.class === 'uint' ? ALL_BITS : UNDEFINED
  }
  if ((op === Op.ShiftLeft || op === Op.ShiftRight) && (b < 0 || b >= type.bits)) return UNDEFINED
  return typeof a === 'bigint' ? evaluateWide(op, a, BigInt(b)) : evaluateInteger(op, type, a, Number(b))
}

function minimum(a: Scalar, b: Scalar): Scalar {
  return b < a || Number.isNaN(a) ? b : a
}

function maximum(a: Scalar, b: Scalar): Scalar {
  return b > a || Number.isNaN(a) ? b : a
}

function canDivide(type: ScalarType, dividend: Scalar, divisor: Scalar): boolean {
  const overflows = Number(divisor) === -1 && BigInt(dividend) === -(1n << BigInt(type.bits - 1))
  return Number(divisor) !== 0 && !overflows
}

function evaluateInteger(op: Op, type: ScalarType, a: number, b: number): number {
  switch (op) {
    case Op.Not:
      return type.class === 'bool' ? 1 - a : ~a
    case Op.Add:
      return a + b
    case Op.Subtract:
      return a - b
    case Op.Multiply:
      return Math.imul(a, b)
    case Op.Divide:
      return Math.trunc(a / b)
    case Op.Remainder:
      return a % b
    case Op.And:
      return a & b
    case Op.Or:
      return a | b
    case Op.Xor:
      return a ^ b
    case Op.ShiftLeft:
      return a << b
    case Op.ShiftRight:
      return type.class === 'int' ? a >> b : a >>> b
    case Op.BitCount:
      return countBits(a)
    case Op.BitReverse:
      return reverseBits(a)
    case Op.FindLowBit:
      return 31 - Math.clz32(a & -a)
    case Op.FindHighBit:
      return 31 - Math.clz32(a < 0 ? ~a : a)
    default:
      return UNDEFINED
  }
}

function countBits(value: number): number {
  let count = 0
  for (let rest = value | 0; rest !== 0; rest &= rest - 1) count++
  return count
}

function reverseBits(value: number): number {
  let reversed = 0
  for (let bit = 0; bit < 32; bit++) reversed = (reversed << 1) | ((value >>> bit) & 1)
  return reversed
}

function evaluateWide(op: Op, a: bigint, b: bigint): Scalar {
  switch (op) {
    case Op.Not:
      return ~a
    case Op.Add:
      return a + b
    case Op.Subtract:
      return a - b
    case Op.Multiply:
      return a * b
    case Op.Divide:
      return a / b
    case Op.Remainder:
      return a % b
    case Op.And:
      return a & b
    case Op.Or:
      return a | b
    case Op.Xor:
      return a ^ b
    case Op.ShiftLeft:
      return a << b
    case Op.ShiftRight:
      return a >> b
    default:
      return UNDEFINED
  }
}

function evaluateFloat(op: Op, a: number, b: number, c: number): number {
  switch (op) {
    case Op.Add:
      return a + b
    case Op.Subtract:
      return a - b
    case Op.Multiply:
      return a * b
    case Op.Divide:
      return b === 0 ? UNDEFINED : a / b
    case Op.Remainder:
      return a % b
    case Op.Floor:
      return Math.floor(a)
    case Op.Ceil:
      return Math.ceil(a)
    case Op.Trunc:
      return Math.trunc(a)
    case Op.RoundEven:
      return roundToEven(a)
    case Op.Fract:
      return a - Math.floor(a)
    case Op.Sqrt:
      return Math.sqrt(a)
    case Op.InverseSqrt:
      return a > 0 ? 1 / Math.sqrt(a) : UNDEFINED
    case Op.Fma:
      // Only the product of numbers with a float's precision is exact in a double.
      return Math.fround(a) === a && Math.fround(b) === b ? a * b + c : UNDEFINED
    case Op.HalfBits:
      return truncatedHalfBits(a)
    case Op.Step:
      return b < a ? 0 : 1
    case Op.SmoothStep: {
      const fraction = Math.min(Math.max((c - a) / (b - a), 0), 1)
      return a === b ? UNDEFINED : fraction * fraction * (3 - 2 * fraction)
    }
    case Op.IsNan:
      return Number(Number.isNaN(a))
    case Op.IsInf:
      return Number(Math.abs(a) === Infinity)
    default:
      return evaluateTranscendental(op, a, b)
  }
}

/** Where the nearest half is further from zero, the one before it is wanted. That also keeps a finite value finite. */
function truncatedHalfBits(value: number): number {
  const nearest = halfToBits(value)
  return Math.abs(halfFromBits(nearest)) > Math.abs(value) ? nearest - 1 : nearest
}

function evaluateTranscendental(op: Op, a: number, b: number): number {
  switch (op) {
    case Op.Radians:
      return a * (Math.PI / 180)
    case Op.Degrees:
      return a * (180 / Math.PI)
    case Op.Sin:
      return Math.sin(a)
    case Op.Cos:
      return Math.cos(a)
    case Op.Tan:
      return Math.tan(a)
    case Op.Asin:
      return Math.asin(a)
    case Op.Acos:
      return Math.acos(a)
    case Op.Atan:
      return Math.atan(a)
    case Op.Sinh:
      return Math.sinh(a)
    case Op.Cosh:
      return Math.cosh(a)
    case Op.Tanh:
      return Math.tanh(a)
    case Op.Atan2:
      return a === 0 && b === 0 ? UNDEFINED : Math.atan2(a, b)
    case Op.Pow:
      return a < 0 || (a === 0 && b <= 0) ? UNDEFINED : a ** b
    case Op.Exp:
      return Math.exp(a)
    case Op.Exp2:
      return 2 ** a
    case Op.Log:
      return a > 0 ? Math.log(a) : UNDEFINED
    case Op.Log2:
      return a > 0 ? Math.log2(a) : UNDEFINED
    default:
      return UNDEFINED
  }
}

export function round(type: ScalarType, value: number): number {
  return toScalar(type, value) as number
}

export function convertScalar(value: Scalar, from: ScalarType, to: ScalarType): Scalar {
  if (from.class === 'float' && to.class !== 'float') return saturate(value as number, to)
  return typeof value === 'bigint' && to.class === 'float' && to.bits < 64 ? toDoubleWithoutTies(value) : value
}

function saturate(value: number, to: ScalarType): Scalar {
  const isSigned = to.class === 'int'
  const valueBits = isSigned ? to.bits - 1 : to.bits
  const end = 2 ** valueBits
  if (Number.isNaN(value)) return 0
  if (value >= end) return (1n << BigInt(valueBits)) - 1n
  return Math.max(Math.trunc(value), isSigned ? -end : 0)
}

/** Rounding to a double and then to a float could round twice, so the bits that a double drops leave a trace. */
function toDoubleWithoutTies(value: bigint): number {
  const size = value < 0n ? -value : value
  if (size < 1n << 53n) return Number(value)
  const kept = (size & 0x7ffn) === 0n ? size : (size & ~0x7ffn) | 0x800n
  return value < 0n ? -Number(kept) : Number(kept)
}
