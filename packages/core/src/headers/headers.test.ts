import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { compile, compileAll } from '../compiler.ts'
import { analyze, withAnalysis } from '../pipeline.ts'

let unique = 0

/** Each call gives a header that no earlier compilation has seen. */
function project(header, options = {}) {
  const source = `typedef int unique${unique++};\n${header}`
  return { resolveInclude: (fileName) => ({ fileName, source }), ...options }
}

const shader = (body, before = '') => `#include "h"\n${before}\nfloat main(int i : I) : SV_Target { ${body} }`
const TEACHER = shader('return 0;')

const functionsRead = (source, options) =>
  withAnalysis(source, options, ({ program }) => program.functions.map(({ name }) => name).join(' '))

function outcome(source, options) {
  try {
    return compileAll(source, options)
  } catch (error) {
    return error.diagnostics
  }
}

describe('a header that was checked before', () => {
  const HEADER = 'float a() { return 1; } float b() { return a(); } namespace n { float c() { return 2; } }'

  test('is read whole the first time, and then only as far as it is named', () => {
    const options = project(HEADER)
    expect(functionsRead(TEACHER, options)).toBe('a b c main')
    expect(functionsRead(TEACHER, options)).toBe('main')
    expect(functionsRead(shader('return b();'), options)).toBe('a b main')
    expect(functionsRead(shader('return n::c();'), options)).toBe('c main')
    expect(functionsRead(TEACHER, { ...options, entryPoint: 'n::c' })).toBe('c main')
  })

  test('is read again from the first token that differs', () => {
    const options = project('float a() { return 1; } float b() { return X; } float c() { return 3; }')
    functionsRead(TEACHER, { ...options, defines: { X: 1 } })
    expect(functionsRead(TEACHER, { ...options, defines: { X: 2 } })).toBe('b c main')
    expect(() => compile(TEACHER, { ...options, defines: { X: 'oops' } })).toThrow("undeclared name 'oops'")
  })

  test('is read again under other options', () => {
    const options = project('bool2 a(bool2 v) { return v && v; }')
    compile(TEACHER, { ...options, hlslVersion: 2018 })
    expect(() => compile(TEACHER, options)).toThrow('tests a scalar')
  })

  test('still gives its warnings', () => {
    const options = project('float2 a(float3 v) { return v; }')
    compile(TEACHER, { ...options, warnings: { all: 'off' } })
    const codes = () => compile(TEACHER, options).warnings.map(({ code }) => code)
    expect([codes(), codes()]).toEqual([['implicit-truncation'], ['implicit-truncation']])
  })

  test('still offers its functions for a misspelt name', () => {
    const options = project('float luminance() { return 1; }')
    compile(TEACHER, options)
    expect(() => compile(shader('return luminence();'), options)).toThrow("did you mean 'luminance'")
  })

  test('still counts among the functions that could be the entry point', () => {
    const options = project('float a() { return 1; }', { stage: 'fragment', hlslVersion: 2018 })
    compile(TEACHER, options)
    expect(() => compile('#include "h"\nfloat4 only() { return 1; }', options)).toThrow('there is no entry point')
  })

  test("leaves the shader's own functions alone", () => {
    const options = project('')
    const source = shader('return 0;', 'float own() { return 1; }')
    expect([functionsRead(source, options), functionsRead(source, options)]).toEqual(['own main', 'own main'])
  })
})

describe('a function stays', () => {
  test.each([
    ['writes a static', 'static int s = 1; void f() { s++; }'],
    ['indexes a table', 'static const int t[2] = { 1, 2 }; int f(int i) { return t[i]; }'],
    ['follows a template', 'template <class T> struct S { T v; }; void f() { S<int> s; }'],
    ['makes a constant of a uniform', 'const int n = 2; void f() { int a[n]; }'],
    ['declares a struct', 'struct S { int a; } f() { return (S)0; }'],
    ['declares a function', 'void f() { void g(); }'],
    ['calls one that comes later', 'void g(); void f() { g(); }'],
    ['could be an entry point', 'float4 f() : SV_Position { return 0; }'],
    ['calls one that could be', 'float4 g() : SV_Position { return 0; } void f() { g(); }'],
  ])('if it %s', (_, header) => {
    const options = project(header, { hlslVersion: 2018 })
    functionsRead(TEACHER, options)
    expect(functionsRead(TEACHER, options).split(' ')).toContain('f')
  })
})

test('what was compiled before never changes a result', () => {
  const BASE = 'static int s = 1; static const int t[2] = { 4, 5 }; float u; float f() { return u; }'
  const PARTS = [
    'float g() { return f() + 1; }',
    'float g(int x) { return t[x]; }',
    'float h() { return s++; }',
    'float h(float2 v) { return v; }',
    'float k() { return g(); }',
    'float sin(int x) { return 7; }',
    'float m();',
    'float m() { return 3; }',
    'float r() { return r(); }',
    'struct S { float get() { return f(); } };',
    'float4 other() : SV_Position { return f(); }',
    'void w(out float o) {}',
  ]
  const USES = ['0', 's', 't[i]', 'f()', 'g()', 'g(i)', 'h()', 'k()', 'sin(i)', 'm()', 'r()', 'gg()']
  const cases = fc.record({
    parts: fc.shuffledSubarray(PARTS, { maxLength: 6 }),
    uses: fc.subarray(USES, { minLength: 1, maxLength: 2 }),
  })
  let reused = 0
  fc.assert(
    fc.property(cases, ({ parts, uses }) => {
      const header = [BASE, ...parts].join('\n')
      const source = shader(`return ${uses.join(' + ')};`)
      const taught = project(header, { wgsl: true })
      outcome(TEACHER, taught)
      const result = outcome(source, taught)
      expect(result).toEqual(outcome(source, project(header, { wgsl: true })))
      if (Array.isArray(result)) return
      const count = functionsRead(source, taught).split(' ').length
      if (count < analyze(source, taught).program.functions.length) reused++
    }),
    { seed: 7, numRuns: 300 },
  )
  expect(reused).toBeGreaterThan(10)
})
