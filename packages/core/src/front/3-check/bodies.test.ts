// Bodies in included files are checked on demand. That must change only which mistakes are found.
import { describe, expect, test } from 'vitest'
import { compile, compileAll } from '../../compiler.ts'

const including = (header, options) => ({ resolveInclude: () => ({ fileName: 'header', source: header }), ...options })
const withMain = (value, own = '') =>
  `#include "header"\n${own}\nRWStructuredBuffer<int> result;\n[numthreads(1, 1, 1)] void main() { result[0] = ${value}; }`

function errorsOf(header, source, options) {
  try {
    compile(source, including(header, options))
  } catch (error) {
    return error.diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`)
  }
  return []
}

describe.each([
  ['a function', 'int bad() { return missing; }', 'bad()', 'undeclared-name'],
  ['the syntax of a function', 'int bad() { return 1 +; }', 'bad()', 'syntax'],
  [
    'an overload',
    'int f(float2 v) { return missing; } int f(int v) { return v; }',
    'f(float2(1, 2))',
    'undeclared-name',
  ],
  ['a method', 'struct S { int bad() { return missing; } }; static S s;', 's.bad()', 'undeclared-name'],
  [
    'a method outside its struct',
    'struct S { int bad(); }; int S::bad() { return no; } static S s;',
    's.bad()',
    'undeclared-name',
  ],
  ['the syntax of a template', 'template <typename T> T bad(T v) { return v +; }', 'bad(1)', 'syntax'],
  ['a callee', 'int bad() { return missing; } int outer() { return bad(); }', 'outer()', 'undeclared-name'],
  [
    'a function that names a later one',
    'int bad() { return later(); } int later() { return 1; }',
    'bad()',
    'unknown-function',
  ],
  ['a function that names a later type', 'int bad() { T t; return 1; } struct T {};', 'bad()', 'unknown-type'],
])('a mistake in %s of a header', (_, mistake, call, code) => {
  const header = `int good(int v) { return v; }\n${mistake}`
  const expected = [`header:2 ${code}`]

  test('is found only once it is reached, or with checkAll', () => {
    expect(errorsOf(header, withMain('good(1)'))).toEqual([])
    expect(errorsOf(header, withMain(call))).toEqual(expected)
    expect(errorsOf(header, withMain('good(1)'), { checkAll: true })).toEqual(expected)
  })

  test("is always found in the shader's own file", () => {
    expect(errorsOf('', withMain('1', mistake))).toEqual([`shader.hlsl:2 ${code}`])
  })
})

test('a brace that a header never closes is found', () => {
  expect(errorsOf('int open() { if (true) { return 1; }', withMain('1'))).not.toEqual([])
})

// prettier-ignore
test.each([
  ['a later overload', 'int f(int v) { return 1; } int g() { return f(0.5f); } int f(float v) { return 2; }', 1],
  ['a later overload of an intrinsic', 'int g() { return abs(-1); } int abs(int v) { return 2; }', 1],
  ['a later variable in the namespace', 'static const int K = 1; namespace n { int g() { return K; } static const int K = 2; } using n::g;', 1],
  ['a later type of the name of a variable', 'static const int a = 3; namespace n { int g() { return (a) - 2; } typedef int a; } using n::g;', 1],
  ['a later using', 'namespace n { int f(float v) { return 2; } } int f(int v) { return 1; } int g() { return f(0.5f); } using namespace n;', 1],
  ['a later using of one name', 'namespace n { int f(float v) { return 2; } } int f(int v) { return 1; } int g() { return f(0.5f); } using n::f;', 1],
  ['a later function beside an argument', 'namespace n { struct B {}; struct S : B {}; int f(B b) { return 1; } } int g() { n::S s; return f(s); } namespace n { int f(S s) { return 2; } }', 1],
  ['a later default', 'int f(int v) { return 1; } int f(float v, int w); int g() { return f(0.5f); } int f(float v, int w = 0) { return 2; }', 1],
  ['a later macro', '#define K 1\nint g() { return K; }\n#undef K\n#define K 2', 1],
  ['the counter in a body that is not reached', 'int other() { return __COUNTER__; } int g() { return __COUNTER__; }', 1],
  ['a definition after the call', 'int f(); int g() { return f(); } static const int K = 3; int f() { return K; }', 3],
  ['a prototype in the body', 'int g() { int f(int v); return f(2); } int f(int v) { return v * 2; }', 4],
  ['a later member', 'struct S { int get() { return later(); } int later() { return 5; } }; int g() { S s; return s.get(); }', 5],
  ['a local struct', 'int g() { struct L { int get() { return 6; } }; L l; return l.get(); }', 6],
  ['a template that is defined after the call', 'template <typename T> T t(T v); int g() { return t(1); } static const int K = 7; template <typename T> T t(T v) { return K; }', 7],
  ['an overload between two uses of a template', 'int f(int v) { return 1; } template <typename T> int t(T v) { return f(v); } int first() { return t(0.5f); } int f(float v) { return 2; } int g() { return t(0.5f); }', 1],
  ['a specialisation between two uses', 'template <typename T> struct S { static const int K = 1; }; int first() { return S<int>::K; } template <> struct S<int> { static const int K = 2; }; int g() { return S<int>::K; }', 1],
  ['a const global that another body needs as a constant', 'const int N = 8; void other() { int a[N]; } int g() { return N; }', 8, { hlslVersion: 2018 }],
  ['a static of a template that an initializer reaches', 'int nine() { return 9; } template <typename T> struct S { static T v = nine(); }; int f() { return S<int>::v; } static int a = f(); int g() { return a; }', 9],
])('%s leaves the meaning as it is', (_, header, value, options = {}) => {
  const code = (source, more) => compile(source, including(header, { ...options, ...more })).spirv
  expect(code(withMain('g()'))).toEqual(code(withMain('g()'), { checkAll: true }))
  expect(code(withMain('g()'))).toEqual(code(withMain(value)))
})

describe('entry points', () => {
  const namesOf = (header, own, options) =>
    compileAll(`#include "header"\n${own}`, including(header, options)).entryPoints.map(({ name }) => name)
  const pixel = (name, value = '1') => `float4 ${name}() : SV_Target { return ${value}; }\n`

  test.each([
    ['in a header keep their order', pixel('First'), pixel('Second'), {}, ['First', 'Second']],
    [
      'may be named, with no semantics',
      'void Run() {}',
      pixel('Other'),
      { entryPoint: 'Run', stage: 'vertex' },
      ['Run'],
    ],
    [
      'may be the only uncalled function',
      'void helper(); void Run() { helper(); }',
      'void helper() {}',
      { stage: 'vertex' },
      ['Run'],
    ],
    [
      'are not the helpers of an unreached function',
      `${pixel('Shade')} float4 unused() { return Shade(); }`,
      pixel('Own'),
      {},
      ['Own'],
    ],
  ])('%s', (_, header, own, options, expected) => {
    expect(namesOf(header, own, options)).toEqual(expected)
  })

  test('find their patch function in a header', () => {
    const header = `struct P { float4 at : SV_Position; };
      struct F { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float extra; };
      F Factors() { return (F)1; }`
    const hull = `[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
      [patchconstantfunc("Factors")] P Hull(InputPatch<P, 3> patch) { return patch[0]; }`
    expect(namesOf(header, hull)).toEqual(['Hull'])
  })
})
