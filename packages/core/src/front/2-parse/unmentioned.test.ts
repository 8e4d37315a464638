// Declarations of included files that nothing mentions are never read. That must change only which mistakes are found.
import { describe, expect, test } from 'vitest'
import { compile, compileAll } from '../../compiler.ts'

const including = (header, options) => ({ resolveInclude: () => ({ fileName: 'header', source: header }), ...options })
const withMain = (value) =>
  `#include "header"\nRWStructuredBuffer<int> result;\n[numthreads(1, 1, 1)] void main() { result[0] = ${value}; }`

function errorsOf(header, value, options) {
  try {
    compile(withMain(value), including(header, options))
  } catch (error) {
    return error.diagnostics
  }
  return []
}

describe.each([
  ['a parameter', 'int bad(Missing m) { return 1; }', 'bad(1)', 'unknown-type'],
  ['a result', 'Missing bad(int v) { return v; }', 'bad(1)', 'unknown-type'],
  ['the syntax of a signature', 'int bad(int a int b) { return 1; }', 'bad(1)', 'syntax'],
  ['a method', 'struct S { void bad(Missing m) {} int n; }; static S s;', '(s.bad(1), 1)', 'unknown-type'],
  ['a table', 'static const int BAD[3] = { 1, 2 };', 'BAD[0]', 'bad-initializer'],
])('a mistake in %s', (_, header, mention, code) => {
  const codesOf = (value, options) => errorsOf(header, value, options).map((each) => [each.file, each.code])

  test('is found only once its name is mentioned, or with checkAll', () => {
    expect(codesOf('1')).toEqual([])
    expect(codesOf(mention)).toEqual([['header', code]])
    expect(codesOf('1', { checkAll: true })).toEqual([['header', code]])
  })
})

// prettier-ignore
test.each([
  ['a chain of calls', 'int a() { return 3; } int b() { return a(); } int g() { return b(); }', 3],
  ['an overload of an intrinsic', 'int abs(int v) { return 2; } int g() { return abs(-1); }', 2],
  ['a name that only a macro makes', 'int get_x() { return 4; }\n#define GET(n) get_##n()\nint g() { return GET(x); }', 4],
  ['a default argument', 'static const int K = 5; int f(int v = K) { return v; } int g() { return f(); }', 5],
  ['the size of a parameter', 'static const int N = 2; int f(int v[N]) { return v[1]; } int g() { int v[2] = { 1, 6 }; return f(v); }', 6],
  ['a second declarator', 'static const int A = 1, B = 7; int g() { return B; }', 7],
  ['an initializer with an effect', 'static int n = 0; int next() { return ++n; } static const int A = next(); int g() { return n; }', 1],
  ['a function that hides a type', 'struct T {}; namespace n { int T(int v) { return 8; } int g() { return (T(1)); } } using n::g;', 8],
  ['a later type of the name of a parameter', 'int f(int T) { return (T) - 2; } typedef int T; int g() { return f(11); }', 9],
  ['a method of a template', 'template <typename T> struct S { int other() { return 0; } int get() { return 10; } }; int g() { S<int> s; return s.get(); }', 10],
  ['an operator', 'int twelve() { return 12; } struct S { int operator[](int i) { return twelve(); } }; int g() { S s; return s[0]; }', 12],
])('%s keeps its meaning', (_, header, value) => {
  const code = (source) => compile(source, including(header)).spirv
  expect(code(withMain('g()'))).toEqual(code(withMain(value)))
})

test.each([
  ['float luminance(float3 c) { return c.y; }', 'luminence(1)', 'luminance'],
  ['static const int SAMPLES = 4;', 'SAMPLSE', 'SAMPLES'],
  ['struct S { int count() { return 1; } }; static S s;', 's.coutn()', 'count'],
])('a misspelling of what %s declares gets its suggestion', (header, value, meant) => {
  expect(errorsOf(header, value)[0].message).toContain(`did you mean '${meant}'`)
})

describe('an entry point in a header', () => {
  const structs = 'struct In { float4 at : POSITION; }; typedef struct { float4 at : SV_Position; } Out;\n'

  test.each([
    ['its structs', 'Out Run(In v) { Out o; o.at = v.at; return o; }'],
    ['its structs, beside a uniform', 'Out Run(In v, uniform float k) { Out o; o.at = v.at * k; return o; }'],
    ['its outputs', 'void Run(In v, out Out o) { o.at = v.at; }'],
    ['a pragma', '#pragma vertex Run\nvoid Run(float v) {}'],
    ['having no caller', 'void Run(float v) {}'],
  ])('is known by %s', (_, header) => {
    const { entryPoints } = compileAll('#include "header"', including(structs + header, { stage: 'vertex' }))
    expect(entryPoints.map(({ name }) => name)).toEqual(['Run'])
  })
})
