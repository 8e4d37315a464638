import { describe, expect, test } from 'vitest'
import { CompileError, formatDiagnostic } from '../../api/diagnostic.ts'
import { Reporter } from '../../diagnostics/reporter.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { preprocess } from '../1-preprocess/index.ts'
import { parse } from './index.ts'

function tree(source) {
  const reporter = new Reporter()
  const declarations = parse(preprocess(source, { fileName: 'a.hlsl' }, reporter), {}, reporter)
  reporter.failIfErrors()
  return declarations
}

function diagnostics(source) {
  try {
    tree(source)
    return []
  } catch (error) {
    if (error instanceof CompileError) return error.diagnostics
    throw error
  }
}

const all = (nodes, separator = ' ') => nodes.map(show).join(separator)
const sizes = (list) => list.map((size) => `[${size ? show(size) : ''}]`).join('')
const group = (...parts) =>
  `(${parts
    .filter((part) => part !== undefined && part !== '')
    .map(show)
    .join(' ')})`
const attributes = (node) => node.attributes.map((each) => `@${each.name}(${all(each.arguments)})`).join(' ')
const modifiers = (bits) =>
  Array.from({ length: 28 }, (_, i) => (bits & (1 << i) ? `${Modifier[1 << i]} ` : '')).join('')

function declarator({ name, arraySizes, annotations: { semantic, registers, packOffset }, bitWidth, initializer }) {
  const notes = registers.map((each) => `:${each.registerClass ?? '_'}${each.index},${each.space ?? '_'}`)
  if (semantic) notes.push(`:${semantic.name}#${semantic.index}`)
  if (packOffset) notes.push(`:+${packOffset.bytes}`)
  if (bitWidth) notes.push(`:${show(bitWidth)}`)
  return `${show(name)}${sizes(arraySizes)}${notes.join('')}${initializer ? `=${show(initializer)}` : ''}`
}

const parameter = (node) => group(attributes(node), node.type, declarator(node.declarator))
const qualifier = (name) => (name === undefined ? '' : name === 'global' ? '::' : `${show(name)}::`)

// prettier-ignore
const SHOW = {
  name: (n) => `${qualifier(n.qualifier)}${n.text}${n.templateArguments ? `<${all(n.templateArguments, ',')}>` : ''}`,
  type: (n) => `${modifiers(n.modifiers)}'${show(n.base)}${sizes(n.arraySizes)}`,
  integer: (n) => `${n.value}${n.isUnsigned ? 'u' : ''}${n.isLong ? 'l' : ''}`,
  float: (n) => `${n.value}.${n.suffix}`,
  effect: (n) => group('effect', ...n.objects.map(({ name }) => name), ...n.techniques.map(({ name }) => name)),
  boolean: (n) => `${n.value}`,
  string: (n) => JSON.stringify(n.value),
  unary: (n) => group(n.operator, n.operand),
  increment: (n) => (n.isPrefix ? group(n.operator, n.operand) : group(n.operand, n.operator)),
  binary: (n) => group(n.left, n.operator, n.right),
  assignment: (n) => group(n.target, `${n.operator ?? ''}=`, n.value),
  comma: (n) => group(n.left, ',', n.right),
  conditional: (n) => group(n.condition, '?', n.whenTrue, ':', n.whenFalse),
  call: (n) => `${show(n.callee)}(${all(n.arguments, ', ')})`,
  member: (n) => group(n.object, '.', n.name),
  index: (n) => `${show(n.object)}[${show(n.index)}]`,
  cast: (n) => group('cast', n.type, n.operand),
  sizeof: (n) => group('sizeof', n.operand),
  list: (n) => `{${all(n.elements, ', ')}}`,
  block: (n) => `{${all(n.statements)}}`,
  expression: (n) => `${show(n.expression)};`,
  if: (n) => group('if', attributes(n), n.condition, n.whenTrue, n.whenFalse),
  loop: (n) => group(n.form, attributes(n), n.initializer, n.condition, n.step, n.body),
  switch: (n) => group('switch', n.selector, ...n.cases.map((each) => group(each.label ?? '_', ...each.statements))),
  return: (n) => group('return', n.value),
  variables: (n) => group('var', attributes(n), n.type, ...n.declarators.map(declarator)),
  typedef: (n) => group('typedef', n.type, ...n.declarators.map(declarator)),
  function: (n) => group('fn', attributes(n), n.returnType, sizes(n.returnArraySizes), n.name, ...n.parameters.map(parameter), n.isConstMethod ? 'const' : '', n.semantic?.text, n.body),
  struct: (n) => group('struct', attributes(n), n.name, ...n.bases, n.members && `{${all(n.members)}}`),
  enum: (n) => group(n.isScoped ? 'enum-class' : 'enum', n.name, n.underlying, ...n.enumerators.map((each) => group(each.name, each.value))),
  bufferBlock: (n) => group(n.isTextureBuffer ? 'tbuffer' : 'cbuffer', attributes(n), n.name, ...n.members),
  namespace: (n) => group('namespace', n.name, ...n.members),
  using: (n) => group(n.isNamespace ? 'using-namespace' : 'using', n.name),
  template: (n) => group('template', ...n.parameters.map((each) => group(each.valueType, each.name, each.defaultArgument)), n.declaration),
  staticAssert: (n) => group('assert', n.condition, n.message),
}

function show(node) {
  return typeof node === 'string' ? node : (SHOW[node.kind]?.(node) ?? node.kind)
}

const PRELUDE = `struct S { typedef int I; static const int n = 1; };
template<typename T> struct B { typedef T U; };
template<int N> int g();
namespace n { struct T {}; static int v; }
`
const body = (statements) => tree(`${PRELUDE}void f() { ${statements} }`).at(-1).body.statements

// prettier-ignore
test.each([
  ['a || b && c | d ^ e & f == g1 < h << i + j * k', '(a || (b && (c | (d ^ (e & (f == (g1 < (h << (i + (j * k))))))))))'],
  ['a * b - c - d * e % f + h', '((((a * b) - c) - ((d * e) % f)) + h)'],
  ['a = b <<= c ? d, e : f ? h : i = j, k', '((a = (b <<= (c ? (d , e) : (f ? h : (i = j))))) , k)'],
  ['-a++ + !--b.c[1](2, 3)', '((- (a ++)) + (! (-- (b . c)[1](2, 3))))'],
  ['f(0, 017, 0xFFu, 0b11, 1ll, 2UL, 18446744073709551615u, \'\\n\')', 'f(0, 15, 255u, 3, 1l, 2ul, 18446744073709551615u, 10)'],
  ['f(1., .5, 0.1f, 2h, 1e3, 2.5E-1F, 1.0L, 1.0lf, 09.5, 1.#INF)', 'f(1., 0.5., 0.1.f, 2.h, 1000., 0.25.f, 1.l, 1.l, 9.5., Infinity.)'],
  ['f(3.14159265358979323846, 123456.789012345)', 'f(3.141592653589793., 123456.789012345.)'],
  ['1.xxx + 0.25.xx', '((1 . xxx) + (0.25. . xx))'],
  ['f("a" "b\\"", true, this.x)', 'f("ab\\"", true, (this . x))'],
  ['(S) - a + (b) - c', "(((cast 'S (- a)) + b) - c)"],
  ['(const float[2])a.b', "(cast Const 'float[2] (a . b))"],
  ['(float(1)) - (unsigned int)a', "(float(1) - (cast 'uint a))"],
  ['(vec4)0', "(cast 'vec4 0)"],
  ['(S::I) - (S::n) - (n::T) - (::n::v) - 1', "(((cast 'S::I (- S::n)) - (cast 'n::T (- ::n::v))) - 1)"],
  ['(B<int>::U) - 1', "(cast 'B<'int>::U (- 1))"],
  ['x = a < b > (c)', '(x = ((a < b) > c))'],
  ['a < b && c > d', '((a < b) && (c > d))'],
  ['a.x < float(1)', '((a . x) < float(1))'],
  ['g<(1 > 2) + 3>() + a.g<2>()', '(g<((1 > 2) + 3)>() + (a . g<2>)())'],
  ['b.Load<B<vector<float, 2>>>(0)', "(b . Load<'B<'vector<'float,2>>>)(0)"],
  ['a.template h<k>() + a.S::h() + a.operator[](1)', '(((a . h<k>)() + (a . S::h)()) + (a . operator[])(1))'],
  ['vk::RawBufferLoad<uint>(a)', "vk::RawBufferLoad<'uint>(a)"],
  ['sizeof(S) + sizeof(a) + sizeof b', "(((sizeof 'S) + (sizeof a)) + (sizeof b))"],
  ['a = { 1, { 2 }, }', '(a = {1, {2}})'],
  ['sample = point + line * linear[indices] + payload.layout', '(sample = ((point + (line * linear[indices])) + (payload . layout)))'],
])('the expression %s', (source, expected) => {
  expect(show(body(`${source};`)[0].expression)).toBe(expected)
})

// prettier-ignore
test.each([
  ['vec4 a; Foo<int> b; n::T c; float const d = 1, e[2][];', "(var 'vec4 a) (var 'Foo<'int> b) (var 'n::T c) (var Const 'float d=1 e[2][])"],
  ['{ half half = 1; (half) - 1; } (half) - 1;', "{(var 'half half=1) (half - 1);} (cast 'half (- 1));"],
  ['for (int S;;) (S) - 1; (S) - 1;', "(for (var 'int S) (S - 1);) (cast 'S (- 1));"],
  ['(T) - 1; using namespace n; (T) - 1;', "(T - 1); (using-namespace n) (cast 'T (- 1));"],
  ['typedef int A[2]; using C = A; (C) - 1;', "(typedef 'int A[2]) (typedef 'A C) (cast 'C (- 1));"],
  ['precise float sample; B<B<int>> b;', "(var Precise 'float sample) (var 'B<'B<'int>> b)"],
  ['[]; [branch] if (a) if (b) c; else [flatten] if (int d = 1) e; else ;', "{} (if @branch() a (if b c; (if @flatten() (var 'int d=1) e; {})))"],
  ['[unroll(2)] for (i = 0; i < 2; ++i) continue; while (a) break; do discard; while (b);', '(for @unroll(2) (i = 0); (i < 2) (++ i) continue) (while a break) (do b discard)'],
  ['switch (a) { b; case 1: case S::n: c; default: { return; } }', '(switch a (_ b;) (1) (S::n c;) (default {(return)}))'],
  ['switch (a) { case 1: { b; case 2: int c; } }', "(switch a (1 {b;}) (2 {(var 'int c)}))"],
  ['struct L { int a; } l; return { 1 };', "(var '(struct L {(var 'int a)}) l) (return {1})"],
])('the statements %s', (source, expected) => {
  expect(all(body(source))).toBe(expected)
})

// prettier-ignore
test.each([
  ['Texture2D<unorm float4> t : register(T3, space1), u : register(space2);', "(var 'Texture2D<Unorm 'float4> t:t3,1 u:_0,2)"],
  ['float a : Foo12 : register(ps_5_0, s[2]) : packoffset(c1.z) < int b = 1; > = 3;', "(var 'float a:s2,_:FOO#12:+24=3)"],
  ['[[vk::binding(1, 2), A]] [b] static unsigned a;', "(var @vk::binding(1 2) @a() @b() Static 'uint a)"],
  ['layout(set = 1, binding = 2, row_major) tbuffer T : layout(push_constant) { int a; } int b;', "(tbuffer @vk::binding(2 1) @vk::push_constant() T (var 'int a)) (var 'int b)"],
  ['sampler s = sampler_state { A = <t>; }; SamplerState u { B = C; }; BlendState b { D[0] = 1; }; technique T { pass { } }', "(var 'sampler s) (var 'SamplerState u) (effect b) (effect T)"],
  ['float f(void)[2]; void g(in out int, sample centroid float sample : A = 1) : B {};', "(fn 'float [2] f) (fn 'void g (In Out 'int) (Centroid Sample 'float sample:A#0=1) B {})"],
  ['struct line {}; void f(line l, line line m[2], out indices uint3 i);', "(var '(struct line {})) (fn 'void f ('line l) (Line 'line m[2]) (Out Indices 'uint3 i))"],
  ['class A; struct [raypayload] P : public A { public: int a : 3, b : read(caller) : write(miss); }; struct P p;', "(var '(struct A)) (var '(struct @raypayload() P A {(var 'int a:3 b)})) (var 'P p)"],
  ['struct A { A operator<<(int b) const; int operator()(); operator float() {} };', "(var '(struct A {(fn 'A operator<< ('int b) const) (fn 'int operator()) (fn 'float operator {})}))"],
  ['struct A { typedef int I; }; struct B : A { void f(); }; void B::f() { (I) - 1; }', "(var '(struct A {(typedef 'int I)})) (var '(struct B A {(fn 'void f)})) (fn 'void B::f {(cast 'I (- 1));})"],
  ['enum class E : uint { A, B = 2, }; enum { C } c;', "(var '(enum-class E 'uint (A) (B 2))) (var '(enum (C)) c)"],
  ['namespace a::b { int c; } using a::b::c;', "(namespace a (namespace b (var 'int c))) (using a::b::c)"],
  ['template<class T = vector<int, 2>, int N = 1> T f(typename T::U u) { return (T)-N; }', "(template (T 'vector<'int,2>) ('int N 1) (fn 'T f ('T::U u) {(return (cast 'T (- N)))}))"],
  ['template<typename T> struct A; template<> struct A<int> {}; template<> int f<int>(); template int f<uint>();', "(template (T) (var '(struct A))) (template (var '(struct A<'int> {}))) (template (fn 'int f<'int>))"],
  ['void f() { int g(int); }', "(fn 'int g ('int)) (fn 'void f {{}})"],
  ['_Static_assert(1, "why");', '(assert 1 why)'],
])('the declarations %s', (source, expected) => {
  expect(all(tree(source))).toBe(expected)
})

test('#pragma pack_matrix reaches the types after it', () => {
  const source = 'int a;\n#pragma pack_matrix(row_major)\nint b; _Pragma("pack_matrix(column_major)") int c;'
  const expected = [Modifier.None, Modifier.RowMajor, Modifier.ColumnMajor]
  expect(tree(source).map(({ type }) => type.defaultMajorness)).toEqual(expected)
})

// prettier-ignore
test.each([
  ['void f() { a = ; b = (1; c = 2 3; ok(); }', ["1:16 expected an expression before ';'", "1:24 expected ')' before ';'", "1:32 expected ';' before '3'"]],
  ['void f() { for (int i = ; i < 2; ++i) { a; } if (+) b; else { c; } d }', ["1:25 expected an expression before ';'", "1:51 expected an expression before ')'", "1:69 expected ';' after 'd'"]],
  ['void f(int a,) { b; }\nint c[] = { 1 2 };\nint d;', ["1:14 expected a type before ')'", "2:15 expected '}' before '2'"]],
  ['struct A { int a }\nfloat4 f();', ["1:17 expected ';' after 'a'", "1:19 expected ';' after '}'"]],
  ['void f() { if (a) {\n}\nvoid g() {}', ["3:6 the function 'g' is within another; is a '}' missing before it?"]],
  ['void f() { { ', ["1:13 expected '}' at the end of the file"]],
  ['void f() {} }', ["1:13 this '}' has no '{' before it"]],
  ['int in;', ["1:5 expected a name, but 'in' is a keyword"]],
  ['int default;', ["1:5 expected a name, but 'default' is a keyword"]],
  ['int a = 1.0q, b = 09, c = 0x10000000000000000;', ["1:9 '1.0q' is not a valid number", "1:19 '09' is not a valid number; a leading 0 makes it octal", "1:27 '0x10000000000000000' does not fit in 64 bits"]],
  ['void f(int &a);', ["1:12 HLSL has no references; to let a function change its argument, use 'inout'"]],
  ['void f() { int a(1); }', ["1:17 expected '=' after 'a'; HLSL initialises a variable only with '='"]],
  ['struct A { A() {} int b; };', ['1:12 HLSL has no constructors; use a static method']],
  ['int a : register(tt);', ["1:18 'tt' is no register; write a letter and a number, such as 't0'"]],
  ['void f() { case 1: ; }', ["1:12 'case' must stand in a switch, outside any 'if' or loop within it"]],
  ['precision mediump float;', ["1:1 this is GLSL, not HLSL: HLSL has no 'precision'"]],
  ['layout(location = 0) out vec4 c;', ["1:26 this is GLSL, not HLSL: HLSL has no 'vec4'"]],
])('%j has its errors and no others', (source, expected) => {
  expect(diagnostics(source).map(({ line, column, message }) => `${line}:${column} ${message}`)).toEqual(expected)
})

test('an unclosed bracket has a note at its opening', () => {
  expect(diagnostics('int a = f(1,\n  2;').map(formatDiagnostic)).toEqual([
    "a.hlsl:2:4: error: expected ')' before ';' [syntax]\n  2 |   2;\n    |    ^\na.hlsl:1:10: note: to match this '('",
  ])
})

describe('limits', { timeout: 60_000 }, () => {
  const inFunction = (code) => `void f() { ${code}; }`
  const MANY = 20_000

  test.each([
    ...[
      '(',
      '-',
      '(int)',
      'a[',
      'f(',
      'a = ',
      'a ? b : ',
      '{',
      'if (a) ',
      'switch (a) ',
      'sizeof ',
      'Buffer<',
      'a::',
    ].map((opening) => [opening, inFunction(`${opening.repeat(MANY)}a`)]),
    ...[' + a', '.a', '[0]', ', a', '++'].map((link) => [link, inFunction(`a${link.repeat(MANY)}`)]),
    ...['struct A {', 'namespace a {', 'template<> ', 'enum A : '].map((opening) => [opening, opening.repeat(MANY)]),
    ['dimensions', `int a${'[1]'.repeat(MANY)};`],
    ['else if', inFunction(`${'if (a) b; else '.repeat(MANY)}c`)],
    ['chains within chains', inFunction(`${'('.repeat(10)}a${`${' + a'.repeat(500)})`.repeat(10)}`)],
    ['a chain within else if', inFunction(`${'if (a) b; else '.repeat(900)}a${' + a'.repeat(900)}`)],
  ])('refuses too many of %j', (_, source) => {
    expect(diagnostics(source).map(({ code }) => code)).toEqual(['limit-exceeded'])
  })

  test.each([
    ['900 else if', inFunction(`${'if (a) { b; } else '.repeat(900)}c`)],
    ['1,000 terms', inFunction(`x = a${' + a * b'.repeat(999)}`)],
    ['200 parentheses', inFunction(`${'('.repeat(200)}a${')'.repeat(200)}`)],
    ['40,000 constants', `static const float a[] = { ${'-1.5, '.repeat(40_000)} };`],
  ])('takes %s', (_, source) => {
    expect(diagnostics(source)).toEqual([])
  })
})

test('any soup of tokens gives a tree or a CompileError', () => {
  const words = `( ) [ ] { } ; , : :: < > >> = . ? + a S int 1 "s" struct enum template typename operator const if else
    for do switch case using namespace typedef cbuffer register layout unsigned sizeof technique BlendState sample
    \n#define \n#if \n#endif \n # ## f(int void f(){`.split(/ +/)
  let seed = 1
  const pick = () => words[(seed = (seed * 48271) % 0x7fffffff) % words.length]
  for (let i = 0; i < 1500; i++) {
    const source = ['', 'void f() { ', 'struct S { '][i % 3] + Array.from({ length: 1 + (i % 17) }, pick).join(' ')
    expect(() => diagnostics(source), source).not.toThrow()
  }
})
