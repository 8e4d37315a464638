import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { describeWith } from '../support/programs.ts'
import { testValues } from '../values/intrinsics-support.ts'
import { testEverywhere } from './everywhere.ts'

const ALL = 0xffffffff

/** Each case is an expression and its components, as words. `V(x)` marks an argument, which is hidden from the folder in turn. */
function testWords(title, cases) {
  const expected = Uint32Array.from(cases.flatMap(([, values]) => values))
  const blocks = cases.map(([expression, values]) => {
    const count = [values].flat().length
    return `{ uint parts[${count}] = { ${expression} }; for (int i = 0; i < ${count}; i++) result[next++] = parts[i]; }`
  })
  for (const [kind, argument] of Object.entries({ constant: '(x)', variable: 'hidden(x)' })) {
    const source = `RWStructuredBuffer<uint> result; StructuredBuffer<uint> zero;
      template <typename T> T hidden(T value) { return zero[0] == 0 ? value : (T)0; }
      #define V(x) ${argument}
      #define NAN asfloat(0x7fc00000 + zero[0])
      #define INFINITY asfloat(V(0x7f800000))
      [numthreads(1, 1, 1)] void main() { uint next = zero[0]; ${blocks.join('\n')} }`
    testEverywhere(`${title}, with ${kind} arguments`, source, {
      buffers: { result: expected.byteLength, zero: 4 },
      expected: { result: expected },
    })
  }
}

testWords('unsigned division by zero', [
  ['V(7u) / V(0u), V(0u) % V(0u), V(7u) / 0u', [ALL, ALL, ALL]],
  ['V(uint3(7, 8, 9)) / V(uint3(2, 0, 1))', [3, ALL, 9]],
  ['V(uint2(7, 8)) % uint2(0, 5)', [ALL, 3]],
  ['7u / (V(0xffffffffu) + 1u), 7u / (V(0u) | 1u), 7u / max(V(0u), 2u)', [ALL, 7, 3]],
])

testWords('floats to integers', [
  ['(int4)V(float4(3e9, -3e9, 2147483520.0, -1.9))', [0x7fffffff, 0x80000000, 2147483520, -1]],
  ['(uint4)V(float4(5e9, -2, 4294967040.0, 0.9))', [ALL, 0, 4294967040, 0]],
  ['(int)NAN, (uint)NAN, (int)INFINITY, (uint)-INFINITY', [0, 0, 0x7fffffff, 0]],
  ['(uint)(saturate(V(2.0f)) * 255), (uint)(saturate(V(1.0f)) - 2), (uint)(saturate(V(1.0f)) * 1e10f)', [255, 0, ALL]],
])

testWords('f32tof16', [
  ['f32tof16(V(float4(0.9999, -1.9999, 65535, -1e30)))', [0x3bff, 0xbfff, 0x7bff, 0xfbff]],
  ['f32tof16(V(float4(6.1e-5, 6.104e-5, 1.1e-7, -5e-8)))', [0x3ff, 0x400, 1, 0x8000]],
  ['f32tof16(INFINITY), f32tof16(-INFINITY), f32tof16(NAN)', [0x7c00, 0xfc00, 0x7e00]],
])

testWords('powers and interpolation', [
  ['(int4)pow(V(-2.0f), float4(0, 1, 6, 7))', [1, -2, 64, -128]],
  ['(int2)(pow(V(float2(-2, 4)), -3) * 64)', [-8, 1]],
  ['(int2)lerp(V(float2(3, 1)), V(float2(3, 2)), V(16777216.0f))', [3, 16777216]],
])

testWords('comparisons with a NaN', [
  ['NAN != NAN, !(NAN == 1), !(NAN != 1), !(NAN < 1), (bool)NAN', [1, 1, 0, 1, 1]],
  ['float2(NAN, 1) != V(1.0f)', [1, 0]],
])

testEverywhere(
  'an exponent in a variable is multiplied out on every target',
  `RWStructuredBuffer<float> result;
  [numthreads(1, 1, 1)] void main() { float exponent = 3; result[0] = pow(result[0], exponent); }`,
  { buffers: { result: Float32Array.of(-2) }, expected: { result: Float32Array.of(-8) } },
)

describeWith(['spirv-val', 'lavapipe'], 'other widths', () => {
  testValues(
    'division and conversion',
    [
      ['V(uint16_t(7)) / V(uint16_t(0)), (V(7ull) % V(0ull)) >> 32', [0xffff, ALL]],
      ['(int16_t2)V(float2(4e4, -4e4)), (uint16_t)V(7e4f), (int16_t)V(half(6e4))', [32767, -32768, 65535, 32767]],
      ['(int2)V(double2(3e9, -3e9)), (uint)V(4294967294.5L), (uint)V(half(-3))', [2 ** 31 - 1, -(2 ** 31), ALL - 1, 0]],
      ['(int64_t)V(1e30f) >> 32, (uint64_t)V(1e30L) & 0xff', [2 ** 31 - 1, 0xff]],
    ],
    { options: { enable16BitTypes: true } },
  )
})

const PRECISE = `RWStructuredBuffer<float> result;
  [numthreads(1, 1, 1)] void main() {
    precise float error = mad(result[0], result[0], result[1]);
    result[0] = error;
  }`

test('precise keeps both halves of a mad from being fused', () => {
  const listing = disassemble(compile(PRECISE).spirv)
  expect(listing).not.toContain('Fma')
  expect(listing.match(/NoContraction/g)).toHaveLength(2)
})

test('precise gets a warning in WGSL alone', () => {
  expect(compile(PRECISE).warnings).toEqual([])
  expect(compile(PRECISE, { wgsl: true }).warnings).toMatchObject([{ code: 'ignored-attribute', line: 3 }])
})
