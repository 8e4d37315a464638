import { expect, test } from 'vitest'
import { CompileError, formatDiagnostic } from '../api/diagnostic.ts'
import { preprocess } from '../front/1-preprocess/index.ts'
import { LIMITS } from './limits.ts'
import { Reporter } from './reporter.ts'
import { WHOLE_FILE } from './span.ts'

function reporterFor(source, options = {}) {
  const reporter = new Reporter(options.warnings)
  preprocess(source, { fileName: 'a.hlsl', ...options }, reporter)
  return reporter
}

function render(source, where, options, notes) {
  const reporter = reporterFor(source, options)
  reporter.error('syntax', 'bad', where, notes)
  return formatDiagnostic(reporter.diagnostics[0]).split('\n')
}

const head = (place) => `${place}: error: bad [syntax]`

// prettier-ignore
test.each([
  ['one token', 'a bcd e', 1, [head('a.hlsl:1:3'), '  1 | a bcd e', '    |   ^^^']],
  ['a span', 'a b += c', { start: 1, end: 3 }, [head('a.hlsl:1:3'), '  1 | a b += c', '    |   ^^^^^^']],
  ['two lines', 'f(a,\n  b)', { start: 0, end: 5 }, [head('a.hlsl:1:1'), '  1 | f(a,', '    | ^^^^', '  2 |   b)', '    |   ^^']],
  ['tabs', '\ta\tb', 1, [head('a.hlsl:1:4'), '  1 |     a    b', '    |          ^']],
  ['CRLF', 'a\r\nb\r\n', 1, [head('a.hlsl:2:1'), '  2 | b', '    | ^']],
  ['CR', 'a\rb\r', 1, [head('a.hlsl:2:1'), '  2 | b', '    | ^']],
  ['a byte order mark', '\ufeffa', 0, [head('a.hlsl:1:1'), '  1 | a', '    | ^']],
  ['continued lines', 'a\\\nb \\\n c', 1, [head('a.hlsl:3:2'), '  3 |  c', '    |  ^']],
  ['control characters', 'a // \x1b[2J', 0, [head('a.hlsl:1:1'), '  1 | a // \ufffd[2J', '    | ^']],
  ['#line', '#line 40 "b.fx"\n\nx', 0, [head('b.fx:41:1'), '  41 | x', '     | ^']],
  ['the whole file', 'a', WHOLE_FILE, [head('a.hlsl:1:1')]],
  ["a macro's argument", '#define F(x) (x)\nF(abc)', 1, [head('a.hlsl:2:3'), '  2 | F(abc)', '    |   ^^^']],
  ['reordered arguments', '#define F(x, y) y x\nF(a, b)', { start: 0, end: 1 }, [head('a.hlsl:2:6'), '  2 | F(a, b)', '    |      ^']],
  ["a macro's body", '#define G oops\n#define F(x) x + G\nF(1)', 2, [head('a.hlsl:3:1'), '  3 | F(1)', '    | ^^^^', "a.hlsl:1:11: note: in the macro 'G'", "a.hlsl:2:18: note: in the macro 'F'"]],
])('locates %s', (_, source, where, expected) => {
  expect(render(source, where)).toEqual(expected)
})

test('gives its own notes, then the trail of includes', () => {
  const files = { b: '#include "c"', c: '\n x' }
  const resolveInclude = (path) => ({ fileName: path, source: files[path] })
  expect(render('y\n#include "b"', 1, { resolveInclude }, [{ message: 'see', where: 0 }])).toEqual([
    head('c:2:2'),
    '  2 |  x',
    '    |  ^',
    'a.hlsl:1:1: note: see',
    'b:1:10: note: included from here',
    'a.hlsl:2:10: note: included from here',
  ])
})

test('shows only a window of a huge line', () => {
  const [, text, underline] = render(`${'a '.repeat(50_000)}needle ${'b '.repeat(50_000)}`, 50_000)
  expect(text.length).toBeLessThan(200)
  expect(text.indexOf('needle')).toBe(underline.indexOf('^^^^^^'))
})

test('drops a second error at one place, but not a second fault of the whole file', () => {
  const reporter = reporterFor('a b')
  for (const where of [0, 1, WHOLE_FILE]) for (const message of ['x', 'y']) reporter.error('syntax', message, where)
  expect(reporter.diagnostics.map(({ message }) => message)).toEqual(['x', 'x', 'x', 'y'])
})

test('throws at the limit of errors', () => {
  const reporter = reporterFor('a '.repeat(LIMITS.errors))
  for (let i = 1; i < LIMITS.errors; i++) reporter.error('syntax', 'bad', i)
  expect(() => reporter.error('syntax', 'bad', 0)).toThrow(CompileError)
})

test('keeps a bounded number of warnings', () => {
  const reporter = reporterFor('a '.repeat(5000))
  for (let i = 0; i < 5000; i++) reporter.warn('missing-return', 'odd', i)
  expect(reporter.diagnostics).toHaveLength(LIMITS.warnings)
})

test.each([
  [undefined, ['warning']],
  [{ 'missing-return': 'off' }, []],
  [{ 'missing-return': 'error' }, ['error']],
  [{ all: 'error' }, ['error']],
  [{ all: 'off', 'missing-return': 'warning' }, ['warning']],
])('with the levels %o a repeated warning gives %o', (warnings, severities) => {
  const reporter = reporterFor('a', { warnings })
  reporter.warn('missing-return', 'odd', 0)
  reporter.warn('missing-return', 'odd', 0)
  expect(reporter.diagnostics.map(({ severity }) => severity)).toEqual(severities)
  expect(reporter.errorCount).toBe(severities[0] === 'error' ? 1 : 0)
})
