import { describe, expect, test } from 'vitest'
import { CompileError } from '../../api/diagnostic.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import { preprocess, preprocessToText } from './index.ts'

const FILES = {
  plain: 'p',
  'dir/deep': 'd',
  once: '#pragma once\no',
  guarded: '// note\n#ifndef G\n#define G\ng\n#endif // G\n',
  tail: '#ifndef T\n#define T\n#endif\nt',
  other: '#ifndef E\n#define E\n1\n#else\n2\n#endif',
  self: '#include "self"',
  open: '#if 1',
  binary: 'a\0b',
}

function resolveInclude(path) {
  const fileName = path.toLowerCase()
  return fileName in FILES ? { fileName, source: FILES[fileName] } : undefined
}

function run(source, options = {}) {
  const reporter = new Reporter(options.warnings)
  return { stream: preprocess(source, { fileName: 'a.hlsl', resolveInclude, ...options }, reporter), reporter }
}

function tokens(source, options) {
  const { stream } = run(source, options)
  return Array.from({ length: stream.length - 1 }, (_, i) => stream.spelling(i)).join(' ')
}

const brief = ({ line, column, code, message }) => `${line}:${column} ${code}: ${message}`

function refusal(source, options) {
  try {
    run(source, options)
  } catch (error) {
    if (error instanceof CompileError) return error
    throw error
  }
  throw new Error('it was accepted')
}

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n')

// prettier-ignore
test.each([
  ['a<<=b>>=c...d::e++ +f', 'a <<= b >>= c ... d :: e ++ + f'],
  ['1.xxx 0.25.xx 1..rr 1.f.x 1.#INF 1e+5 0x1e+5 .5h', '1 . xxx 0.25 . xx 1. . rr 1.f . x 1.#INF 1e+5 0x1e + 5 .5h'],
  ['a/**/b // c\nd /*/ e */ "/*" \'"\'', 'a b d "/*" \'"\''],
  ['\ufeffa\r\nb\rc // \ufffd\u00a0\r d', 'a b c d'],
  ['flo\\\nat +\\\r\n= /\\\n/ gone \\ \n gone\nx', 'float += x'],
  ['constructor __proto__ toString\0', 'constructor __proto__ toString'],
  ['#define A 1 /*\n*/ 2\nA', '1 2'],
  ['#define A A B\n#define B A\nA', 'A A'],
  ['#define F(x) x\nF F (1) F\n(2)', 'F 1 2'],
  ['#define F (x)\nF(1)', '( x ) ( 1 )'],
  ['#define F(a, b) b a\nF((1, 2), ) F(,3)', '( 1 , 2 ) 3'],
  ['#define F() 1\nF() F( )', '1 1'],
  ['#define F(x) [x]\n#define G F\nG(G(1))', '[ [ 1 ] ]'],
  ['#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)', '2 * 9 * g'],
  ['#define I(x) x\n#define R 1 R\nI(I(R))', '1 R'],
  ['#define S(x) #x\nS(  a  +"b\\n" ) S()', '"a +\\"b\\\\n\\"" ""'],
  ['#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS(N) X(N)', '"N" "4"'],
  ['#define C(a, b) a##b\n#define N 4\n#define xN 5\nC(x, N) C(,y) C(z,) C(,) C(+,=) C(1,.5)', '5 y z += 1.5'],
  ['#define C(a, b, c) [a##b##c]\nC(,,1) C(1,,2) C(,,) C(a b, c d, e)', '[ 1 ] [ 12 ] [ ] [ a bc de ]'],
  ['#define M(v, c) v.##c\nM(a, x)', 'a . x'],
  ['#define O a ## b\nO', 'ab'],
  ['#define V(a, ...) a(__VA_ARGS__)\nV(f) V(f, 1, 2)', 'f ( ) f ( 1 , 2 )'],
  ['#define V(rest...) rest\nV(1, 2)', '1 , 2'],
  ['#define V(a, ...) a , ## __VA_ARGS__\nV(1) V(1, 2)', '1 1 , 2'],
  ['#define E\n#define V(...) f(0 __VA_OPT__(, (__VA_ARGS__)))\nV() V(E) V(1)', 'f ( 0 ) f ( 0 ) f ( 0 , ( 1 ) )'],
  ['#define F(x) x\nF(\n#if 0\na\n#else\nb\n#endif\n)', 'b'],
  ['#define A 1\n#undef A\nA', 'A'],
  ['#define const\nconst a', 'a'],
  ['#define A @ don\'t\n#\nb', 'b'],
  ['#define L __LINE__\n__LINE__\nL __FILE__ __COUNTER__ __COUNTER__', '2 3 "a.hlsl" 0 1'],
  ['#line 9 "C:\\\\b"\n__LINE__ __FILE__\n# 20\n__LINE__', '9 "C:\\\\b" 20'],
  ['#define A 1\n#pragma push_macro("A")\n#undef A\nA _Pragma("pop_macro(\\"A\\")") A', 'A 1'],
  ['#pragma warning(disable : 1)\na', 'a'],
  ['#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1/0\nd\n#else\ne\n#endif', 'c'],
  ['#define A\n#ifndef A\na\n#elifdef B\nb\n#elifndef B\nc\n#endif', 'c'],
  ['#if 0\ndon\'t @ #endif\n#nonsense\n/*\n#endif\n*/ "/*" // /*\n /* c */ # else\na\n#endif', 'a'],
  ['#include "plain"\n#include <dir/deep>\n#include "dir\\deep"\n#include "dir\\\\deep"', 'p d d d'],
  ['#define P "plain"\n#include P', 'p'],
  ['#include "once"\n#include "once"', 'o'],
  ['#include "guarded"\n#include "guarded"\n#undef G\n#include "guarded"', 'g g'],
  ['#include "tail"\n#include "tail"\n#include "other"\n#include "other"', 't t 1 2'],
])('%j gives %j', (source, expected) => {
  expect(tokens(source)).toBe(expected)
  expect(tokens(preprocessToText(source, { fileName: 'a.hlsl', resolveInclude }))).toBe(expected)
})

test.each([
  '1 + 2 * 3 == 7 && (1 + 2) * 3 == 9',
  '-1 < 0 && -1 > 0u && ~0u == 0xffffffffffffffff',
  '7 / -2 == -3 && 7 % -2 == 1 && 1 << 40 == 0x10000000000 && -8 >> 1 == -4',
  '(1 | 2 ^ 3 & 4) == 3 && 010 == 8 && 0b11 == 3 && 5L == 5',
  "'a' == 97 && '\\n' == 10",
  'true && !false && !UNKNOWN',
  '1 || 1 / 0',
  '0 ? 1 / 0 : 1 ? 2 : 0',
  'defined A && defined(A) && !defined B && IS_A',
  '__has_include("plain") && __has_include(<dir/deep>) && !__has_include("none") && defined __has_include',
  '__HLSL_VERSION == 2021 && __spirv__ && __hlsl_dx_compiler && __SHADER_TARGET_MAJOR == 6',
  '!defined __HLSL_ENABLE_16_BIT',
])('#if %s holds', (condition) => {
  expect(tokens(`#define A 0\n#define IS_A defined(A)\n#if ${condition}\nyes\n#else\nno\n#endif`)).toBe('yes')
})

// prettier-ignore
test.each([
  [{ defines: { A: true, B: false, C: -2, D: 'x y', 'F(x)': 'x + x', E: '' } }, 'A B C D F(1) E', '1 0 - 2 x y 1 + 1'],
  [{ stage: 'compute' }, '__SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE', '5 5'],
  [{ stage: 'miss' }, '__SHADER_TARGET_STAGE __SHADER_STAGE_LIBRARY', '6 6'],
  [{ hlslVersion: 2018, enable16BitTypes: true }, '__HLSL_VERSION __HLSL_ENABLE_16_BIT', '2018 1'],
  [{ spirvVersion: '1.4' }, '__SPIRV_MAJOR_VERSION__ __SPIRV_MINOR_VERSION__', '1 4'],
  [{ defines: { __spirv__: 7 } }, '__spirv__\n#undef __HLSL_VERSION\n__HLSL_VERSION', '7 __HLSL_VERSION'],
])('the options %j reach macros', (options, source, expected) => {
  expect(tokens(source, options)).toBe(expected)
})

// prettier-ignore
test.each([
  [' \n', '1:1 empty-file: the file is empty'],
  ['// a', '1:1 empty-file: the file is empty once its comments and directives are taken out'],
  ['\x03\x02#\x07\0\0\x01', '1:1 binary-file: the file is binary, not HLSL source text'],
  ['#include "binary"', "1:10 binary-file: the file 'binary' is binary, not HLSL source text"],
  ['#version 450', '1:2 glsl-source: this is GLSL, not HLSL: HLSL has no #version'],
  ['a\u00a0b', '1:2 bad-character: the code contains a non-breaking space (U+00A0); replace it with an ordinary space'],
  ['#include \u201cplain\u201d', '1:10 bad-character: the code contains a curly quote (U+201C); replace it with a straight quote (")'],
  ['a @', "1:3 bad-character: '@' has no meaning in HLSL"],
  ['caf\u00e9', "1:4 bad-character: '\u00e9' (U+00E9) is allowed only in comments and strings; names are ASCII"],
  ['a "b\n', '1:3 unterminated: this string has no closing quote on its line'],
  ['#define A /* b', "1:11 unterminated: this comment is never closed; end it with '*/'"],
  ['#if 0\na', '1:2 unterminated: this #if has no #endif'],
  ['#include "open"\n#endif', '1:2 unterminated: this #if has no #endif'],
  ['#endif', '1:2 bad-directive: #endif has no #if before it'],
  ['#if 1\n#else\n#elif 1\n#endif', '3:2 bad-directive: #elif cannot follow #else'],
  ['#if', '1:2 bad-directive: #if needs a condition'],
  ['#if 1 +', "1:7 bad-directive: expected a value after '+' in the condition"],
  ['#if 1 2', "1:7 bad-directive: expected an operator before '2' in the condition"],
  ['#if 1 % 0', '1:7 bad-directive: the condition divides by zero'],
  ['#if 1.5', "1:5 bad-directive: a condition takes only 64-bit integers, not '1.5'"],
  ['#if F(1)', "1:5 bad-directive: 'F' is not defined as a function-like macro"],
  ['#if defined(', "1:5 bad-directive: 'defined' takes the name of a macro, as in 'defined(NAME)'"],
  ['#inclde "a"', "1:2 bad-directive: unknown directive '#inclde'; did you mean 'include'?"],
  ['#include plain', '1:2 bad-directive: #include takes a path in quotes or in angle brackets'],
  ['#include "none"', "1:10 missing-include: cannot find the included file 'none'"],
  ['#define 1', '1:9 bad-directive: #define needs the name of a macro'],
  ['#define F(a, a)', "1:14 bad-directive: the macro 'F' has two parameters named 'a'"],
  ['#define F(a) #b\nF(1)', "1:14 bad-directive: '#' must be followed by a parameter of the macro 'F'"],
  ['#define A a ##\nA', "1:13 bad-directive: '##' needs a token on each side"],
  ['#line x', '1:2 bad-directive: #line takes a line number, and then perhaps a file name in quotes'],
  ["#error it's  too low", "1:2 error-directive: it's  too low"],
  ['#define F(a) a\nF(1, 2)', "2:1 macro-arguments: the macro 'F' takes 1 argument, but is given 2"],
  ['#define F(a) a\nF(1', "2:1 unterminated: the arguments of the macro 'F' have no closing ')'"],
])('%j is refused', (source, expected) => {
  expect(brief(refusal(source).diagnostics[0])).toBe(expected)
})

// prettier-ignore
test.each([
  ['#warning look out\na', ['1:2 warning-directive: look out']],
  ['#define A 1\n#define A  1 // same\na', []],
  ['#define A 1\n#define A 2\na', ["2:9 macro-redefined: the macro 'A' is redefined; #undef it first"]],
  ['#include "Dir/Deep"', ["1:10 include-case: 'Dir/Deep' differs in letter case from the file 'dir/deep'; spell it as the file is named"]],
  ['#pragma pack_matrix(rows)\na', ["1:9 ignored-pragma: #pragma pack_matrix is ignored; it takes 'row_major' or 'column_major' in parentheses"]],
])('%j warns as it should', (source, expected) => {
  expect(run(source).reporter.diagnostics.map(brief)).toEqual(expected)
})

test('lists each include once, on an error too', () => {
  const source = '#include "plain"\n#include "once"\n#include "plain"\n'
  expect(run(source).stream.includes).toEqual(['plain', 'once'])
  expect(refusal(`${source}#error`).includes).toEqual(['plain', 'once'])
})

test('prints text that keeps its lines and pragmas', () => {
  const source = '#define N 2\n  f(a,N + 1);\n#pragma pack_matrix(row_major)\n#include "plain"\nb'
  expect(preprocessToText(source, { fileName: 'a.hlsl', resolveInclude })).toBe(
    '\n  f(a,2 + 1);\n#pragma pack_matrix(row_major)\n#line 1 "plain"\np\n#line 5 "a.hlsl"\nb\n',
  )
})

describe('limits', { timeout: 60_000 }, () => {
  const doubling = (first) => `#define A0 ${first}\n${lines(60, (i) => `#define A${i + 1} A${i} A${i}`)}\nA60`
  const nested = (count) => `${'F('.repeat(count)}a${')'.repeat(count)}`

  test.each([
    ['macros that double', doubling('x')],
    ['macros that double nothing', doubling('')],
    ['arguments that double', `#define F(x) x x\n${nested(60)}`],
    ['names that double', `#define C(x) x##x\n#define F(x) C(x)\n${nested(60)}`],
    ['strings that double', `#define S(x) #x\n#define F(x) S(x)\n${nested(60)}`],
    ['a long chain of macros', `${lines(5000, (i) => `#define A${i} A${i + 1}`)}\nA0`],
    ['deep arguments', `#define F(x) x\n${nested(1000)}`],
    ['a deep condition', `#if ${'(!'.repeat(20_000)}`],
    ['an endless include', '#include "self"'],
    ['a huge file', ' '.repeat(LIMITS.sourceLength + 1)],
  ])('refuses %s', (_, source) => {
    expect(refusal(source).diagnostics.map(({ code }) => code)).toEqual(['limit-exceeded'])
  })

  test('refuses includes that double', () => {
    const twice = (path) => ({ fileName: path, source: path === '60' ? '' : `#include "${+path + 1}"\n`.repeat(2) })
    expect(refusal('#include "0"', { resolveInclude: twice }).diagnostics[0].code).toBe('limit-exceeded')
  })

  test('takes deep conditionals, and more names than the table of words holds', () => {
    expect(tokens(`${'#if 1\n'.repeat(20_000)}a\n${'#endif\n'.repeat(20_000)}`)).toBe('a')
    const names = lines(30_000, (i) => `n${i}`)
    expect(tokens(`${names} ${names}`)).toBe(`${names} ${names}`.replaceAll('\n', ' '))
  })
})
