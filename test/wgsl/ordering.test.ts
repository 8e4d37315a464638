// Random programs full of side effects within expressions. The SPIR-V runs the IR in order, one instruction at a time,
// so it is the reference for what the WGSL's nested expressions, joined copies and loops must compute.
import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import * as vulkan from '../support/vulkan.ts'
import * as webgpu from '../support/webgpu.ts'
import { validated } from './shaders.ts'

const ROUNDS = Number(process.env.WGSL_ORDERING_ROUNDS ?? 12)

function randomShader(seed) {
  let state = Math.imul(seed, 0x9e3779b1)
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit)
  const pick = (choices) => choices[below(choices.length)]
  const index = (depth) => (depth > 0 && below(2) === 0 ? `${value(depth - 1)} & 1` : below(2))
  const item = (depth) => pick([() => 'own', () => 'kept', () => `items[${index(depth)}]`])()
  const swizzle = () => `${pick(['v', 'own.v', 'items[0].v'])}.${pick(['xy', 'yx'])}`
  const place = (depth) =>
    pick([
      () => pick(['a', 'b', 'total', 'cell', 'v.x']),
      () => pick(['a', 'b', 'total']),
      () => `${pick(['v', 'list', 'words'])}[${index(depth)}]`,
      () => `${item(depth)}.${pick(['n', 'v.y'])}`,
    ])()
  const condition = (depth) =>
    pick([
      () => `(${value(depth)} & 3) ${pick(['<', '==', '>='])} 2`,
      () => `${value(depth)} < ${value(depth)}`,
      () =>
        depth > 0
          ? `${pick(['', '!'])}(${condition(depth - 1)} ${pick(['&&', '||'])} ${condition(depth - 1)})`
          : 'a > b',
    ])()

  function value(depth) {
    if (depth === 0) return below(5) === 0 ? `${below(50)}u` : place(0)
    const inner = () => value(depth - 1)
    return pick([
      () => `(${inner()} ${pick(['+', '-', '*', '^', '|', '>>'])} ${inner()})`,
      () => `(${inner()} + ${inner()})`,
      () => `(${place(depth - 1)}${pick(['++', '--'])})`,
      () => `(${place(depth - 1)} ${pick(['=', '+='])} ${inner()})`,
      () => `(${condition(depth - 1)} ? ${inner()} : ${inner()})`,
      () => `${pick(['peek', 'poke', 'mix'])}(${inner()})`,
      () => `bump(${place(depth - 1)}, ${inner()})`,
      () => `dot(${swizzle()}, uint2(${inner()}, 3))`,
      () => `sum(${item(depth - 1)}, ${inner()})`,
      () => place(depth),
    ])()
  }

  function statement(depth, jumps) {
    const block = (more = jumps) => `{ ${statement(depth - 1, more)} ${statement(depth - 1, more)} }`
    const counter = `i${depth}`
    const inLoop = ['break;', 'continue;']
    const plain = [
      () => `${place(1)} ${pick(['=', '+=', '-=', '^='])} ${value(2)};`,
      () => `{ uint once = ${value(1)}; ${place(1)} += ${value(1)}; ${place(0)} ^= once * 3 + once; }`,
      () => `${swizzle()} ${pick(['=', '+='])} ${swizzle()} + ${value(1)};`,
      () => `${item(1)} = ${item(1)};`,
      () => `if (${condition(1)}) ${jumps.length > 0 ? pick(jumps) : 'b++;'}`,
    ]
    const nested = [
      () => `if (${condition(1)}) ${block()} else ${block()}`,
      () =>
        `for (uint ${counter} = 0; ${counter} < 3 && ${pick(['true', condition(1)])}; ${counter}++${pick(['', ', a += b'])}) ${block(inLoop)}`,
      () => `{ uint ${counter} = 0; do ${block(inLoop)} while (++${counter} < 2); }`,
      () => `switch (${value(1)} & 3) { case 0: ${block()} case 1: ${block()} break; default: a++; }`,
    ]
    return pick(depth > 0 && below(3) === 0 ? nested : plain)()
  }

  return `
    struct Item { uint n; uint m; uint2 v; };
    RWStructuredBuffer<Item> items; RWStructuredBuffer<uint> words;
    static uint total = 7; static Item kept = { 1, 2, 3, 4 }; groupshared uint cell;
    uint peek(uint x) { return x + total * 3 + words[0] + cell; }
    uint poke(uint x) { total = total * 5 + x; words[x & 1] ^= total; items[0].n++; return total; }
    uint mix(uint x) { return x * 31 + 1; }
    uint bump(inout uint x, uint y) { x = x * 3 + y; return x + 1; }
    uint sum(Item item, uint x) { return item.n + item.v.x * 7 + item.v.y * x; }
    [numthreads(1, 1, 1)] void main() {
      uint a = words[2], b = words[3], list[2] = { 5, 6 }; uint2 v = uint2(a, 9); Item own = items[1]; cell = 2;
      ${Array.from({ length: 8 }, () => statement(2, [])).join('\n')}
      words[2] = a; words[3] = b; words[4] = total; words[5] = cell; words[6] = list[0] * 3 + list[1];
      words[7] = v.x * 3 + v.y; items[2] = own; items[3] = kept;
    }`
}

describeWith(['dawn', 'lavapipe'], 'side effects in random expressions', () => {
  test.each(Array.from({ length: ROUNDS }, (_, i) => i + 1))('seed %i', async (seed) => {
    const source = randomShader(seed)
    const { spirv, wgsl, reflection } = await validated(source, { optimize: false })
    const numbers = Uint32Array.from({ length: 16 }, (_, i) => i * 37 + seed)
    const input = { buffers: { items: numbers, words: numbers } }
    const expected = await vulkan.dispatch(spirv, reflection, input)
    expect(await webgpu.dispatch(wgsl, reflection, input), `${source}\n${wgsl}`).toEqual(expected)
  })
})
