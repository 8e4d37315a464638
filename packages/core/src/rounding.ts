/** The rounding that JavaScript lacks. The run-time library's packer ships it too, so it imports nothing. */

export function roundToEven(value: number): number {
  const rounded = Math.round(value)
  return Math.abs(value % 1) === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded
}

const HALF_OVERFLOW = 65520

/** The bits of the nearest 16-bit float. `DataView.setFloat16` is too new to rely on. */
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
