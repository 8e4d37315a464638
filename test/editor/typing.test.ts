import { afterAll, describe, expect, test } from 'vitest'
import { startEditor } from './client.ts'

const editor = await startEditor({
  'common.hlsli': `
struct Base { float weight; };
struct Light : Base { float3 colour; float power(float scale) { return scale; } };
/// Dims a light.
/// Twice over.
float dim(Light light, float amount = 1) { return amount; }
float dim(float value) { return value; }
namespace tools { static const int STEPS = 3; float step3(float x) { return x; } }
enum class Mode { Fast, Slow };
#define SCALE(value, by) ((value) * (by)) // Scales it.
`,
  'parts/noise.hlsli': '',
  'notes.txt': '',
})
afterAll(() => editor.stop())

const inMain = (body) => `#include "common.hlsli"
Texture2D albedo; SamplerState linearSampler; ConstantBuffer<Light> sun; StructuredBuffer<Light> lights; float3x2 m;
float4 main(float2 uv : TEXCOORD0) : SV_Target {
  Light light;
  { float gone; }
  ${body}
  float later = 1;
  return later;
}
float after() { return 1; }`

const labels = async (text, params?) =>
  (await editor.ask('completion', 'a.hlsl', text, params)).map(({ label }) => label)

describe('completion', () => {
  test('offers the names that are in sight, and no others', async () => {
    const found = await labels(inMain('float x = ‸'))
    expect(found).toEqual(
      expect.arrayContaining(['uv', 'light', 'albedo', 'dim', 'Light', 'SCALE', 'lerp', 'float3', 'return']),
    )
    expect(
      found.filter((name) => ['gone', 'later', 'after', 'STEPS', 'colour', 'amount', 'abort'].includes(name)),
    ).toEqual([])
  })

  test.each([
    'light.‸',
    'light.‸;',
    'light.co‸',
    'float x = 1 + light.‸',
    'if (light.‸',
    'if (light.‸) return 0;',
    'for (int i = 0; i < light.‸',
    'float x = max(1, dim(light.‸',
    'float x = unknown(light.‸);',
    'float x = SCALE(light.‸, 2);',
    'float x = SCALE(light.‸',
    'float x = true ? light.‸',
    '((light)).‸',
    'sun.‸',
    'lights[0].‸',
    'float x[2] = { 1, light.‸ };',
    'float x[2] = { 1, abs(light.‸',
  ])('offers the members in %s', async (body) => {
    expect((await labels(inMain(body))).sort()).toEqual(['colour', 'power', 'weight'])
  })

  test('works where the file ends in the statement, or an include is missing', async () => {
    expect(await labels('#include "gone.hlsli"\nvoid f(float2 v) { if (true) { v.‸')).toEqual([
      'x',
      'y',
      'xy',
      'r',
      'g',
      'rg',
    ])
    expect(await labels('float f(float v) { return v.‸\nfloat g() { return 1; }')).toContain('xxx')
    expect(await labels('void f(float2 first) { float second; ‸')).toEqual(expect.arrayContaining(['first', 'second']))
  })

  test('reads a file that tests the stage for a stage that it has', async () => {
    const main = '[numthreads(1, 1, 1)] void main(uint2 id : SV_GroupID) { id.‸ }'
    expect(await labels(`#if __SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE\n${main}\n#endif`)).toContain('xy')
  })

  test('keeps the declaration on the line below', async () => {
    const hover = await editor.ask('hover', 'a.hlsl', 'void f(float2 v) {\n  v.\n  float3 kept = 1;\n  ‸kept.x = 2;\n}')
    expect(hover.contents.value).toContain('float3 kept')
  })

  test.each([
    ['albedo.Sample(linearSampler, uv).‸', ['xyz', 'rgba'], ['Sample']],
    ['m.‸', ['_m21', '_32'], ['_m02', 'x']],
    ['albedo.‸', ['Sample', 'GetDimensions'], ['Append', 'GatherCmpBlue']],
    ['tools::‸', ['STEPS', 'step3'], ['dim']],
    ['Mode::‸', ['Fast', 'Slow'], ['dim']],
    ['[‸', ['unroll', 'branch'], ['uv']],
    ['[[vk::‸', ['binding'], ['unroll']],
    ['lights[‸', ['uv'], ['unroll']],
    ['float x = true ? 1 : ‸', ['uv'], ['SV_Target']],
    ['#ifdef ‸', ['SCALE'], ['uv']],
    ['#‸', ['include', 'define'], ['uv']],
  ])('knows what fits in %s', async (body, wanted, unwanted) => {
    const found = await labels(inMain(body))
    expect(found).toEqual(expect.arrayContaining(wanted))
    expect(found.filter((name) => unwanted.includes(name))).toEqual([])
  })

  test.each(['struct S { float4 p : ‸ };', 'float4 main(uint i : SV_‸', 'float4 main() : ‸'])(
    'offers semantics in %s',
    async (text) => {
      expect(await labels(text)).toEqual(expect.arrayContaining(['SV_Position', 'SV_Target', 'TEXCOORD']))
    },
  )

  test.each(['// light.‸', '/* a\n ‸ */', 'float x = 1.‸', 'printf("a‸");'])('is silent in %s', async (body) => {
    expect(await labels(inMain(body))).toEqual([])
  })

  test("is silent after an index's bracket, unless it is asked", async () => {
    expect(await labels(inMain('lights[‸'), { context: { triggerKind: 2, triggerCharacter: '[' } })).toEqual([])
  })

  test('offers include paths', async () => {
    expect((await labels('#include "‸')).sort()).toEqual(['common.hlsli', 'parts/'])
    expect(await labels('#include "parts/no‸"')).toEqual(['noise.hlsli'])
  })

  test('describes the item that is looked at', async () => {
    const items = await editor.ask('completion', 'a.hlsl', inMain('‸'))
    const resolved = await editor.connection.sendRequest(
      'completionItem/resolve',
      items.find(({ label }) => label === 'SCALE'),
    )
    expect(resolved).toMatchObject({
      detail: '#define SCALE(value, by) ((value) * (by))',
      documentation: { value: 'Scales it.' },
    })
  })

  test('describes an intrinsic', async () => {
    const items = await editor.ask('completion', 'a.hlsl', inMain('‸'))
    const cross = items.find(({ label }) => label === 'cross')
    const { documentation } = await editor.connection.sendRequest('completionItem/resolve', cross)
    expect(documentation.value).toContain('perpendicular')
  })
})

test.each([
  ['dim(light, ‸', 'float amount = 1'],
  ['dim(‸1.0);', 'float value'],
  ['dim(light, float2(1, ‸', 'float amount = 1'],
  ['dim(max(1, 2), ‸', 'float amount = 1'],
  ['light.power(‸', 'float scale'],
  ['tools::step3(‸', 'float x'],
  ['SCALE(1, ‸', 'by'],
  ['sincos(1, ‸', 'out T'],
  ['cross(1, ‸', 'vector<T, 3>'],
  ['albedo.SampleGrad(linearSampler, uv, ‸', 'ddx'],
])('signature help marks the parameter in %s', async (body, expected) => {
  const { signatures, activeSignature, activeParameter } = await editor.ask('signatureHelp', 'a.hlsl', inMain(body))
  const { label, parameters } = signatures[activeSignature]
  expect(label.slice(...parameters[activeParameter].label)).toBe(expected)
})

describe('hover', () => {
  const hover = async (text) => (await editor.ask('hover', 'a.hlsl', text))?.contents.value

  test('shows the overload that is called, with its comment', async () => {
    const expected = '```hlsl\nfloat dim(Light light, float amount = 1)\n```\n\nDims a light.\nTwice over.'
    expect(await hover(inMain('d‸im(light);'))).toBe(expected)
    expect(await hover(inMain('d‸im(2.0);'))).toBe('```hlsl\nfloat dim(float value)\n```')
  })

  test.each([
    ['light.co‸lour;', 'float3 colour'],
    ['RAY_FLAG_FORCE_‸OPAQUE;', 'uint RAY_FLAG_FORCE_OPAQUE = 1'],
    ['uv.y‸yx;', 'float3 yyx'],
    ['tools::ST‸EPS;', 'static const int STEPS = 3'],
    ['Li‸ght other;', 'struct Light : Base'],
    ['int a = 1, ‸b[2] = { 1, 2 };', '\nint b[2]\n'],
    ['albedo.Sam‸ple(linearSampler, uv);', 'float4 Sample(SamplerState, float2)'],
  ])('shows the type in %s', async (body, expected) => {
    expect(await hover(inMain(body))).toContain(expected)
  })

  test('explains an intrinsic', async () => {
    expect(await hover(inMain('le‸rp(uv, uv, 0.5);'))).toMatch(
      /^```hlsl\nfloat2 lerp\(float2, float2, float2\)\n```\n\n\S.{10,}/,
    )
  })

  test("takes no comment that is another line's", async () => {
    const text = 'float a; // Of a.\nfloat ‸b;\n// Of c.\nfloat c;'
    expect(await hover(text)).toBe('```hlsl\nfloat b\n```')
    expect(await hover('// A licence.\n\n/** Of b. */\nfloat ‸b;')).toBe('```hlsl\nfloat b\n```\n\nOf b.')
  })
})
