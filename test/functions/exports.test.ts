import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { compileFunctions } from '../../packages/core/src/compiler.ts'
import { runOnNaga } from '../support/naga.ts'
import { needs } from '../support/programs.ts'

const LIBRARY = readFileSync(new URL('library.hlsl', import.meta.url), 'utf8')
const HEADER = 'float helper(float x) { return x * 2; }\nfloat broken() { return oops; }\n'

const including = (source: string) => ({ resolveInclude: (fileName: string) => ({ fileName, source }) })
const namesOf = (source: string, options = {}) => Object.keys(compileFunctions(source, options).functions)

describe('the exports', () => {
  test('are the plain functions of the file itself that are not static', () => {
    const source = `#include "header.hlsli"
      static float hidden() { return 1; }
      template <typename T> T same(T x) { return x; }
      struct S { float method() { return 1; } };
      namespace inner { float f() { S s; return same(helper(hidden())) + s.method(); } }
      float inner_f() { return 1; }
      float4 main(float2 uv : TEXCOORD0) : SV_Target { return uv.xyxy; }`
    expect(namesOf(source, including(HEADER))).toEqual(['inner_f_', 'inner_f', 'main'])
  })

  test("are those marked 'export', if any are", () => {
    expect(namesOf('float a() { return 1; } export float b() { return a(); }')).toEqual(['b'])
  })

  test('are the included functions, where the file has none', () => {
    expect(namesOf('#include "header.hlsli"', including('float helper() { return 1; }'))).toEqual(['helper'])
    expect(() => namesOf('static float a() { return 1; }')).toThrow('the file has no function to export')
  })

  test.each([
    ['RWBuffer<float> b;', 'void f() { b[0] = 1; }', 'writes to buffers'],
    ['', 'float f(float x) { return WaveActiveSum(x); }', 'an exported function cannot have'],
    ['', 'uint f() { return WaveGetLaneIndex(); }', "'WaveGetLaneIndex'"],
    ['Texture2D t;', 'Texture2D f() { return t; }', "cannot give back a 'Texture2D<float4>'"],
    ['', 'struct B { uint low : 4; }; uint f(B b) { return b.low; }', 'bit-fields'],
    ['', 'double f() { return 1; }', "'double'"],
    ['groupshared float g;', 'float f() { return g; }', 'groupshared'],
    ['', 'struct M { Texture2D t; float k; }; float f(M m) { return m.k; }', 'numbers in a struct with textures'],
  ])('leave out what a browser cannot run, with a located warning: %s %s', (globals, unfit, cause) => {
    const source = `float fine() { return 1; } ${globals}\n${unfit}`
    const { functions, warnings } = compileFunctions(source)
    expect(Object.keys(functions)).toEqual(['fine'])
    expect(warnings).toMatchObject([{ code: 'function-left-out', line: 2, message: expect.stringContaining(cause) }])
    expect(() => compileFunctions(source.replace(/\w+ f\(/, 'export $&'))).toThrow(cause)
    expect(() => compileFunctions(source, { warnings: { all: 'error' } })).toThrow(cause)
  })

  test('never share a variable that changes', () => {
    const source = 'static uint seed; void start(uint s) { seed = s; } uint next() { return seed++; }'
    expect(() => namesOf(source)).toThrow("'start' and 'next' share 'seed'")
    expect(namesOf(`${source} export uint both() { start(1); return next(); }`)).toEqual(['both'])
  })
})

test('a signature has the arguments, then the uniforms that are used, as they are declared', () => {
  const { f } = compileFunctions(`
    struct Light { float3 color; };
    float unused; ConstantBuffer<Light> light; Texture2D albedo; SamplerState near, smooth; float gain = 2;
    [[vk::constant_id(3)]] const int taps = 4;
    static float scaled(float x) { return x * gain; }
    void f(float gain, out float3 color, SamplerState own, bool on = true) {
      color = scaled(gain) * taps * light.color * albedo.SampleLevel(near, 0, 0).x * albedo.SampleLevel(smooth, 0, 0).y;
    }`).functions
  expect(f).toMatchObject({ returns: { type: 'void' }, isFragmentOnly: false })
  expect(f.parameters).toMatchObject([
    { name: 'gain', source: 'argument', direction: 'in', type: 'float', wgsl: 'f32', glsl: 'float' },
    { name: 'color', source: 'argument', direction: 'out', type: 'float3', wgsl: 'vec3f', glsl: 'vec3' },
    { name: 'on', default: true },
    { name: 'light', source: 'uniform', type: 'Light', members: [{ name: 'color', wgsl: 'vec3f' }] },
    { name: 'albedo', wgsl: 'texture_2d<f32>', glsl: 'highp sampler2D', texture: { wgslSampler: 'sampler' } },
    { name: 'albedo_smooth' },
    { name: 'gain_1', source: 'uniform', default: 2 },
    { name: 'taps', source: 'uniform', default: 4 },
  ])
})

test('the names depend on the code and the scope, and not on how the file was saved', () => {
  const { functions } = compileFunctions(LIBRARY)
  expect(compileFunctions(`\ufeff// A comment.\n${LIBRARY}`.replaceAll('\n', '\r\n')).functions).toEqual(functions)
  expect(compileFunctions(LIBRARY.replace('x, 3', 'x, 4')).functions.wrapped.name).not.toBe(functions.wrapped.name)
  expect(compileFunctions(LIBRARY, { scope: 'b' }).functions.wrapped.name).not.toBe(functions.wrapped.name)
})

test('all the WGSL of two imports makes one shader, which Firefox runs', (context) => {
  needs(context, 'deno', 'dawn')
  const lowest = `static float least = 1.#INF; float lowest(float x) { return least = min(least, x); }
    static float total = 5; static const float start = total; float added(float x) { return (total += x) - start; }`
  const [first, second] = ['a', 'b'].map((scope) => compileFunctions(LIBRARY + lowest, { scope }).functions)
  const code = `${[first, second].flatMap((each) => Object.values(each).map(({ wgsl }) => wgsl)).join('')}
    @group(0) @binding(0) var<storage, read_write> results: array<f32>;
    @compute @workgroup_size(1) fn main() {
      results[0] = ${first.wrappedTwice.name}(-5) + ${second.wrappedTwice.name}(4);
      results[1] = ${first.next.name}(1) + ${first.next.name}(1);
      results[2] = ${first.narrowed.name}(mat3x2f(1, 4, 2, 5, 3, 6), vec3f(1, 10, 100)).y;
      results[3] = ${first.lowest.name}(3) + ${first.lowest.name}(7);
      results[4] = ${first.added.name}(1) + ${first.added.name}(10);
    }`
  const words = [...new Uint32Array(new Float32Array([-2, 23, 654, 6, 12]).buffer)]
  expect(runOnNaga([{ code, words: [0, 0, 0, 0, 0] }])).toEqual([words])
})
