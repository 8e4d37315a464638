import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { compileAll } from '../../packages/core/src/compiler.ts'
import { SERVER, startEditor } from './client.ts'

const MAIN = 'float4 main() : SV_Target { return 1; }\n'
const editor = await startEditor(
  {
    'web/hlsl.config.json': '{ "wgsl": true, "includeDirs": ["../lib"], "defines": { "COUNT": 2 } }',
    'lib/tint.hlsli': 'static const float TINT = 0.5;\n',
    'broken/hlsl.config.json': '{ "wgls": true }',
    'scene/scene.hlsl': `#define real float\nstruct Light { real power; };\n#include "middle.hlsli"\n${MAIN}`,
    'scene/middle.hlsli': '#include "shade.hlsli"\n',
    'scene/shade.hlsli': 'real shade(Light light) { return light.power; }\n',
    'bad.hlsli': '\nfloat bad = nothing;\n',
  },
  { textDocument: { publishDiagnostics: { tagSupport: { valueSet: [1] } } } },
)
afterAll(async () => {
  expect(editor.logged).toEqual([])
  expect(await editor.stop()).toBe(0)
})

const brief = async (name, text?) =>
  (await editor.diagnose(name, text)).map(({ range, code }) => `${range.start.line + 1} ${code}`)

test('no build holds or loads the analysis', () => {
  const folder = dirname(SERVER)
  const holders = readdirSync(folder).filter(
    (name) =>
      /\.c?js$/.test(name) && /hiddenErrors|language-server\.cjs/.test(readFileSync(join(folder, name), 'utf8')),
  )
  expect(holders).toEqual(['language-server.cjs'])
})

test('without --stdio it says how it is started', () => {
  const { status, stderr } = spawnSync(process.execPath, [SERVER], { encoding: 'utf8' })
  expect([status, stderr]).toEqual([2, expect.stringContaining('--stdio')])
})

test("the errors and warnings are the build's", async () => {
  const source = 'float4 main(float4 c : COLOR) : SV_Target {\n  float2 v = c;\n  return /* 😀 */ colour;\n}\n'
  let expected
  try {
    compileAll(source)
  } catch (error) {
    expected = error.diagnostics.map(({ code, message, severity }) => ({
      code,
      message,
      severity: severity === 'error' ? 1 : 2,
    }))
  }
  const diagnostics = await editor.diagnose('a.hlsl', source)
  expect(diagnostics).toHaveLength(2)
  expect(diagnostics).toMatchObject(expected)
  expect(editor.textIn('a.hlsl', diagnostics[1].range)).toBe('colour')
  expect(await brief('a.hlsl', MAIN)).toEqual([])
})

test('the config file gives the targets, the folders and the macros', async () => {
  const doubles = 'RWStructuredBuffer<double> d;\n[numthreads(1, 1, 1)] void main() { d[0] += 1; }'
  expect(await brief('a.hlsl', doubles)).toEqual([])
  expect(await editor.diagnose('web/a.hlsl', doubles)).toMatchObject([
    { message: expect.stringMatching(/double|64-bit/) },
  ])
  expect(
    await brief('web/a.hlsl', '#include "tint.hlsli"\nfloat4 main() : SV_Target { return TINT * COUNT; }'),
  ).toEqual([])
  expect(await brief('broken/a.hlsl', MAIN)).toEqual(['1 bad-config'])
})

test('a change of the config file on disk counts at once', async () => {
  expect(await brief('later/a.hlsl', 'float4 main() : SV_Target { return LEVEL; }')).toEqual(['1 undeclared-name'])
  editor.write('later/hlsl.config.json', '{ "defines": { "LEVEL": 1 } }')
  const next = editor.nextDiagnostics('later/a.hlsl')
  const changes = [{ uri: editor.uriOf('later/hlsl.config.json'), type: 1 }]
  await editor.connection.sendNotification('workspace/didChangeWatchedFiles', { changes })
  expect(await next).toEqual([])
})

describe('one error hides no other', () => {
  const other = '\nfloat g() { return float2(1, 2).z; }\n'
  test.each([
    ['a member that is being typed', 'float f(float3 v) { v. ; return v.x; }', '1 syntax'],
    ['a missing operand', 'float f(float3 v) { float a = 1 + ; return a; }', '1 syntax'],
    ['an open call', 'float f(float3 v) { float a = max(v.x, ; return a; }', '1 syntax'],
    ['a broken signature', 'float f(float3 v,, int i) { return 1; } float h() { return f(1, 2); }', '1 syntax'],
    ['a missing include', '#include "gone.hlsli"', '1 missing-include'],
  ])('%s', async (_, first, expected) => {
    expect(await brief('a.hlsl', first + other + MAIN)).toEqual([expected, '2 bad-swizzle'])
  })

  test('a missing brace', async () => {
    const found = await brief('a.hlsl', `float f() { if (true) { return 1; }\nfloat h() { return f(); }${other}${MAIN}`)
    expect(found).toEqual(['2 syntax', '3 bad-swizzle'])
  })

  test('a body that has lost its opening brace gives no errors of meaning', async () => {
    const found = await brief('a.hlsl', 'float f(float a, floa\n  float b = 1;\n  float c = a;\n}')
    expect(found.filter((each) => !each.endsWith('syntax'))).toEqual([])
  })

  test('names that a missing file may declare are not marked', async () => {
    const source =
      '#include "gone.hlsli"\n#include "too.hlsli"\nfloat4 main() : SV_Target { Light l; return shade(l); }'
    expect(await brief('a.hlsl', source)).toEqual(['1 missing-include', '2 missing-include'])
  })
})

describe('a header', () => {
  test('is read as a shader that includes it sees it, with the bodies that nothing calls', async () => {
    expect(await brief('scene/shade.hlsli')).toEqual([])
    expect(await brief('scene/shade.hlsli', 'real shade(Light light) { return light.colour; }')).toEqual([
      '1 unknown-member',
    ])
  })

  test('finds a shader in the folder above, with no workspace', async () => {
    const lone = await startEditor({ 'a.hlsl': `#define N 1\n#include "parts/n.hlsli"\n${MAIN}` }, {}, false)
    lone.write('parts/n.hlsli', 'static int n = N;')
    expect(await lone.diagnose('parts/n.hlsli')).toEqual([])
    await lone.stop()
  })

  test('needs no entry point where nothing includes it', async () => {
    expect(await brief('alone.hlsli', 'float one() { return 1; }')).toEqual([])
    expect(await brief('alone.hlsli', '#define ONE 1')).toEqual([])
    expect(await brief('alone.hlsli', 'float one() { return two; }')).toEqual(['1 undeclared-name'])
  })

  test('shows its errors at the #include, and its unsaved text counts', async () => {
    const [diagnostic] = await editor.diagnose('user.hlsl', `\n\n#include "bad.hlsli"\n${MAIN}`)
    expect(diagnostic).toMatchObject({ range: { start: { line: 2 } }, message: expect.stringContaining('bad.hlsli:2') })
    const mended = editor.nextDiagnostics('user.hlsl')
    editor.type('bad.hlsli', 'static float bad = 1;')
    expect(await mended).toEqual([])
    const brokenAgain = editor.nextDiagnostics('user.hlsl')
    await editor.close('bad.hlsli')
    expect(await brokenAgain).toHaveLength(1)
  })
})

test('#line moves no mark', async () => {
  expect(await brief('a.hlsl', '#line 70 "other.hlsl"\r\nfloat4 main() : SV_Target { return x; }')).toEqual([
    '2 undeclared-name',
  ])
})

test('a file that needs one keyword of a set gets the first', async () => {
  const source =
    '#pragma multi_compile A B\n#if A\n#define V 1\n#elif B\n#define V 2\n#endif\nfloat4 main() : SV_Target { return V; }'
  expect((await brief('a.hlsl', source)).filter((each) => !each.endsWith('inactive'))).toEqual([])
})

test('inactive branches are dimmed', async () => {
  const source = `#if 0\na\n#elif 1\n#ifdef NO\nb\nc\n#endif\n#else\nd\n#endif\n${MAIN}`
  const hints = await editor.diagnose('a.hlsl', source)
  expect(hints.map(({ range }) => editor.textIn('a.hlsl', range).trim())).toEqual(['a', 'b\nc', 'd'])
  expect(hints[0]).toMatchObject({ severity: 4, tags: [1] })
})

test.each([
  ['float colour = 1; return color;', 'float colour = 1; return colour;'],
  ['return t.Sampel(s, 0);', 'return t.Sample(s, 0);'],
  ['return mix(0, 1, 0.5);', 'return lerp(0, 1, 0.5);'],
  ['vec4 v = 1; return v;', 'float4 v = 1; return v;'],
  ['[Unrol] for (;;) return 1;', '[unroll] for (;;) return 1;'],
  ['float a = 1\nreturn a;', 'float a = 1;\nreturn a;'],
])('a suggestion is a quick fix: %s', async (wrong, right) => {
  const shader = (body) => `Texture2D t; SamplerState s;\nfloat4 main() : SV_Target { ${body} }`
  const diagnostics = await editor.diagnose('a.hlsl', shader(wrong))
  const [action] = await editor.ask('codeAction', 'a.hlsl', undefined, {
    range: diagnostics[0].range,
    context: { diagnostics },
  })
  expect(editor.applied(action.edit)).toEqual({ 'a.hlsl': shader(right) })
})

test('a suggestion in a header changes nothing in the line that includes it', async () => {
  editor.write('colour.hlsli', 'static float color, other = colour;')
  const [{ range, message }] = await editor.diagnose('a.hlsl', `#include "colour.hlsli"\n${MAIN}`)
  expect(message).toContain("did you mean 'color'")
  expect(await editor.ask('codeAction', 'a.hlsl', undefined, { range, context: { diagnostics: [] } })).toEqual([])
})

test('binary text is one error, and a document needs no file', async () => {
  expect(await brief('a.hlsl', '\x03\x02#\x07\0\0\x01\0')).toEqual(['1 binary-file'])
  const textDocument = { uri: 'untitled:Untitled-1', languageId: 'hlsl', version: 1, text: 'static float gain;' }
  await editor.connection.sendNotification('textDocument/didOpen', { textDocument })
  expect(await editor.connection.sendRequest('textDocument/documentSymbol', { textDocument })).toMatchObject([
    { name: 'gain' },
  ])
})
