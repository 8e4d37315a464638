import { describe, expect, onTestFinished, test } from 'vitest'
import { startEditor } from './client.ts'

const FILES = {
  'lib/light.hlsli': `#pragma once
struct Light { float power; };
float shade(Light light);
float shade(Light light) { return light.power; }
float shade(float power) { return power; }
#define POWER_OF(light) light.power
`,
  'a.hlsl': `#include "lib/light.hlsli"
Light sun;
float4 main() : SV_Target {
#ifdef FOG
  return sun.power;
#endif
  return shade(sun) + shade(1.0) + POWER_OF(sun);
}`,
  'b.hlsl': `#include "lib/light.hlsli"
float4 main() : SV_Target { Light lamp = { 1 }; return shade(lamp) * lamp.power; }`,
  'other.hlsl': 'struct Light { float power; };\nfloat4 main() : SV_Target { return 1; }',
}

async function start(files = FILES, capabilities?) {
  const editor = await startEditor(files, capabilities)
  onTestFinished(() => editor.stop())
  /** `spot` is a piece of the file with the cursor in it. */
  const at = (method, name, spot, params?) =>
    editor.ask(method, name, files[name].replace(spot.replace('‸', ''), spot), params)
  const places = async (...request) =>
    (await at(...request)).map(
      ({ uri, range: { start } }) => `${editor.nameOf(uri)}:${start.line + 1}:${start.character + 1}`,
    )
  return { editor, at, places }
}

test('definition crosses includes and macros, and knows the overload', async () => {
  const { places } = await start()
  expect(await places('definition', 'a.hlsl', 'sh‸ade(sun)')).toEqual(['lib/light.hlsli:4:7'])
  expect(await places('definition', 'a.hlsl', 'sh‸ade(1.0)')).toEqual(['lib/light.hlsli:5:7'])
  expect(await places('definition', 'a.hlsl', '‸Light sun')).toEqual(['lib/light.hlsli:2:8'])
  expect(await places('definition', 'a.hlsl', 'POWER‸_OF')).toEqual(['lib/light.hlsli:6:9'])
  expect(await places('definition', 'a.hlsl', 'OF(‸sun)')).toEqual(['a.hlsl:2:7'])
  expect(await places('definition', 'a.hlsl', 'lib/li‸ght')).toEqual(['lib/light.hlsli:1:1'])
  expect(await places('definition', 'lib/light.hlsli', '(light) light.‸power')).toEqual(['lib/light.hlsli:2:22'])
  expect(await places('definition', 'lib/light.hlsli', '(light) ‸light')).toEqual(['lib/light.hlsli:6:18'])
})

test('references come from every shader that includes the header', async () => {
  const { places } = await start()
  const found = async (includeDeclaration) =>
    (await places('references', 'a.hlsl', 'sh‸ade(sun)', { context: { includeDeclaration } })).sort()
  expect(await found(false)).toEqual(['a.hlsl:7:10', 'b.hlsl:2:56'])
  expect(await found(true)).toEqual(['a.hlsl:7:10', 'b.hlsl:2:56', 'lib/light.hlsli:3:7', 'lib/light.hlsli:4:7'])
})

describe('rename', () => {
  test("reaches other shaders, a macro's body and an inactive branch, and leaves namesakes", async () => {
    const { editor, at } = await start()
    expect(editor.applied(await at('rename', 'b.hlsl', 'lamp.‸power', { newName: 'watts' }))).toEqual({
      'a.hlsl': FILES['a.hlsl'].replace('.power', '.watts'),
      'b.hlsl': FILES['b.hlsl'].replace('.power', '.watts'),
      'lib/light.hlsli': FILES['lib/light.hlsli'].replaceAll('.power', '.watts').replace('power;', 'watts;'),
    })
  })

  test('changes the marked words and no others', async () => {
    const { editor } = await start({})
    for (const marked of [
      'static float x; float f(float ‸§) { { float x = 1; } return § + ::x; }',
      'float ‸§; float4 main() : SV_Target { return §; } struct S { float4 c : x; };',
      '#if A\n#define ‸§ 1\n#else\n#define § 2\n#endif\n#ifdef §\nstatic int a[§];\n#endif',
      '#define F(‸§) § * §\nstatic int x = F(2);',
      'struct ‸§ { float f(); }; float §::f() { § a = (§)0; return 1; } StructuredBuffer<§> b;',
      'struct S { float ‸§(); float g() { return §(); } }; float S::§() { S s; return s.g(); }',
      'namespace n { enum E { ‸§ }; } static int a = n::§, b = n::E::§; static int x;',
      'template <typename ‸§> § twice(§ a) { return a + a; } static int x = twice(1);',
      'template <typename T> T unused(T ‸§) { return §; } static int x;',
      'template <typename T> struct Box { T ‸§; }; float f(Box<int> a, Box<float> b) { return a.§ + b.§; }',
      'cbuffer C { float ‸§[2][2]; }; float f() { return \\\n§[0][1]; }',
      'static float ‸§;\n#if 0\nstruct S { float x; };\nfloat f(S s, float2 v : x) { return s.x + § + x(1); }\n#endif',
      'struct S {\n#if 0\nhalf §;\n#else\nfloat ‸§;\n#endif\n};',
      'void ‸§() {}\n[patchconstantfunc("§")] void main() {}',
      'static float ‸§; float f(float a,, float b) { return §; }',
      '#pragma fragment §\nfloat4 ‸§() : SV_Target { return 1; }',
      'float4 ‸§() : SV_Target { return 1; } technique10 T { pass P { SetPixelShader(CompileShader(ps_4_0, §())); } }',
    ]) {
      const edit = await editor.ask('rename', 'a.hlsl', marked.replaceAll('§', 'x'), { newName: 'renamed' })
      expect(editor.applied(edit)).toEqual({ 'a.hlsl': marked.replace('‸', '').replaceAll('§', 'renamed') })
    }
  })

  test('is refused where it would change the program', async () => {
    const { editor } = await start({})
    for (const [text, newName, reason] of [
      ['static float g; float f() { float ‸a = 1; return a + g; }', 'g', 'would change its meaning'],
      ['#define G 2\nstatic float ‸a;', 'G', 'would change its meaning'],
      ['float ‸f(float a) { return a; } float g() { return abs(1.0); }', 'abs', 'would change its meaning'],
      ['void f() { float ‸a; float b; }', 'b', 'would no longer compile'],
      ['#define OF(n) n##Map\nstatic float ‸redMap; float f() { return OF(red); }', 'r', 'would change its meaning'],
      ['#define A a\nfloat f(float ‸a) { return A; } float g(float a) { return A; }', 'b', 'would change its meaning'],
      ['struct A { int ‸n; }; struct B { int n; };\n#if 0\nb.n\n#endif', 'm', 'a.hlsl:3 is not compiled'],
      ['struct A { int ‸x; };\n#if 0\nuv.x\n#endif', 'm', 'a.hlsl:3 is not compiled'],
      ['struct A { int ‸n; };\n#if 0\nstruct B { int n; };\n#endif', 'm', 'a.hlsl:3 is not compiled'],
      ['static float ‸a;', 'float4', 'built-in type'],
      ['static float ‸a;', '2a', 'not a name'],
      ['static float a = ‸sin(1);', 'b', 'not declared in any file'],
    ]) {
      await expect(editor.ask('rename', 'a.hlsl', text, { newName }), text).rejects.toThrow(reason)
    }
  })
})

test('document symbols are nested, and only those of the file', async () => {
  const { editor } = await start()
  const text = `#include "lib/light.hlsli"
#define N 2
cbuffer Frame { float time; };
namespace n { struct S { int a; void f() { int local; } }; enum E { One }; }
float4 main(float2 uv : UV) : SV_Target { uv. }`
  const tree = (symbols = []) =>
    symbols.map(({ name, children }) => (children?.length ? `${name}(${tree(children)})` : name)).join(' ')
  expect(tree(await editor.ask('documentSymbol', 'a.hlsl', text))).toBe('N Frame(time) n(S(a f) E(One)) main')
})

test('semantic tokens tell the kinds of names apart, and dim for an editor that has no other way', async () => {
  const { editor } = await start({})
  const text =
    '#define N 2\nstruct S { int a; };\n#if 0\nskipped\n#endif\nint f(S s) { const int k = N; return abs(s.a); }'
  const { data } = await editor.ask('semanticTokens/full', 'a.hlsl', text)
  const { tokenTypes, tokenModifiers } = editor.initialized.capabilities.semanticTokensProvider.legend
  const tokens = []
  for (let i = 0, line = 0, start = 0; i < data.length; i += 5) {
    line += data[i]
    start = data[i + 1] + (data[i] === 0 ? start : 0)
    const modifiers = tokenModifiers.filter((_, bit) => data[i + 4] & (1 << bit))
    tokens.push(
      [text.split('\n')[line].slice(start, start + data[i + 2]), tokenTypes[data[i + 3]], ...modifiers].join(' '),
    )
  }
  expect(tokens.filter((token) => token !== 'int type defaultLibrary')).toEqual([
    'N macro',
    'S struct declaration',
    'a property declaration',
    'skipped comment',
    'f function declaration',
    'S struct',
    's parameter declaration',
    'k variable declaration readonly',
    'N macro',
    'abs function defaultLibrary',
    's parameter',
    'a property',
  ])
})
