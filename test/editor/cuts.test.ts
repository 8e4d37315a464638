/** The project's shaders, damaged as typing damages them. Every request must be answered. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { CURSOR, startEditor } from './client.ts'

const ROOT = join(import.meta.dirname, '../..')
const sources = ['examples', 'test/fuzz/shaders', 'test/golden/cases'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(hlsli?|fx)$/.test(name) && !name.includes('node_modules'))
    .sort()
    .map((name) => [join(folder, name), readFileSync(join(ROOT, folder, name), 'utf8')]),
)
const editor = await startEditor(Object.fromEntries(sources))
afterAll(() => editor.stop())

const EVERYTHING = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } }
const REQUESTS = {
  completion: {},
  signatureHelp: {},
  hover: {},
  definition: {},
  references: { context: { includeDeclaration: true } },
  documentSymbol: {},
  'semanticTokens/full': {},
  inlayHint: { range: EVERYTHING },
  codeAction: { range: EVERYTHING, context: { diagnostics: [] } },
}
const REQUEST_FAILED = -32803

async function askEverything(name, text) {
  const position = editor.type(name, text)
  const diagnostics = editor.nextDiagnostics(name)
  const ask = (method, params) =>
    editor.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: editor.uriOf(name) },
      position,
      ...params,
    })
  await Promise.all(Object.entries(REQUESTS).map(([method, params]) => ask(method, params)))
  await ask('rename', { newName: 'renamed' }).catch((error) => expect(error.code, error.message).toBe(REQUEST_FAILED))
  for (const { range } of await diagnostics) expect(range.start.line).toBeLessThan(text.split(/\r\n?|\n/).length)
  await editor.close(name)
  expect(editor.logged).toEqual([])
}

const fraction = fc.nat(9999).map((value) => value / 10_000)
const OPTIONS = { seed: 21, numRuns: 150, endOnFailure: true }

test('a shader that is cut short, or has a piece cut out', async () => {
  expect(sources.length).toBeGreaterThan(10)
  const lost = fc.constantFrom(1, 4, 30, 200, Infinity)
  const typed = fc.constantFrom('', '', '.', '(', '{', '}', '::', '<', '"', '/*', '\n#if ', '\n#define ')
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...sources),
      fc.noBias(fraction),
      lost,
      typed,
      ([name, text], where, length, piece) => {
        const at = Math.floor(where * text.length)
        return askEverything(name, text.slice(0, at) + piece + CURSOR + text.slice(at + length))
      },
    ),
    OPTIONS,
  )
})

test('bytes that are no text', async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 400, size: 'max' }), fc.boolean(), (bytes, hasZeros) => {
      const text = Buffer.from(hasZeros ? bytes : bytes.filter(Boolean)).toString('latin1')
      return askEverything('bytes.hlsl', text.slice(0, 100) + CURSOR + text.slice(100))
    }),
    { ...OPTIONS, numRuns: 25 },
  )
})

test.each([
  ['brackets', `void f() { ${'('.repeat(5000)}${CURSOR}`],
  ['braces', `void f() ${'{'.repeat(5000)}${CURSOR}`],
  ['functions that are never closed', `${'void f() {\n'.repeat(2000)}${CURSOR}`],
  ['qualifiers', `${'a::'.repeat(20_000)}${CURSOR}`],
  ['attributes', `${'[a]'.repeat(20_000)}[${CURSOR}`],
  ['a file that includes itself', `#include "deep.hlsl"\nfloat ${CURSOR}a;`],
])('no end of %s', (_, text) => askEverything('deep.hlsl', text))
