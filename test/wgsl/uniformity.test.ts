// Random control flow around barriers: whatever the compiler accepts, Tint's uniformity analysis must accept too.
import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { validated } from './shaders.ts'

const ROUNDS = Number(process.env.WGSL_UNIFORMITY_ROUNDS ?? 120)

function randomShader(seed) {
  let state = Math.imul(seed, 0x9e3779b1)
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit)
  const pick = (choices) => choices[below(choices.length)]
  const variable = () => pick(['a', 'b', 'c', 'pair.x', 'pair.y'])
  const value = () =>
    below(2) === 0 ? variable() : pick(['given[0]', 'given[a]', 'cell', 'kept', 'data[1]', 'g', 'g', '3', 't'])
  const condition = () =>
    pick([() => `${value()} < 5`, () => `${value()} > 1 && ${value()} < 9`, () => `${variable()}++ < 7`])()

  function block(depth, jumps, isMain) {
    const statements = Array.from({ length: 1 + below(3) }, () => statement(depth, jumps, isMain))
    return `{ ${statements.join('\n')} ${depth < 3 && below(4) === 0 ? pick(jumps) : ''} }`
  }
  function statement(depth, jumps, isMain) {
    const inner = (more = []) => block(depth - 1, [...jumps, ...more], isMain)
    const inLoop = ['break;', 'continue;']
    const plain = [
      () => `${variable()} ${pick(['=', '=', '+='])} ${value()};`,
      () => `${pick([variable(), 'kept', 'cell'])} = ${value()};`,
      () => 'GroupMemoryBarrierWithGroupSync();',
      () => (isMain ? `${variable()} = helper(${value()}, ${pick(['g', 't', 'b'])}, ${variable()});` : 'a = g;'),
    ]
    const nested = [
      () => `if (${condition()}) ${inner()}`,
      () => `if (${condition()}) ${inner()} else ${inner()}`,
      () => `for (c = ${value()}; ${condition()}; c++) ${inner(inLoop)}`,
      () => `do ${inner(inLoop)} while (${condition()});`,
      () => `switch (${value()}) { case 1: ${inner(['break;'])} case 2: ${inner(['break;'])} break; }`,
    ]
    return pick(depth > 0 && below(2) === 0 ? nested : plain)()
  }

  return `
    StructuredBuffer<uint> given; RWStructuredBuffer<uint> data; groupshared uint cell; static uint kept;
    uint helper(uint g, uint t, inout uint a) { uint b = 1, c = 2; uint2 pair = g; ${block(2, ['return b;'], false)} return c; }
    [numthreads(4, 1, 1)] void main(uint t : SV_GroupIndex, uint3 group : SV_GroupID) {
      uint g = group.x, a = 0, b = g, c = 0; uint2 pair = 0;
      ${block(3, ['return;'], true)} ${block(3, ['return;'], true)}
      data[t] = a + b + c + pair.x + kept + cell;
    }`
}

describeWith(['dawn'], 'barriers in random control flow', () => {
  test('are valid, or refused for their uniformity', async () => {
    const outcomes = { plain: 0, repaired: 0, refused: 0 }
    for (let seed = 1; seed <= ROUNDS; seed++) {
      try {
        const { wgsl } = await validated(randomShader(seed), { optimize: false })
        outcomes[wgsl.includes('workgroupUniformLoad') ? 'repaired' : 'plain']++
      } catch (error) {
        expect(error.diagnostics?.at(-1).message ?? error.message, `seed ${seed}`).toMatch(/^WebGPU needs every thread/)
        outcomes.refused++
      }
    }
    for (const count of Object.values(outcomes)) expect(count).toBeGreaterThan(0)
  })
})
