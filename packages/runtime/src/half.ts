/** Adding and subtracting this rounds a double to the nearest integer, ties to even. */
const ROUNDER = 2 ** 52

/** The bits of the nearest 16-bit float. `DataView.setFloat16` is too new to rely on. */
export function halfBits(value: number): number {
  if (Number.isNaN(value)) return 0x7e00
  const sign = value < 0 || 1 / value < 0 ? 0x8000 : 0
  const magnitude = Math.abs(value)
  if (magnitude >= 65520) return sign | 0x7c00
  const exponent = Math.max(-14, Math.floor(Math.log2(magnitude)))
  const significand = magnitude * 2 ** (10 - exponent) + ROUNDER - ROUNDER
  // The significand's leading bit, and a carry from rounding, add to the exponent field.
  return sign | (((exponent + 14) << 10) + significand)
}
