import { SourceMap } from 'node:module'
import { describe, expect, test } from 'vitest'
import { compile, compileAll, compileFunctions, link } from '../../packages/core/src/compiler.ts'

const HEADER = `#define TWICE(x) (2 * (x))
float wave(float t) {
  return sin(t);
}
`

const SHADER = `#include "lib/wave.hlsli"
cbuffer Frame { float4 tint; };
Texture2D albedo;
SamplerState linearly;
float4 VS(float4 corner : POSITION, out float2 uv : TEXCOORD0) : SV_Position { uv = corner.xy; return corner; }
float4 PS(float2 uv : TEXCOORD0) : SV_Target {
  float4 color = albedo.Sample(linearly, uv);
${'\n'.repeat(600)}  for (int i = 0; i < tint.w; i++) {
    if (color.x > 7)
      color *= TWICE(tint);
    else if (color.y > 8)
      color.z = wave(color.y);
  }
  return color;
}`

const TEXTS = { wgsl: true, glsl: true }
const FILES = {
  fileName: '/home/app/shaders/water.hlsl',
  resolveInclude: () => ({ fileName: '/home/app/shaders/lib/wave.hlsli', source: HEADER }),
}
const MAPPED = { ...TEXTS, ...FILES, sourceMap: true }

/** Where Node's own reader of source maps leads, from each line of the text. */
function placesOf(shader, language) {
  const reader = new SourceMap(shader.sourceMaps[language])
  return shader[language].split('\n').map((text, line) => {
    if (text === '') return ''
    const { originalSource, originalLine, originalColumn } = reader.findEntry(line, 4)
    return originalSource === undefined ? '' : `${originalSource}:${originalLine + 1}:${originalColumn + 1}`
  })
}

function lineOf(shader, language, pattern) {
  const index = shader[language].split('\n').findIndex((line) => pattern.test(line))
  return placesOf(shader, language)[index].replace(/:\d+$/, '')
}

describe.each(['wgsl', 'glsl'])('the source map of %s', (language) => {
  const shader = compile(SHADER, { ...MAPPED, entryPoint: 'PS' })

  test.each([
    ['a constant buffer', /uniform.* [fF]rame/, 'water.hlsl:2'],
    ['a texture', /(var|sampler2D) albedo/, 'water.hlsl:3'],
    ['the entry point', /fn PS|void main/, 'water.hlsl:6'],
    ['a declaration', /color = /, 'water.hlsl:7'],
    ['a loop', /for \(/, 'water.hlsl:608'],
    ['a macro, at its use', /color \*=/, 'water.hlsl:610'],
    ['a later branch', /else if/, 'water.hlsl:611'],
    ['an included function', /sin\(/, 'lib/wave.hlsli:3'],
  ])('finds %s', (_, pattern, place) => expect(lineOf(shader, language, pattern)).toBe(place))

  test.each([
    ['SV_Position', false],
    ['SV_Target', false],
    ['SV_Target', true],
  ])("finds an entry point's return of %s, with embedded: %s", (semantic, embedded) => {
    const source = `float4 main(float t : T) : ${semantic} {\n\n  return cos(t);\n}`
    expect(lineOf(compile(source, { ...MAPPED, embedded }), language, /cos\(/)).toBe('water.hlsl:3')
  })

  test('holds its files, and no absolute path', () => {
    const { sources, sourcesContent } = shader.sourceMaps[language]
    expect([sources, sourcesContent]).toEqual([
      ['water.hlsl', 'lib/wave.hlsli'],
      [SHADER, HEADER],
    ])
    expect(shader.sourceMaps.label).toBe('water.hlsl:PS')
    expect(JSON.stringify(shader.sourceMaps)).not.toContain('home')
  })

  test('lists the places that its mappings give', () => {
    expect(shader.sourceMaps[language].x_places).toEqual(placesOf(shader, language))
  })

  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['CR', (text) => text.replaceAll('\n', '\r')],
    ['a byte order mark', (text) => `\ufeff${text}`],
    ['#line', (text) => text.replace('\n\n\n', '\n#line 5 "other.hlsl"\n\n')],
    ['a continued line', (text) => text.replace('\n\n\n', '\n\\\n\n')],
  ])('is the same with %s', (_, save) => {
    const saved = compile(save(SHADER), { ...MAPPED, entryPoint: 'PS' })
    expect(placesOf(saved, language)).toEqual(placesOf(shader, language))
  })

  test('of an exported function finds its lines', () => {
    const { functions } = compileFunctions(`${HEADER}float wave(float2 t) {\n  return cos(t.x);\n}`, MAPPED)
    expect([/sin\(/, /cos\(/].map((call) => lineOf(functions.wave, language, call))).toEqual([
      'water.hlsl:3',
      'water.hlsl:6',
    ])
  })

  test('of each linked stage names its own file', () => {
    const stage = (fileName, entryPoint) => ({ source: SHADER, fileName, entryPoint })
    const linked = link({ vertex: stage('a.hlsl', 'VS'), fragment: stage('b.hlsl', 'PS') }, MAPPED)
    expect(lineOf(linked.vertex, language, /fn VS|void main/)).toBe('a.hlsl:5')
    expect(lineOf(linked.fragment, language, /fn PS|void main/)).toBe('b.hlsl:6')
  })
})

test.each([
  ['f16', 'data[1] = half(data[0]) * half(data[2]);'],
  ['subgroups', 'data[1] = WaveActiveSum(data[0]);'],
])("WGSL's directive for %s maps to the first use", (extension, statement) => {
  const source = `RWStructuredBuffer<uint> data;\n[numthreads(1, 1, 1)] void main() {\n  data[3] = 1;\n  ${statement}\n}`
  const shader = compile(source, { wgsl: true, sourceMap: true, enable16BitTypes: true })
  expect(lineOf(shader, 'wgsl', new RegExp(`enable ${extension}`))).toBe('shader.hlsl:4')
})

test.each([false, true])('the option changes nothing else, with embedded: %s', (embedded) => {
  const options = { ...TEXTS, ...FILES, embedded }
  const { entryPoints } = compileAll(SHADER, { ...options, sourceMap: true })
  expect(entryPoints.map((shader) => ({ ...shader, sourceMaps: undefined }))).toEqual(
    compileAll(SHADER, options).entryPoints,
  )
})

test('the option leaves the names of exported functions alone', () => {
  const { sourceMaps: _, ...wave } = compileFunctions(HEADER, { sourceMap: true }).functions.wave
  expect(wave).toStrictEqual(compileFunctions(HEADER).functions.wave)
})

test('SPIR-V alone has no maps', () => {
  expect(compile(SHADER, { ...FILES, sourceMap: true, entryPoint: 'PS' })).not.toHaveProperty('sourceMaps')
})
