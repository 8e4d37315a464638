import { describe, expect, test } from 'vitest'
import { testProgram } from '../../../../test/values/program.ts'
import { compile } from '../compiler.ts'
import { disassemble } from '../inspect.ts'

function count(source, opcode, options = {}) {
  return (
    disassemble(compile(source, options).spirv).match(new RegExp(` ${opcode}\\b(?!.*\\(ptr\\) Variable)`, 'g'))
      ?.length ?? 0
  )
}

describe('legalising', () => {
  const counting = ['first', 'second']
  const before = 'StructuredBuffer<float> first; StructuredBuffer<float> second; RWStructuredBuffer<float> spare;'

  testProgram('a variable holds one resource and then another', {
    before,
    body: 'StructuredBuffer<float> b = first; put(b[1]); b = second; put(b[2]);',
    counting,
    values: [1, 2],
  })

  testProgram('a resource is chosen at run time', {
    before: `${before}
      RWStructuredBuffer<float> pick(int which) { for (int i = 0; i < 3; i++) if (i == which) return spare; return results; }
      struct Target { RWStructuredBuffer<float> buffer; int at; };`,
    body: `
      Target targets[2] = { spare, 7, results, 1 };
      pick(n(5))[0] = 10; pick(n(2))[0] = 20;
      for (int i = 0; i < n(2); i++) targets[i].buffer[targets[i].at] = 30 + i;
      count = 2; put(spare[0]); put(spare[7]);`,
    counting: ['spare'],
    values: [10, 31, 20, 30],
  })

  testProgram('a static resource is set in one function and used in another', {
    before: `${before} static StructuredBuffer<float> current = first; void flip() { current = second; } float read() { return current[3]; }`,
    body: 'put(read()); flip(); put(read());',
    counting,
    values: [3, 3],
  })

  const TEXTURE = 'Texture2D image; SamplerState how;'

  test.each([true, false])('a texel offset becomes constant through loops and calls (optimize: %s)', (optimize) => {
    const source = `${TEXTURE}
      float4 tap(float2 uv, int2 offset) { return image.Sample(how, uv, offset); }
      float4 main(float2 uv : UV) : SV_Target {
        float4 sum = 0;
        for (int y = -1; y <= 1; y++) for (int x = 0; x < 2; x++) sum += tap(uv, int2(x, y));
        return sum;
      }`
    expect(compile(source, { optimize }).warnings).toEqual([])
    expect(count(source, 'ImageSampleImplicitLod', { optimize })).toBe(6)
  })

  test('a function that is given resources directly keeps its name', () => {
    const { wgsl } = compile(
      `${TEXTURE} float4 fetch(Texture2D from, float2 uv) { return from.Sample(how, uv); }
      float4 main(float2 uv : UV) : SV_Target { return fetch(image, uv); }`,
      { wgsl: true },
    )
    expect(wgsl).toContain('fn fetch(')
  })
})

describe('optimising', () => {
  const shader = (before, body) => `${before} float4 main(float4 v : V) : SV_Target { ${body} }`

  test('splits a struct, and needs no variable for its parts', () => {
    const source = shader(
      'struct S { float a; float3 b[2]; };',
      'S s; s.a = v.x; s.b[1] = v.yzw; return float4(s.b[1], s.a);',
    )
    expect(count(source, 'AccessChain')).toBe(0)
  })

  test('computes a repeated value once, and a dead one never', () => {
    const source = shader('', 'float4 dead = v - 1; return (v * v) / (v * v + 1);')
    expect([count(source, 'FMul'), count(source, 'FSub')]).toEqual([1, 0])
  })

  test('inlines a function with one call, early returns and all, and keeps a large one with several', () => {
    const helper =
      'float4 f(float4 x) { if (x.x < 0) return 0; return sin(x) * cos(x) + exp(x) * log(x) - sqrt(x) / tan(x); }'
    expect(count(shader(helper, 'return f(v);'), 'FunctionCall')).toBe(0)
    expect(count(shader(helper, 'return f(f(f(v)));'), 'FunctionCall')).toBe(3)
  })

  testProgram('a load is repeated after a store that may change it', {
    before: 'RWStructuredBuffer<float> spare; groupshared float cell; void touch() { cell += 1; spare[4] += 1; }',
    body: `
      put(spare[4]); spare[n(4)] = 9; put(spare[4]); cell = 1; put(cell);
      for (int i = 0; i < n(2); i++) { put(cell); touch(); } touch(); put(spare[4]);`,
    counting: ['spare'],
    values: [4, 9, 1, 1, 2, 12],
  })
})

describe('tracing inputs', () => {
  const options = { stage: 'fragment', enable16BitTypes: true }
  const calls = ['EvaluateAttributeAtCentroid(v)', 'EvaluateAttributeAtSample(v, 1)', 'EvaluateAttributeSnapped(v, 1)']

  test.each(calls)('%s takes 32-bit floats, and refuses 16-bit ones', (call) => {
    const source = (type) => `float4 main(${type} v : COLOR) : SV_Target { return ${call}; }`
    expect(count(source('float4'), 'ExtInst', options)).toBe(1)
    expect(() => compile(source('half4'), options)).toThrow(/only attributes of 32-bit floats/)
  })
})
