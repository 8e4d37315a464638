import { afterAll, describe, expect, test } from 'vitest'
import { compileAll } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { closeWebgl, validateGlsl } from '../support/webgl.ts'
import { toGlsl } from './support.ts'

const MESH = `
  float4x4 worldViewProjection; float4 tint; float unread;
  Texture2D albedo; SamplerState smooth;
  struct Varyings { float4 position : SV_Position; float2 uv : TEXCOORD0; };
  float4 place(float3 p) { return mul(worldViewProjection, float4(p, 1)); }
  Varyings VSMain(float3 position : POSITION, float2 uv : TEXCOORD) { Varyings v = { place(position), uv }; return v; }
  float4 PSMain(Varyings v) : SV_Target { float4 luminance = albedo.Sample(smooth, v.uv); return luminance * tint; }`

const pixelShader = (body, declarations = '') =>
  `${declarations}\nfloat4 main(float4 at : SV_Position) : SV_Target {\n${body} return 0; }`
const repeat = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join('')

test('it changes no other target', () => {
  const { glsl, reflection, ...others } = toGlsl(MESH, { entryPoint: 'PSMain', wgsl: true })
  const without = toGlsl(MESH, { entryPoint: 'PSMain', wgsl: true, glsl: false })
  expect(glsl).toMatch(/^#version 300 es\n/)
  expect({ ...others, reflection: { ...reflection, glsl: undefined } }).toEqual(without)
})

test('a compute entry point beside drawing ones has no GLSL', () => {
  const { entryPoints } = compileAll(`${MESH} [numthreads(1, 1, 1)] void CSMain() {}`, { glsl: true })
  expect(entryPoints.filter(({ glsl }) => glsl === undefined).map(({ name }) => name)).toEqual(['CSMain'])
})

test('the parts divide the text', () => {
  const { glsl, reflection } = toGlsl(MESH, { entryPoint: 'VSMain', stage: 'vertex' })
  const { directives, declarations, functions, main } = reflection.glsl.parts
  expect(glsl.slice(0, directives)).toBe('#version 300 es\n')
  expect(glsl.slice(directives, declarations)).toMatch(/^(precision .*\n)+\n$/)
  expect(glsl.slice(declarations, functions)).toMatch(/^struct Varyings[^]*v_TEXCOORD0;\n\n$/)
  expect(glsl.slice(functions, main)).toMatch(/^vec4 [^]*vec4 place\(vec3 p\) {\n.*\n}\n\n$/)
  expect(glsl.slice(main)).toMatch(/^void main\(\) {/)
})

test('an engine can choose names', () => {
  const glsl = {
    uniforms: 'loose',
    attributeNames: { position: 'position', TEXCOORD0: 'uv' },
    varyingNames: { TEXCOORD: 'vTextureCoord' },
    uniformNames: { albedo: 'uTexture', worldViewProjection: 'matrix' },
    reservedNames: ['luminance', 'uv'],
  }
  const vertex = toGlsl(MESH, { entryPoint: 'VSMain', stage: 'vertex', glsl })
  const fragment = toGlsl(MESH, { entryPoint: 'PSMain', glsl })
  expect(vertex.glsl).toContain('in vec3 position;\nlayout(location = 1) in vec2 uv;\nout vec2 vTextureCoord;')
  expect(vertex.glsl).toContain('return matrix * vec4(p, 1.0);')
  expect(fragment.glsl).toContain('vec4 luminance_1 = texture(uTexture, ')
  expect(fragment.reflection.glsl.uniforms).toEqual([
    { name: 'tint', resource: '$Globals', type: 'vec4', path: ['tint'], offset: 64, arrays: [] },
  ])
})

test('an unread SV_Position needs no uniform', () => {
  const { reflection } = toGlsl(MESH, { entryPoint: 'PSMain' })
  expect([reflection.glsl.topRowFirst, reflection.glsl.targetHeight]).toEqual([undefined, undefined])
})

test('what GLSL cannot honour gets a warning', () => {
  const codes = (source) => toGlsl(source).warnings.map(({ code }) => code)
  expect(codes('float4 main(float4 a : A) : SV_Target { precise float4 b = a * a + a; return b; }')).toHaveLength(1)
  expect(codes('[earlydepthstencil] float4 main(float4 a : A) : SV_Target { clip(a); return a; }')).toHaveLength(1)
})

describe('is refused at its line', () => {
  const REFUSED = {
    'way to write to a buffer': ['data[0] = 1;', 'RWStructuredBuffer<float> data;'],
    'way to write to a texture': ['image[uint2(0, 0)] = 1;', 'RWTexture2D<float4> image;'],
    'wave operations': ['return WaveActiveSum(at);'],
    "'double'": ['return (double)at.x * at.y;'],
    'multisampled textures': ['return image.Load(0, 0);', 'Texture2DMS<float4> image;'],
    'arrays of cube maps': ['return image.Sample(s, at);', 'TextureCubeArray image; SamplerState s;'],
    'sample offsets but constants': ['return image.Sample(s, at.xy, int2(at.zw));', 'Texture2D image; SamplerState s;'],
    'variables of 64 KiB': ['float4 big[4096]; big[at.x] = 1; return big[at.y];'],
    'nested more than 4 deep': [
      'float a[2][2][2][2][2][2]; a[0][0][0][0][0][at.x] = 1; return a[0][0][0][0][0][at.y];',
    ],
  }
  test.for(Object.entries(REFUSED))('%s', ([words, [body, declarations]]) => {
    const diagnostic = { code: 'glsl-unsupported', line: 3, message: expect.stringContaining(words) }
    expect(() => toGlsl(pixelShader(body, declarations), { spirv: false })).toThrow(
      expect.objectContaining({ diagnostics: expect.arrayContaining([expect.objectContaining(diagnostic)]) }),
    )
  })

  test('a compute shader', () => {
    expect(() => toGlsl('\n[numthreads(1, 1, 1)] void main() {}', { stage: 'compute' })).toThrow(
      /2:\d+.*WebGL2 has no compute shaders/,
    )
  })
})

describeWith(['chromium'], 'WebGL2 accepts', () => {
  afterAll(closeWebgl)
  const ACCEPTED = {
    'a loop with no end': pixelShader('if (at.x > 5) { while (true) { if (at.y > 1) discard; } }'),
    'a function that never returns': pixelShader('if (at.x > 5) return spin();', 'float spin() { for (;;) {} }'),
    'a loop on a variable that never changes': pixelShader(
      'bool more = true; float s = 0; if (at.x > 5) { while (more) { s++; } return s; }',
    ),
    'a loop on a constant of a table': pixelShader(
      'float s = 0; if (at.x > 5) { do { s++; } while (B[1] > 0 && ON); return s; }',
      'static const int B[2] = { 1, 7 }; static const bool ON = true;',
    ),
    'an index from a table, out of range': pixelShader(
      'return A[B[1]] + A[1 + B[0] * 9];',
      'static const float A[2] = { 1, 2 }; static const int B[2] = { 1, 7 };',
    ),
    'the largest variable': pixelShader('float3 big[5461]; big[at.x] = 1; return big[at.y].x;'),
    'the deepest arrays': pixelShader('float a[2][2][2][2][2]; a[0][0][0][0][at.x] = 1; return a[0][0][0][0][at.y];'),
    'an empty struct': pixelShader('Empty e; return of(e);', 'struct Empty {}; float of(Empty e) { return 1; }'),
    'a long chain of else if': pixelShader(`${repeat(300, (i) => `if (at.x < ${i}) return ${i}; else `)} return 1;`),
    'deep nesting around a long expression': pixelShader(
      `${repeat(84, (i) => `if (at.x > ${i}) {`)} return ${repeat(90, () => 'sin(1 + ')}at${')'.repeat(90)}; ${'}'.repeat(84)}`,
    ),
    'the limits of numbers': pixelShader(
      'return at * float4(3.402823466e38, 1e-45, 1.#INF, (int)at.x + (-2147483647 - 1));',
    ),
    'every kind of interpolation': `float4 main(noperspective float4 a : A, sample float4 b : B, noperspective centroid float4 c : C,
      int d : D, bool e : E, uint covered : SV_Coverage, out uint mask : SV_Coverage, out float depth : SV_Depth) : SV_Target {
        mask = covered; depth = d; return a + b + c + e; }`,
    'distances and the place in a point': `float4 main(float2 a : SV_ClipDistance, float b : SV_CullDistance,
      [[vk::builtin("PointCoord")]] float2 c : C) : SV_Target { return float4(a + b, c); }`,
    'a sample index that is not read': 'float4 main(uint i : SV_SampleIndex) : SV_Target { return 1; }',
    'several targets in an array':
      'void main(float4 a : A, out float4 colors[3] : SV_Target1) { for (int i = 0; i < 3; i++) colors[i] = a * i; }',
  }
  test("a vertex shader's rarer builtins", async () => {
    const source = `precise float4 main([[vk::builtin("DrawIndex")]] uint draw : DRAW, out float cull : SV_CullDistance,
      [[vk::builtin("PointSize")]] out float size : PSIZE) : SV_Position { cull = size = draw; return 1; }`
    await expect(validateGlsl(toGlsl(source, { stage: 'vertex' }))).resolves.toBeUndefined()
  })

  test.for(Object.entries(ACCEPTED))('%s', async ([, source]) => {
    await expect(validateGlsl(toGlsl(source))).resolves.toBeUndefined()
  })
})
