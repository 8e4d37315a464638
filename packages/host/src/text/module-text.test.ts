import { runInThisContext } from 'node:vm'
import { transformSync } from 'esbuild'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringLiteral } from './literal.ts'
import { moduleText } from './module-text.ts'
import { encodeWords, WORD_DECODER } from './words.ts'

const SEEDED = { seed: 1, numRuns: 200 }

function exportsOf(names: string[], defaultEntryPoint?: string, text = '') {
  const entryPoints = names.map((name, i) => ({
    name,
    spirv: Uint32Array.of(i),
    reflection: { entryPoint: text },
    wgsl: text,
  }))
  const code = moduleText({ plain: { entryPoints, defaultEntryPoint, techniques: [] } })
  const module = { exports: {} }
  runInThisContext(`(module) => {${transformSync(code, { format: 'cjs' }).code}}`)(module)
  return module.exports
}

test('any words survive their encoding', () => {
  const decode = runInThisContext(`(${WORD_DECODER})`)
  const word = fc.oneof(fc.nat(2000), fc.nat(0xffffffff), fc.constant(0xffffffff))
  const roundTrips = fc.property(fc.array(word), (words) => {
    const text = encodeWords(Uint32Array.from(words))
    expect(text).not.toMatch(/['"\\]/)
    expect([...decode(text, words.length)]).toEqual(words)
  })
  fc.assert(roundTrips, SEEDED)
})

test('any text stays text', () => {
  const awkward = fc.constantFrom(
    "'",
    '"',
    '`',
    '${',
    '\\',
    '\n',
    '\r',
    '\0',
    '\u2028',
    '\ud800',
    '😀',
    '</script>',
    '<!--',
  )
  const roundTrips = fc.property(fc.string({ unit: fc.oneof(awkward, fc.string()) }), (text) => {
    const literal = stringLiteral(text)
    expect(literal).not.toMatch(/<\/|<!|[\n\r\u2028]/)
    expect(runInThisContext(Buffer.from(literal).toString())).toBe(text)
  })
  fc.assert(roundTrips, SEEDED)
  const text = '\'"`\\</script>\n'
  expect(exportsOf(['main'], 'main', text)).toMatchObject({ wgsl: text, reflection: { entryPoint: text } })
})

test('an entry point may be named like a keyword, a global or a local of the module', () => {
  const names = ['delete', 'Object', 'words', 'shader0', 'reflection']
  const exported = exportsOf(names)
  expect(names.map((name) => exported[name][0])).toEqual([0, 1, 2, 3, 4])
  expect(exported).not.toHaveProperty('default')
})

test("the parts are the chosen entry point's", () => {
  const exported = exportsOf(['wgsl', 'main'], 'main', 'text')
  expect([exported.default[0], exported.spirv[0], exported.wgsl]).toEqual([1, 1, 'text'])
})
