// Shaders that grow in one direction each. The benchmark times them too.

const list = (count: number, item: (i: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, i) => item(i)).join(separator)

const shader = (before: string, body: string) => `
RWStructuredBuffer<int> data;
${before}
[numthreads(1, 1, 1)] void main() { int x = data[0]; ${body} data[1] = x; }`

export function resolveInclude(path: string) {
  const depth = Number(path)
  if (path === 'endless') return { fileName: path, source: '#include "endless"' }
  return { fileName: path, source: depth === 0 ? ';' : `#include "${depth - 1}"\n`.repeat(2) }
}

export const PAST_THE_LIMITS: Record<string, () => string> = {
  'a huge file': () => shader(' '.repeat(17_000_000), ''),
  'nested parentheses': () => shader('', `x = ${'('.repeat(100_000)}1${')'.repeat(100_000)};`),
  'nested blocks': () => shader('', '{'.repeat(100_000) + '}'.repeat(100_000)),
  'nested lists': () => shader('', `int a = ${'{'.repeat(100_000)}1${'}'.repeat(100_000)};`),
  'a chain of negations': () => shader('', `x = ${'- '.repeat(100_000)}x;`),
  'a chain of sums': () => shader('', `x = x${' + x'.repeat(100_000)};`),
  'a chain of assignments': () => shader('', `${'x = '.repeat(100_000)}1;`),
  'a chain of swizzles': () => shader('', `x = x${'.x'.repeat(100_000)};`),
  'a chain of else if': () =>
    shader(
      '',
      list(20_000, (i) => `if (x == ${i}) x++;`, ' else '),
    ),
  'nested namespaces': () => shader('namespace a {'.repeat(50_000) + '}'.repeat(50_000), ''),
  'nested conditions in #if': () => shader(`#if ${'('.repeat(100_000)}1${')'.repeat(100_000)}\n#endif`, ''),
  'an endless include': () => shader('#include "endless"', ''),
  'includes that double': () => shader('#include "60"', ''),
  'macros that double': () => shader(`#define M0 x++;\n${list(60, (i) => `#define M${i + 1} M${i} M${i}`)}`, 'M60'),
  'macro arguments that double': () => shader('#define D(a) a a', `${'D('.repeat(60)}x++;${')'.repeat(60)}`),
  'a pasted name that doubles': () =>
    shader('#define P(a) a##a\n#define D(a) P(a)', `${'D('.repeat(60)}x${')'.repeat(60)};`),
  'structs that double': () =>
    shader(`struct S0 { int a; };\n${list(60, (i) => `struct S${i + 1} { S${i} a, b; };`)}`, 'S60 s = (S60)x;'),
  'empty structs that double': () =>
    shader(`struct S0 {};\n${list(60, (i) => `struct S${i + 1} { S${i} a, b; };`)}`, 'S60 s = (S60)x;'),
  'structs within structs': () =>
    shader(`struct S0 { int a; };\n${list(9000, (i) => `struct S${i + 1} { S${i} a; };`)}`, ''),
  'arrays within arrays': () => shader(`typedef int A0;\n${list(9000, (i) => `typedef A${i} A${i + 1}[1];`)}`, ''),
  'a huge array': () => shader('', 'int a[100000][100000];'),
  'a huge cast': () => shader('struct S { int a[4000000]; };', 'S s = (S)x;'),
  'a chain of calls': () =>
    shader(`void f0() {}\n${list(20_000, (i) => `void f${i + 1}() { f${i}(); }`)}`, 'f20000();'),
  'an endless function template': () => shader('template <int N> int f() { return f<N + 1>(); }', 'x = f<0>();'),
  'an endless struct template': () => shader('template <int N> struct S { S<N + 1> a; };', 'S<0> s;'),
  'long sums in deep templates': () =>
    shader(
      `template <int N> struct S { static const int v = S<N - 1>::v${' + 1u'.repeat(900)}; };
      template <> struct S<0> { static const int v = 0; };`,
      'x = S<60>::v;',
    ),
  'thousands of overloads': () =>
    shader(
      list(5000, (i) => `void f(int a[${i + 1}]) {}`),
      '',
    ),
  'many large values': () =>
    shader(
      'struct S { int a[60000]; };',
      list(1000, (i) => `x += ((S)${i}).a[x];`),
    ),
  'templates that double': () =>
    shader(
      'template <int N, int M> int f() { return f<(N + 1) % 40, M * 2>() + f<(N + 1) % 40, M * 2 + 1>(); }',
      'x = f<0, 1>();',
    ),
  'copies of functions that double': () => {
    const all = list(30, (i) => `Buffer<int> p${i}`, ', ')
    const passed = (at: number, resource: string) => list(30, (i) => (i === at ? resource : `p${i}`), ', ')
    const levels = list(
      30,
      (i) => `int f${i + 1}(${all}) { return f${i}(${passed(i, 'a')}) + f${i}(${passed(i, 'b')}); }`,
    )
    const first = `int f0(${all}) { return ${list(30, (i) => `p${i}[0]`, ' + ')}; }`
    return shader(`Buffer<int> a, b;\n${first}\n${levels}`, `x = f30(${list(30, () => 'a', ', ')});`)
  },
}

export const AT_REAL_SIZES: Record<string, (scale?: number) => string> = {
  'thousands of functions': (scale = 1) =>
    shader(
      list(3000 * scale, (i) => `int f${i}(int a) { return a * ${i} + data[${i}]; }`),
      list(3000 * scale, (i) => `x = f${i}(x);`),
    ),
  'thousands of locals': (scale = 1) =>
    shader(
      '',
      list(3000 * scale, (i) => `int v${i} = x + ${i}; if (v${i} > data[${i}]) v${i}++; x ^= v${i};`),
    ),
  'thousands of constants, each from the last': (scale = 1) =>
    shader(
      `static const int2 c0 = 1;\n${list(3000 * scale, (i) => `static const int2 c${i + 1} = c${i}.yx + ${i};`)}`,
      `x += c${3000 * scale}.x;`,
    ),
  'thousands of resources': (scale = 1) =>
    shader(
      list(1000 * scale, (i) => `Buffer<int> b${i};`),
      list(1000 * scale, (i) => `x += b${i}[x];`),
    ),
  'a table of 40,000 constants': (scale = 1) =>
    shader(`static const int TABLE[] = { ${list(40_000 * scale, (i) => String(i * 7), ', ')} };`, 'x = TABLE[x];'),
  'a chain of 200 else if': (scale = 1) =>
    shader(
      '',
      list(200 * scale, (i) => `if (x == ${i}) data[${i}] = x++;`, ' else '),
    ),
  'a switch of a thousand cases that fall through': (scale = 1) =>
    shader('', `switch (x) { ${list(1000 * scale, (i) => `case ${i}: x += data[${i}];`)} }`),
  'a sum of 900 terms': () => shader('', `x = ${list(900, (i) => `data[${i}]`, ' + ')};`),
  'calls that double': () =>
    shader(
      `int f0(int a) { return a + data[a]; }\n${list(60, (i) => `int f${i + 1}(int a) { return f${i}(f${i}(a)); }`)}`,
      'x = f60(x);',
    ),
  'a large zeroed array': () => shader('struct S { int a[60000]; };', 'S s = (S)0; s.a[x] = 1; x = s.a[data[2]];'),
  'a loop that asks to be unrolled a million times': () =>
    shader('', '[unroll] for (int i = 0; i < 1000000; i++) x += data[i];'),
}
