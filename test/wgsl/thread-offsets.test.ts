// Random conditions on a thread's id: whichever may decide a barrier must have one value in each group.
import { expect, test } from 'vitest'
import { seededRandom } from '../support/random.ts'
import { compileWgsl } from './shaders.ts'

const ROUNDS = Number(process.env.WGSL_OFFSET_ROUNDS ?? 300)
const GROUPS = [0, 1, 2, 3, 5, 65535]
const GIVEN = [0, 1, 5, 0x7fffffff, 0xfffffffe]

const ARITHMETIC = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': Math.imul,
  '&': (a, b) => a & b,
}
const BY_CONSTANTS = {
  '/': (a, b) => Math.trunc(a / b),
  '>>': (a, b) => Math.floor(a / 2 ** (b & 31)),
  '<<': (a, b) => a << b,
}
const COMPARISONS = { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b }

function randomCondition(seed) {
  const below = seededRandom(seed)
  const pick = (choices) => choices[below(choices.length)]
  const size = pick([4, 6])
  const type = pick(['int', 'uint'])
  const wrap = (value) => (type === 'int' ? value | 0 : value >>> 0)

  const named = (name) => ({ text: `(${type})${name}`, valueIn: (thread) => wrap(thread[name]) })
  function constant() {
    const value = pick([1, 2, 3, size, size, 2 * size, -size, -8])
    return { text: `(${type})(${value})`, valueIn: () => wrap(value) }
  }
  function combine(operations, left, right) {
    const [sign, apply] = pick(Object.entries(operations))
    const valueIn = (thread) => wrap(apply(left.valueIn(thread), right.valueIn(thread)))
    return { text: `(${left.text} ${sign} ${right.text})`, valueIn }
  }
  function expression(depth, names) {
    if (depth === 0 || below(4) === 0) return below(3) === 0 ? constant() : named(pick(names))
    const left = expression(depth - 1, names)
    if (below(3) === 0) return combine(BY_CONSTANTS, left, constant())
    return combine(ARITHMETIC, left, below(2) === 0 ? constant() : expression(depth - 1, ['group', 'given', 'me']))
  }
  const sides = [expression(3, ['id', 'me']), expression(1, ['group', 'given'])]
  return { size, ...combine(COMPARISONS, ...(below(2) === 0 ? sides : sides.toReversed())) }
}

test('a condition that is accepted is the same in every thread of a group', () => {
  let accepted = 0
  for (let seed = 1; seed <= ROUNDS; seed++) {
    const { size, text, valueIn } = randomCondition(seed)
    const source = `uint given; [numthreads(${size}, 1, 1)]
      void main(uint id : SV_DispatchThreadID, uint me : SV_GroupIndex, uint group : SV_GroupID) {
        if ${text} GroupMemoryBarrierWithGroupSync();
      }`
    try {
      compileWgsl(source, { spirv: false })
    } catch (error) {
      expect(error.message).toMatch(/WebGPU needs every thread/)
      continue
    }
    if (/\)(id|me)/.test(text)) accepted++
    for (const group of GROUPS) {
      for (const given of GIVEN) {
        const values = Array.from({ length: size }, (_, me) => valueIn({ id: group * size + me, me, group, given }))
        expect(new Set(values).size, `${text} with ${size} threads`).toBe(1)
      }
    }
  }
  expect(accepted).toBeGreaterThan(ROUNDS / 20)
})
