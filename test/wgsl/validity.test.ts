import { expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { refusal, validated } from './shaders.ts'

const compute = (body, declarations = '') => `RWStructuredBuffer<float> data; ${declarations}
  [numthreads(8, 1, 1)] void main(uint t : SV_GroupIndex, uint3 group : SV_GroupID) {
    ${body}
  }`

describeWith(['dawn'], 'what Tint would reject if it were written as it stands', () => {
  test.each([
    ['division by zero', 'data[0] = t / 0 + t % 0u + 1.0 / 0.0 + 5 / 0;'],
    [
      'arguments out of range',
      'data[0] = sqrt(-1.0) + log(0.0) + acos(2.0) + pow(-2.0, 0.5) + exp(1000.0) + normalize(float2(0, 0)).x;',
    ],
    ['bounds in the wrong order', 'data[0] = clamp(data[1], 2, 1) + smoothstep(1, 1, data[2]) + clamp(t, 5u, 3u);'],
    [
      'overflow in a constant table',
      'static const float big[2] = { 3e38, 0 }; data[0] = big[0] * big[0] + 1 / big[1];',
    ],
    ['a loop with no way out', 'if (t > 100) for (;;) data[0] += 1;'],
    ['an empty struct', 'struct Nothing {}; Nothing a, b[2]; b[t] = a; data[0] = 1;'],
    ['a barrier under a group id', 'for (uint i = 0; i < group.x; i++) GroupMemoryBarrierWithGroupSync();'],
  ])('%s', async (_, body) => {
    expect((await validated(compute(body))).wgsl).toContain('@compute')
  })

  test('a vertex shader with no position', async () => {
    const { wgsl } = await validated('float2 main(float2 uv : UV) : UV { return uv; }', { stage: 'vertex' })
    expect(wgsl).toContain('@builtin(position)')
  })

  test('system values that a shared struct has, and the fragment shader never reads', async () => {
    const { reflection } = await validated(`
      struct Varyings { float4 color : COLOR; float2 clip : SV_ClipDistance; uint id : SV_PrimitiveID; };
      float4 shade(Varyings v) { return v.color; }
      float4 main(Varyings v) : SV_Target { if (v.color.a < 0) return 0; return shade(v); }`)
    expect(reflection.webgpu.features).toEqual([])
  })

  test('matrices and arrays as stage variables', async () => {
    const { wgsl } = await validated(`
      struct Out { float4 position : SV_Position; float3x3 frame : FRAME; int ids[2] : ID; };
      Out main(float4x4 world : WORLD, float4 p : POSITION) { Out o = { mul(world, p), (float3x3)world, 1, 2 }; return o; }`)
    expect(wgsl).toContain('@location(4) p: vec4f')
    expect(wgsl).toContain('@location(4) @interpolate(flat) ids_1: i32')
  })

  test.each([
    [
      'clip-distances',
      'float4 main(float4 p : P, out float2 d : SV_ClipDistance) : SV_Position { d = p.xy; return p; }',
      {},
    ],
    ['primitive-index', 'float4 main(uint id : SV_PrimitiveID) : SV_Target { return id; }', {}],
    ['shader-f16', 'half4 main(half4 c : C) : SV_Target { return c * 0.1h; }', { enable16BitTypes: true }],
    ['subgroups', 'float4 main(float4 c : C) : SV_Target { return c.x > 0 ? WaveActiveMax(c) : c; }', {}],
    [
      'dual-source-blending',
      `struct Out { [[vk::location(0), vk::index(0)]] float4 a : SV_Target0; [[vk::location(0), vk::index(1)]] float4 b : SV_Target1; };
       Out main(float4 c : C) { Out o = { c, 1 - c }; return o; }`,
      {},
    ],
  ])('the feature %s', async (feature, source, options) => {
    expect((await validated(source, options)).reflection.webgpu.features).toEqual([feature])
  })
})

test.each([
  [/'double'/, compute('data[0] = (double)data[1] * (double)data[2];')],
  [/64-bit integers/, compute('data[0] = (uint64_t)t << 40;')],
  [/both read and write.*'rg32float'/, compute('flow[uint2(t, 0)] += 1;', 'RWTexture2D<float2> flow;')],
  [/unbounded arrays/, compute('data[0] = all[t][uint2(0, 0)].x;', 'Texture2D all[];')],
  [/barrier/, compute('if (t > 3) return;\nGroupMemoryBarrierWithGroupSync();')],
  [/barrier/, compute('for (uint i = t; i < 20; i += 8)\nGroupMemoryBarrierWithGroupSync();')],
  [
    /barrier/,
    compute(
      'if (own(t) > 0)\nGroupMemoryBarrierWithGroupSync();',
      'static uint id; uint own(uint t) { id = t; return id; }',
    ),
  ],
])('a located error for %s', (message, source) => {
  expect(refusal(source)).toMatchObject({ code: 'wgsl-unsupported', line: 3, message: expect.stringMatching(message) })
})

test('a group size or a binding too large for WGSL to state is refused', () => {
  expect(refusal('[numthreads(65536, 65536, 1)] void main() {}').message).toMatch(/threads/)
  const source = '[[vk::binding(0x80000000)]] RWBuffer<int> far; [numthreads(1, 1, 1)] void main() { far[0] = 1; }'
  expect(refusal(source).message).toMatch(/binding 2147483648/)
})

test('more inputs than a WGSL function can take are refused', () => {
  const source = 'float4 main(float4 many[300] : MANY) : SV_Target { return many[299]; }'
  expect(refusal(source).message).toMatch(/255 inputs/)
})
