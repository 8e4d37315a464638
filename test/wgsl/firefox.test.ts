// What Tint accepts and naga does not. Each shader runs on both.
import { expect, test } from 'vitest'
import { runOnNaga } from '../support/naga.ts'
import { needs } from '../support/programs.ts'
import { dispatch } from '../support/webgpu.ts'
import { compileWgsl } from './shaders.ts'

const INPUT = [0x40003c00, 3]
const OVERRIDES = `[[vk::constant_id(0)]] const uint SIZE = 1; [[vk::constant_id(1)]] const int ZERO = 1;
  static const uint TABLE[3] = { 10, 20, 30 };`
const SET = { SIZE: 7, ZERO: 0 }

/** Declarations, statements, and the `result` that they give. `load(i)` is a word of the input. */
const CASES = [
  ['static uint seed = 0x9e3779b9;', 'result = seed * 3u + (seed + seed);', Math.imul(0x9e3779b9, 5) >>> 0],
  [
    'static const uint TABLE[3] = { 10, 20, 30 };',
    'int at = 7; int copy = at; if (load(1) == 0) result = TABLE[at] + TABLE[copy];',
    0,
  ],
  ['', 'int before = -1; result = bytes.Load(before * 4) + 1;', 1],
  [OVERRIDES, 'if (SIZE < 3) result = TABLE[SIZE]; else result = TABLE[SIZE - 6];', 20],
  [OVERRIDES, 'uint at = SIZE; result = at < 3 ? TABLE[at] : 5;', 5],
  [OVERRIDES, 'int divisor = ZERO; int total = 12; if (divisor != 0) result = total / divisor + 12 / ZERO;', 0],
  [OVERRIDES, 'uint small = 6; result = small - SIZE + 8 / (uint)ZERO;', 2 ** 32 - 2],
  [`${OVERRIDES} [[vk::constant_id(2)]] const double UNUSED = 1;`, 'result = 4;', 4],
  ['', 'result = bytes.Load<half>(2) + bytes.Load<half2>(0).x;', 3],
  ['', 'bytes.Store<half>(4, half(1)); result = load(1);', 0x3c00],
  ['', 'result = saturate((half)load(1)) * 4 + saturate((half2)load(1)).y;', 5],
  ['', 'half exponent; half fraction = frexp((half)load(1), exponent); result = fraction * 4 + exponent * 10;', 23],
  ['', 'int16_t2 pair = (int16_t)load(1) * int16_t2(20000, -1); result = pair.x + pair.y + 6000;', 461],
  ['', 'result = asuint16(asfloat16((uint16_t)load(0)) + (half)load(1));', 0x4400],
  ['', 'double2 both = { 0.5L, asdouble(load(1), load(0)) }; result = (float)both[load(1) & 1] * 1024;', 2078],
  [
    'struct RayDesc { uint a; }; uint RayIntersection(RayDesc ray) { return ray.a; }',
    'RayDesc ray = { load(1) }; result = RayIntersection(ray);',
    3,
  ],
]

function compileCase([declarations, statements]) {
  const source = `RWByteAddressBuffer bytes; uint load(uint i) { return bytes.Load(i * 4); }
    ${declarations}
    [numthreads(1, 1, 1)] void main() { uint result = 0; ${statements} bytes.Store(0, result); }`
  const { wgsl, reflection } = compileWgsl(source, { enable16BitTypes: true })
  const specConstants = Object.fromEntries(reflection.specConstants.map(({ name }) => [name, SET[name] ?? 2]))
  return { wgsl, reflection, specConstants }
}

test('naga runs them', (context) => {
  needs(context, 'deno', 'dawn')
  const jobs = CASES.map(compileCase).map(({ wgsl, reflection, specConstants }) => ({
    code: wgsl,
    words: INPUT,
    constants: Object.fromEntries(reflection.specConstants.map(({ id, name }) => [id, specConstants[name]])),
  }))
  runOnNaga(jobs).forEach((outcome, i) => {
    expect.soft(typeof outcome === 'string' ? outcome : outcome[0], CASES[i][1]).toBe(CASES[i][2])
  })
})

test.for(CASES)('Tint runs %s %s', async (each, context) => {
  needs(context, 'dawn')
  const { wgsl, reflection, specConstants } = compileCase(each)
  const { bytes } = await dispatch(wgsl, reflection, { buffers: { bytes: Uint32Array.from(INPUT) }, specConstants })
  expect(new Uint32Array(bytes.buffer)[0]).toBe(each[2])
})

test('an optional storage format needs a device feature, and no language feature', () => {
  const { wgsl, reflection } = compileWgsl(`[[vk::image_format("r8")]] RWTexture2D<float> mask;
    [numthreads(1, 1, 1)] void main() { mask[uint2(0, 0)] = 1; }`)
  expect(reflection.webgpu.features).toEqual(['texture-formats-tier1'])
  expect(wgsl).not.toContain('requires')
})
