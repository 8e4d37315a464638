import { F16, type ScalarType } from '../../../ir/types.ts'
import { type Expression, primary, unary } from './syntax.ts'

const LARGEST_FLOAT = 3.4028234663852886e38
/** From here on, an unsigned number is more likely a mask than a count. */
const SMALLEST_HEXADECIMAL = 0x1000000

/** The value is finite. An `int` or a `float` needs no suffix in either language. */
export function numberLiteral(type: ScalarType, value: number): Expression {
  const isNegative = value < 0 || Object.is(value, -0)
  const magnitude = primary(scalarText(type, Math.abs(value)))
  return isNegative ? unary('-', magnitude) : magnitude
}

export function nonFiniteBits(value: number): Expression {
  const infinity = value > 0 ? '0x7f800000u' : '0xff800000u'
  return primary(Number.isNaN(value) ? '0x7fc00000u' : infinity)
}

function scalarText(type: ScalarType, value: number): string {
  switch (type.class) {
    case 'bool':
      return value === 0 ? 'false' : 'true'
    case 'int':
      return String(value)
    case 'uint':
      return value < SMALLEST_HEXADECIMAL ? `${value}u` : `0x${value.toString(16)}u`
    case 'float':
      // Tint rounds a half towards zero, so it needs every digit.
      return type === F16 ? `${decimal(value)}h` : decimal(shortestFloat(value))
  }
}

/** The number of fewest digits that rounds to the same 32-bit float. */
function shortestFloat(value: number): number {
  if (Number.isInteger(value) && value <= 2 ** 32) return value
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits))
    if (Math.fround(candidate) === value && candidate <= LARGEST_FLOAT) return candidate
  }
  return value
}

function decimal(value: number): string {
  if (value >= 1e10) return value.toExponential().replace('+', '')
  const text = String(value)
  return Number.isInteger(value) ? `${text}.0` : text
}
