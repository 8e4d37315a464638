import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { halfToBits } from './rounding.ts'

describe('halfToBits', () => {
  const valueOf = (bits) => (bits < 0x400 ? bits * 2 ** -24 : (1 + (bits & 0x3ff) / 1024) * 2 ** ((bits >> 10) - 15))

  test('rounds to the nearest half, and ties to the even one', () => {
    const rounds = (bits) => {
      const [low, high] = [valueOf(bits), valueOf(bits + 1)]
      const at = (fraction) => halfToBits(low + (high - low) * fraction)
      expect([at(0), at(0.499), at(0.5), at(0.501)]).toEqual([bits, bits, bits + (bits & 1), bits + 1])
    }
    fc.assert(fc.property(fc.nat(0x7bff), rounds), {
      seed: 1,
      numRuns: 500,
      examples: [[0], [0x3ff], [0x3bff], [0x7bff]],
    })
  })

  test('keeps signs, infinities and NaN', () => {
    expect([-0, -2, Infinity, -1e9, NaN].map(halfToBits)).toEqual([0x8000, 0xc000, 0x7c00, 0xfc00, 0x7e00])
  })
})
