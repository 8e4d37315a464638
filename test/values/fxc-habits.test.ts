import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { testProgram } from './program.ts'

const MAIN = '[numthreads(1, 1, 1)] void main()'
const MACROS = `
  #define WEIGH(a, b, c) ((a) + (b) * 10 + (c) * 100)
  #define ALIAS WEIGH
  #define PAIR(x) x, max(x, 4)
`

for (const options of [{ hlslVersion: 2016 }, { dx9: true }]) {
  testProgram(`an argument that expands to two counts as two, with ${JSON.stringify(options)}`, {
    before: MACROS,
    body: 'put(ALIAS(1, PAIR(n(2)))); put(ALIAS(PAIR(5), 6));',
    options,
    values: [421, 655],
  })
}

test('later versions count arguments as C does', () => {
  const source = `${MACROS} ${MAIN} { ALIAS(1, PAIR(2)); }`
  expect(() => compile(source, { hlslVersion: 2018 })).toThrow(/takes 3 arguments, but is given 2/)
})

test.each([{ hlslVersion: 2016 }, { hlslVersion: 2018 }, { dx9: true }])(
  'a sampler2D that goes to a method is a plain sampler, with %j',
  (options) => {
    const source = `
      Texture2D picture; sampler2D direct; samplerCUBE passed;
      float4 read(samplerCUBE how, float2 uv) { return picture.Sample(how, uv); }
      float4 main(float2 uv : TEXCOORD0) : SV_Target { return picture.Sample(direct, uv) + read(passed, uv); }`
    const { resources } = compile(source, { ...options, wgsl: true }).reflection
    expect(resources.map(({ kind }) => kind)).toEqual(['sampledImage', 'sampler', 'sampler'])
  },
)

test('a sampler2D that goes to tex2D keeps its texture', () => {
  const source = `
    Texture2D picture; sampler2D plain; sampler2D whole;
    float4 main(float2 uv : TEXCOORD0) : SV_Target { return picture.Sample(plain, uv) + tex2D(whole, uv); }`
  const { resources } = compile(source, { dx9: true }).reflection
  expect(resources.map(({ kind }) => kind)).toEqual(['sampledImage', 'sampler', 'combinedImageSampler'])
})

test("Unity's fixed types get a hint", () => {
  expect(() => compile(`${MAIN} { fixed4 color; }`)).toThrow(/Unity's headers, so write 'half4'/)
  expect(() => compile(`${MAIN} { float2 uv = fixed2(0, 1); }`)).toThrow(/'#define fixed2 half2'/)
})

testProgram('a uniform that is assigned is a copy, which starts with its value', {
  before: `
    float4 loose; cbuffer Table { float4 rows[2]; };
    static float early = loose.w; void halve(inout float x) { x /= 2; } float sum() { return loose.y + rows[1].x; }`,
  body: 'put(sum()); loose.y += 10; halve(rows[n(1)].x); put(sum()); loose.w = 0; put(early); put(loose.z);',
  options: { hlslVersion: 2016 },
  counting: ['$Globals', 'Table'],
  values: [5, 13, 3, 2],
})

test('later versions keep uniforms read-only', () => {
  expect(() => compile(`float u; ${MAIN} { u = 1; }`, { hlslVersion: 2018 })).toThrow(
    /is a uniform, which is read-only/,
  )
})

test('a uniform whose register lies within another is moved', () => {
  const source = `
    float4x4 world : register(c0); float3x3 normals : register(c3); float4 tint : register(c8); float plain;
    float4 main(float3 at : POSITION) : SV_Position { return float4(mul(mul(at, (float3x3)world), normals), plain) * tint; }`
  const { reflection, warnings } = compile(source, { dx9: true })
  const offsets = reflection.resources[0].layout.members.map(({ name, offset }) => `${name} ${offset}`)
  expect(offsets).toEqual(['world 0', 'tint 128', 'normals 144', 'plain 192'])
  expect(warnings.map(({ code }) => code)).toEqual(['moved-offset'])
  expect(() => compile(source)).toThrow(/'normals' overlaps 'world'/)
})
