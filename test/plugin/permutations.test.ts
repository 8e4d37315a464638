import { describe, expect, test } from 'vitest'
import { describeWith } from '../support/programs.ts'
import { BUNDLERS } from './bundlers.ts'
import { drawPixel, importFrom } from './exports.ts'
import { load, MESH, Project } from './project.ts'

const group = (sizes: string, prelude = '') => `${prelude}\n[numthreads(${sizes})] void main() {}\n`
const sizesOf = (exports) => exports.default.reflection.workgroupSize

describe('?vary=', () => {
  test.each(Object.keys(BUNDLERS))('gives in %s what compileFile gives with the same macros', async (bundler) => {
    const project = new Project({ 'a.hlsl': group('1 + FOG, LIGHTS, BASE') })
    const specifier = './a.hlsl?vary=FOG&vary=LIGHTS=1,2,4&define=BASE=3'
    const { exports } = await importFrom(project, specifier, { wgsl: true }, bundler)
    expect(Object.keys(exports)).toEqual(['variants'])
    for (const macros of [{ FOG: true, LIGHTS: 4 }, { LIGHTS: 2, FOG: false }, { LIGHTS: 1 }]) {
      const defines = { FOG: false, BASE: 3, ...macros }
      const expected = load('unplugin-hlsl/node').compileFile(project.path('a.hlsl'), { defines, wgsl: true })
      const { spirv, reflection, wgsl, main } = exports.variants(macros)
      expect([[...spirv], reflection, wgsl]).toEqual([[...expected.spirv], expected.reflection, expected.wgsl])
      expect(main).toBe(exports.variants(macros).default)
    }
  })

  test.each([
    ['#if', '#if FOG\n#define N 2\n#else\n#define N 1\n#endif'],
    ['#ifdef', '#ifdef FOG\n#define N 2\n#else\n#define N 1\n#endif'],
    ['#ifndef', '#ifndef FOG\n#define N 1\n#else\n#define N 2\n#endif'],
    ['defined', '#if defined(FOG)\n#define N 2\n#else\n#define N 1\n#endif'],
    ['a default', '#ifndef FOG\n#define FOG 1\n#endif\n#define N (1 + FOG)'],
    ['the code', 'static const int N = FOG ? 2 : 1;'],
  ])('a switch is on or off to %s', async (_, prelude) => {
    const { exports } = await importFrom(new Project({ 'a.hlsl': group('N, 1, 1', prelude) }), './a.hlsl?vary=FOG')
    expect([undefined, { FOG: false }, { FOG: true }].map((macros) => sizesOf(exports.variants(macros))[0])).toEqual([
      1, 1, 2,
    ])
  })

  test('takes words and fractions for values, and lists what was built when asked for anything else', async () => {
    const project = new Project({ 'a.hlsl': group('Q, int(S * 2), 1', '#define LOW 1\n#define HIGH 8') })
    const { variants } = (await importFrom(project, './a.hlsl?vary=Q=LOW,HIGH&vary=S=0.5,1.0')).exports
    expect(sizesOf(variants({ Q: 'HIGH', S: 1 }))).toEqual([8, 2, 1])
    for (const macros of [{ Q: 'MID', S: 1 }, { Q: 'LOW' }, { Q: 'LOW', S: 1, FOG: false }]) {
      expect(() => variants(macros)).toThrow(/was not built.*\n\{ Q: LOW, S: 0.5 \}\n(.*\n){2}\{ Q: HIGH, S: 1 \}$/)
    }
  })

  test('stores equal outputs once', async () => {
    const project = new Project({ 'a.hlsl': MESH.replace('return tint', 'return tint * (1 + A)') })
    const { exports, code } = await importFrom(project, './a.hlsl?vary=A&vary=B&vary=C', { wgsl: true })
    const count = (text: string) => code.split(text).length - 1
    expect(['@vertex', '@fragment', '"stage":"vertex"', '"stage":"fragment"'].map(count)).toEqual([1, 2, 1, 1])
    expect(exports.variants({ B: true })).toBe(exports.variants({ C: true }))
    expect(exports.variants({ A: true }).VSMain).toBe(exports.variants().VSMain)
    expect(exports.variants({ A: true }).PSMain.wgsl).not.toBe(exports.variants().PSMain.wgsl)
  })

  test('keeps apart shaders that differ only in their reflection', async () => {
    const project = new Project({ 'a.hlsl': group('1, 1, 1', '#if A\nTexture2D unused;\n#endif') })
    const { variants } = (await importFrom(project, './a.hlsl?vary=A')).exports
    const [off, on] = [variants().default, variants({ A: true }).default]
    expect([off.reflection.resources.length, on.reflection.resources.length]).toEqual([0, 1])
  })

  test('follows the includes of every variant, and warns once', async () => {
    const prelude = 'float2 firstTwo(float4 v) { return v; }\n#if A\n#include "on.h"\n#else\n#define N 1\n#endif'
    const project = new Project({ 'a.hlsl': group('N, 1, 1', prelude) })
    for (const value of [2, 2, 3]) {
      project.write({ 'on.h': `#define N ${value}\n` })
      const { exports, warnings } = await importFrom(project, './a.hlsl?vary=A&vary=B')
      expect([sizesOf(exports.variants({ A: true }))[0], warnings.length]).toEqual([value, 1])
    }
    expect(project.takeCompiled()).toEqual(['a.hlsl', 'a.hlsl'])
  })

  test('names the variant that has an error', async () => {
    const project = new Project({ 'a.hlsl': group('1, 1, 1', '#if A && N == 2\n#error no\n#endif') })
    await expect(importFrom(project, './a.hlsl?vary=N=1,2&vary=A')).rejects.toThrow(
      /a\.hlsl:2:.*variant \{ A: true, N: 2 \}/s,
    )
  })

  test('is refused past the limit', async () => {
    const project = new Project({ 'a.hlsl': group('1, 1, 1') })
    const switches = (count: number) => `./a.hlsl?${Array.from({ length: count }, (_, i) => `vary=S${i}`).join('&')}`
    await expect(importFrom(project, switches(40))).rejects.toThrow('1099511627776 variants, and at most 256')
    await importFrom(project, switches(2), { maxVariants: 4 })
    await expect(importFrom(project, switches(2), { maxVariants: 3 })).rejects.toThrow('4 variants, and at most 3')
  })
})

describe("Unity's pragmas", () => {
  const UNITY = group(
    'X, Y, 1',
    `#pragma multi_compile _ WIDE WIDER
     #pragma shader_feature TALL
     #if defined(WIDER)
     #define X 3
     #elif defined(WIDE)
     #define X 2
     #else
     #define X 1
     #endif
     #ifdef TALL
     #define Y 2
     #else
     #define Y 1
     #endif`,
  )

  test("declare variants, beside the file's own exports", async () => {
    const { exports } = await importFrom(new Project({ 'a.hlsl': UNITY }), './a.hlsl')
    expect(sizesOf(exports)).toEqual([1, 1, 1])
    expect(sizesOf(exports.variants({ WIDER: true, WIDE: false, TALL: true }))).toEqual([3, 2, 1])
    expect(sizesOf(exports.variants({ WIDE: true }))).toEqual([2, 1, 1])
    expect(() => exports.variants({ WIDE: true, WIDER: true })).toThrow('was not built')
  })

  test('give way to the query, and combine with it', async () => {
    const project = new Project({ 'a.hlsl': UNITY.replace('X, Y, 1', 'X, Y, Z') })
    const { variants } = (await importFrom(project, './a.hlsl?define=WIDE&vary=Z=4,5', { maxVariants: 4 })).exports
    expect(sizesOf(variants({ TALL: true, Z: 5 }))).toEqual([2, 2, 5])
  })

  test('with no empty choice start from the first, where the file needs one', async () => {
    const prelude = '#pragma multi_compile LOW HIGH\n#if LOW\n#define N 1\n#elif HIGH\n#define N 8\n#endif'
    const { exports } = await importFrom(new Project({ 'a.hlsl': group('N, 1, 1', prelude) }), './a.hlsl')
    expect([exports, exports.variants({ HIGH: true })].map((each) => sizesOf(each)[0])).toEqual([1, 8])
  })

  test('leave out, with a warning, a variant that has an error and variants past the limit', async () => {
    const project = new Project({ 'a.hlsl': `${UNITY}#if defined(WIDER) && defined(TALL)\n#error too large\n#endif\n` })
    const { exports, warnings } = await importFrom(project, './a.hlsl')
    expect(warnings).toEqual([expect.stringMatching(/too large.*variant-not-built.*TALL: true, WIDER: true/s)])
    expect(() => exports.variants({ WIDER: true, TALL: true })).toThrow('was not built')

    const limited = await importFrom(project, './a.hlsl', { maxVariants: 5 })
    expect(limited.warnings).toEqual([expect.stringContaining('6 variants')])
    expect([sizesOf(limited.exports), limited.exports.variants]).toEqual([[1, 1, 1], undefined])
    await expect(importFrom(project, './a.hlsl', { warnings: { all: 'error' } })).rejects.toThrow('too large')
  })

  test("name a file's pair of stages, and kernels with their macros", async () => {
    const project = new Project({
      'pair.hlsl': `#pragma vertex VSMain\n#pragma fragment Other\n${MESH}float4 Other() : SV_Target { return 0; }`,
      'kernels.hlsl': `#pragma kernel Small N=2\n#pragma kernel Large N=8
        [numthreads(N, 1, 1)] void Small() {}\n[numthreads(N, 1, 1)] void Large() {}`,
    })
    const pair = (await importFrom(project, './pair.hlsl')).exports
    expect([pair.vertex, pair.fragment, pair.PSMain.reflection.stage]).toEqual([pair.VSMain, pair.Other, 'fragment'])
    const { Small, Large } = (await importFrom(project, './kernels.hlsl')).exports
    expect([Small, Large].map(({ reflection }) => reflection.workgroupSize[0])).toEqual([2, 8])
  })
})

describeWith(['dawn'], 'in Dawn', () => {
  test('64 variants from one import each draw their own colour', async () => {
    const project = new Project({
      'uber.hlsl': `
        struct Varyings { float4 position : SV_Position; float red : TEXCOORD0; float green : TEXCOORD1; };
        Varyings VSMain(uint id : SV_VertexID) {
          Varyings result = { float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), 10 * LIGHTS, 5 };
        #ifdef SKINNED
          result.green += 100;
        #endif
          return result;
        }
        float4 PSMain(float green : TEXCOORD1, float red : TEXCOORD0) : SV_Target {
          float blue = 0;
        #if FOG
          blue += 40;
        #endif
          if (SHADOWS) blue += 80;
          return float4(red, green, blue, GLASS ? 128 : 255) / 255;
        }`,
    })
    const specifier = './uber.hlsl?vary=FOG&vary=SHADOWS&vary=SKINNED&vary=GLASS&vary=LIGHTS=1,2,4,8'
    const { variants } = (await importFrom(project, specifier, { spirv: false })).exports
    for (let bits = 0; bits < 64; bits++) {
      const [FOG, SHADOWS, SKINNED, GLASS] = [1, 2, 4, 8].map((bit) => (bits & bit) !== 0)
      const LIGHTS = 1 << (bits >> 4)
      const expected = [10 * LIGHTS, SKINNED ? 105 : 5, (FOG ? 40 : 0) + (SHADOWS ? 80 : 0), GLASS ? 128 : 255]
      expect(await drawPixel(variants({ FOG, SHADOWS, SKINNED, GLASS, LIGHTS }))).toEqual(expected)
    }
  })
})
