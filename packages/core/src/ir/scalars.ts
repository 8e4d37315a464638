import type { Scalar } from './payloads.ts'
import type { ScalarType } from './types.ts'

/** The value of `type` that C's conversion gives: integers wrap, floats round, and any non-zero is true. */
export function toScalar(type: Pick<ScalarType, 'class' | 'bits'>, value: Scalar): Scalar {
  if (type.class === 'float') return roundFloat(type.bits, Number(value))
  if (type.class === 'bool') return Number(value) === 0 ? 0 : 1
  const isSigned = type.class === 'int'
  if (type.bits === 64) {
    const whole = typeof value === 'bigint' ? value : BigInt(Number.isFinite(value) ? Math.trunc(value) : 0)
    return isSigned ? BigInt.asIntN(64, whole) : BigInt.asUintN(64, whole)
  }
  const low = typeof value === 'bigint' ? Number(BigInt.asIntN(32, value)) : value
  if (type.bits === 32) return isSigned ? low | 0 : low >>> 0
  return isSigned ? (low << 16) >> 16 : low & 0xffff
}

function roundFloat(bits: number, value: number): number {
  if (bits === 32) return Math.fround(value)
  return bits === 64 ? value : halfFromBits(halfToBits(value))
}

export function roundToEven(value: number): number {
  const rounded = Math.round(value)
  return Math.abs(value % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded
}

const HALF_OVERFLOW = 65520

export function halfToBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0
  const size = Math.abs(value)
  if (size >= HALF_OVERFLOW) return sign | 0x7c00
  let exponent = -14
  while (size >= 2 ** (exponent + 1)) exponent++
  // A significand that rounds up to 2048 carries into the exponent, as it should.
  return sign | (((exponent + 14) << 10) + roundToEven(size * 2 ** (10 - exponent)))
}

export function halfFromBits(bits: number): number {
  const exponent = (bits >> 10) & 0x1f
  const fraction = bits & 0x3ff
  let size: number
  if (exponent === 0) size = fraction * 2 ** -24
  else if (exponent === 0x1f) size = fraction === 0 ? Infinity : NaN
  else size = (0x400 | fraction) * 2 ** (exponent - 25)
  return bits & 0x8000 ? -size : size
}
