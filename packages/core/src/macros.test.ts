// What macros do to a whole compile. The preprocessor's own rules are tested beside it.
import { describe, expect, test } from 'vitest'
import { compile, compileAll } from './compiler.ts'
import { preprocessToText } from './front/1-preprocess/index.ts'

function errorOf(work) {
  try {
    work()
  } catch (error) {
    return error.diagnostics.find(({ severity }) => severity === 'error')
  }
  throw new Error('it was accepted')
}

const usedNames = ({ reflection }) => reflection.resources.filter(({ used }) => used).map(({ name }) => name)

describe('##', () => {
  const shader = (declarations) => `#define SCALE(name) name##_scale
#define ALIAS fog
${declarations}
float4 main() : SV_Target { return SCALE(ALIAS)[0]; }`

  test.each([
    [{ hlslVersion: 2016 }, 'fog_scale'],
    [{ hlslVersion: 2018, meansAsGlslang: true }, 'fog_scale'],
    [{ hlslVersion: 2018 }, 'ALIAS_scale'],
    [{}, 'ALIAS_scale'],
  ])('with %j makes %s', (options, name) => {
    expect(usedNames(compile(shader('Buffer fog_scale; Buffer ALIAS_scale;'), options))).toEqual([name])
  })

  test('says so where it has pasted the name of a macro into an unknown one', () => {
    const error = errorOf(() => compile(shader('Buffer fog_scale;'), { hlslVersion: 2018 }))
    expect(error).toMatchObject({ line: 4, message: expect.stringContaining('ALIAS_scale') })
    expect(error.notes[0]).toMatchObject({ line: 1, message: expect.stringMatching(/macro 'ALIAS'.*2016/) })
  })
})

describe('a define that is given as', () => {
  const words = (source, FOG) =>
    preprocessToText(`${source}\n#endif\n.`, { defines: { FOG } }).replace(/#line.*|\s/g, '')

  test.each([
    '#ifdef FOG\na',
    '#ifndef FOG\na',
    '#if defined(FOG)\na',
    '#if defined FOG || defined(RAIN)\na',
    '#if 0\n#elifdef FOG\na',
    '#ifdef FOG\n#ifdef FOG\na\n#endif',
    '#if defined(FOG)\na\n#else\n#error',
  ])('false is refused in %j', (source) => {
    expect(errorOf(() => words(source, false)).message).toMatch(/'FOG' is given as false.*'#if FOG'/)
  })

  test.each([
    ['#if FOG\na\n#else\nb', 'b'],
    ['#ifndef FOG\n#define FOG 1\n#endif\n#if 1\nFOG', '0'],
    ['#if !defined(FOG)\n#define FOG 1\n#endif\n#if 1\nFOG', '0'],
    ['#if defined(FOG) && FOG\na\n#else\nb', 'b'],
    ['#define ON (defined(FOG) && FOG)\n#if ON\na\n#else\nb', 'b'],
    ['#if defined(RAIN) && defined(FOG)\na\n#else\nb', 'b'],
    ['#ifdef FOG\n#if FOG\na\n#endif', ''],
  ])('false or null is off in %j', (source, expected) => {
    expect(words(source, false)).toBe(`${expected}.`)
    expect(words(source, null)).toBe(`${expected}.`)
  })

  test('false will do where the file only insists on a value', () => {
    expect(words('#ifndef FOG\n#error give FOG', false)).toBe('.')
  })

  test.each(['#ifdef FOG\na\n#else\nb', '#ifndef FOG\nb\n#else\na', '#if defined(FOG)\na\n#else\nb'])(
    'null is not defined in %j',
    (source) => expect(words(source, null)).toBe('b.'),
  )
})

describe('__SHADER_TARGET_STAGE, where the stage is inferred,', () => {
  const PICK = `Buffer inVertex, inPixel, elsewhere;
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_VERTEX
#define PICKED inVertex
#elif __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL
#define PICKED inPixel
#else
#define PICKED elsewhere
#endif
`
  const vertex = (name) => `float4 ${name}() : SV_Position { return PICKED[0]; }\n`
  const pixel = (name) => `float4 ${name}() : SV_Target { return PICKED[0]; }\n`
  const only = (stage, text) => `#if __SHADER_TARGET_STAGE == __SHADER_STAGE_${stage}\n${text}#endif\n`
  const summary = ({ entryPoints }) => Object.fromEntries(entryPoints.map((each) => [each.name, usedNames(each)[0]]))

  test.each([
    ['the signature', vertex('main'), {}, 'inVertex'],
    ['the name of the file', 'float4 main() : A { return PICKED[0]; }', { fileName: 'a.frag.hlsl' }, 'inPixel'],
    ['an attribute', '[shader("miss")] void main(inout P p) { p.v = PICKED[0]; }', {}, 'elsewhere'],
    ['the chosen entry point', vertex('VS') + pixel('PS'), { entryPoint: 'VS' }, 'inVertex'],
    ['the only stage that has the entry point', only('VERTEX', vertex('main')), {}, 'inVertex'],
    ['the stage that the file insists on', only('PIXEL', '#error\n') + vertex('main'), {}, 'inVertex'],
  ])('follows %s', (_, source, options, expected) => {
    expect(usedNames(compile(`struct P { float4 v; };\n${PICK}${source}`, options))).toEqual([expected])
  })

  test.each([vertex('VS') + pixel('PS'), only('VERTEX', vertex('VS')) + only('PIXEL', pixel('PS'))])(
    "is each entry point's own in %j",
    (source) => {
      const result = compileAll(PICK + source)
      expect(summary(result)).toEqual({ VS: 'inVertex', PS: 'inPixel' })
      expect(result.defaultEntryPoint).toBeUndefined()
    },
  )

  test.each([compile, compileAll])('asks for the stage where it decides what main is', (run) => {
    const source = PICK + only('VERTEX', vertex('main')) + only('PIXEL', pixel('main'))
    expect(errorOf(() => run(source)).message).toMatch(/decides between .* 'stage'/)
  })

  test.each([
    only('VERTEX', 'static int a = nothing;\n') + vertex('main'),
    only('VERTEX', 'void main() { nothing; }\n'),
  ])('reports a mistake in the text of that stage', (source) =>
    expect(errorOf(() => compile(PICK + source)).message).toContain("'nothing'"),
  )
})

test('__FILE__ does not tell where the project lies', () => {
  const source = '#include "lib/a.hlsli"\n[numthreads(1, 1, 1)] void main() { printf(__FILE__); report(); }'
  const textIn = (folder) => {
    const resolveInclude = () => ({ fileName: `${folder}a.hlsli`, source: 'void report() { printf(__FILE__); }' })
    const { spirv } = compile(source, { fileName: `${folder}main.hlsl`, resolveInclude })
    return new TextDecoder().decode(spirv)
  }
  expect(textIn('')).toMatch(/main\.hlsl/)
  for (const folder of ['/home/me/', 'C:\\Users\\me\\', 'file:///srv/', '../../up/'])
    expect(textIn(folder)).toBe(textIn(''))
})

test('a store of scanned files is used again only for the same text', () => {
  const scannedSources = new Map()
  const sizeWith = (header, defines) =>
    compile('#include "a"\n[numthreads(SIZE(1), 1, 1)] void main() {}', {
      scannedSources,
      defines,
      resolveInclude: () => ({ fileName: 'a', source: header }),
    }).reflection.workgroupSize[0]
  const header = '#if WIDE\n#define SIZE(n) n * 8\n#else\n#define SIZE(n) n * 2\n#endif'
  expect(sizeWith(header, {})).toBe(2)
  const kept = scannedSources.get('a')
  expect(sizeWith(header, { WIDE: 1 })).toBe(8)
  expect(scannedSources.get('a')).toBe(kept)
  expect(sizeWith(header.replace('8', '4'), { WIDE: 1 })).toBe(4)
})
