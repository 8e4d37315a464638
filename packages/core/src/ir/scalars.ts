import { halfFromBits, halfToBits } from '../rounding.ts'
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
