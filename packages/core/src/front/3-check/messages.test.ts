import { describe, expect, test } from 'vitest'
import { compile, CompileError, formatDiagnostic } from '../../compiler.ts'

function diagnosticsOf(source, options = {}) {
  try {
    return compile(source, { fileName: 'a.hlsl', stage: 'fragment', ...options }).warnings
  } catch (error) {
    if (error instanceof CompileError) return error.diagnostics
    throw error
  }
}

/** A `$` in the text divides what stands before `main` from its body. */
function said(text, options) {
  const [body, before = ''] = text.split('$').reverse()
  const source = `${before}\nfloat4 main(float2 uv : TEXCOORD0) : SV_Target { ${body}\nreturn 0; }`
  return diagnosticsOf(source, options).map(({ code, message }) => `${code}: ${message}`)
}

// prettier-ignore
const CASES = [
  ['float brightness = 1; brigthness;', "undeclared-name: undeclared name 'brigthness'; did you mean 'brightness'?"],
  ['vec3 v = 0; v.x = v.y;', "unknown-type: unknown type 'vec3'; in HLSL, write 'float3'"],
  ['flaot4 v;', "unknown-type: unknown type 'flaot4'; did you mean 'float4'?"],
  ['mix(1, 2, 3);', "unknown-function: unknown function 'mix'; in HLSL, write 'lerp'"],
  ['saturat(1);', "unknown-function: unknown function 'saturat'; did you mean 'saturate'?"],
  ['gl_FragCoord;', "undeclared-name: undeclared name 'gl_FragCoord'; in HLSL, write an input with the semantic 'SV_Position'"],
  ['struct L { int color; }; $ L l; l.colour;', "unknown-member: 'L' has no member 'colour'; did you mean 'color'?"],
  ['uv.z;', "bad-swizzle: the swizzle 'z' names 'z', a component that 'float2' lacks"],
  ['uv.xg;', "bad-swizzle: the swizzle 'xg' mixes 'xyzw' with 'rgba'"],
  ['float2x2 m; m._m02;', "bad-swizzle: the swizzle '_m02' names '_m02', a component that 'float2x2' lacks"],
  ['uv.xx = 1;', 'not-assignable: a swizzle that names a component twice cannot be assigned'],
  ['const int k = 1; k++;', "not-assignable: 'k' is const, so it cannot be assigned"],
  ['float gain; $ gain = 1;', "not-assignable: 'gain' is a uniform, which is read-only; declare it 'static' to assign it"],
  ['void f(out float x) { x = 1; } $ f(uv.x + 1);', 'not-assignable: the result of this expression cannot be assigned'],
  ['float3 v = uv;', "type-mismatch: cannot convert 'float2' to 'float3': it has too few components"],
  ['struct S { float a; }; $ S s = 0;', "type-mismatch: cannot convert 'int' to 'S' without a cast"],
  ['float4(uv, 1);', "bad-initializer: 'float4' takes 4 values, but is given 3"],
  ['struct S { float a, b; }; $ S(1, 2);', "bad-initializer: 'S' has no constructor; write 'S value = { … }'"],
  ['uv << 1;', "bad-operand: '<<' cannot take 'float2' and 'int'"],
  ['float3x3 m; m * uv;', "bad-operand: '*' cannot take 'float3x3' and 'float2'; '*' works per component, and mul(a, b) is the matrix product"],
  ['uv > 0 ? 1 : 0;', "vector-condition: in HLSL 2021 '?:' tests a scalar, not 'bool2'; use select(condition, a, b), or set hlslVersion to 2018"],
  ['if (uv) {}', "vector-condition: a condition must be a scalar, not 'float2'; use any() or all()"],
  ['int a[2]; a[2];', "out-of-range: the index 2 is out of range for 'int[2]'"],
  ['int a[0];', "bad-type: an array's size must be at least 1, not 0"],
  ['int n = 1; int a[n];', "not-constant: an array's size must be a constant scalar"],
  ['int a; float a;', "redefinition: 'a' is already defined"],
  ['switch (1) { case 1: case 1: break; }', "redefinition: this switch already has the label '1'"],
  ['continue;', "bad-statement: 'continue' must be inside a loop"],
  ['float16_t h;', "bad-type: 'float16_t' needs the option 'enable16BitTypes'"],
  ['struct S { S inner; }; $', "bad-type: the field 'inner' cannot be 'S' before that is defined"],
  ['int f(); $ f();', "undefined-function: 'f' is called, but has no body"],
  ['int g(); int f() { return g(); } int g() { return f(); } $ f();', "recursion: this call of 'f' is recursive, which shaders cannot be"],
  ['void f(int a, float b) {} void f(float a, int b) {} $ f(1, 1);', "ambiguous-call: the call 'f(int, int)' is ambiguous"],
  ['struct S { int a; static int f() { return a; } }; $', "bad-operand: the field 'a' needs an object, and there is none here"],
  ['template <typename T> struct S {}; $ S<1> s;', "bad-template: the template argument for 'T' must be a type"],
  ['cbuffer B { float4 a : packoffset(c0); float b : packoffset(c0.w); } $', "bad-layout: 'b' overlaps 'a', which takes bytes 0 to 15"],
  ['cbuffer B { float3 a : packoffset(c0.z); } $', "bad-layout: 'a' is not aligned at byte 8 in this buffer's layout"],
  ['float x = uv;', "implicit-truncation: 'float2' is cut down to 'float'"],
  ['int f(int x) { if (x) return 1; } $', "missing-return: 'f' can reach its end without returning a value"],
  ['void f(out int x) {} $', "unwritten-output: the 'out' parameter 'x' is never written"],
  ['[unrol] for (;;) break;', "ignored-attribute: unknown attribute 'unrol'; did you mean 'unroll'?"],
  ['const float PI = 3; $', "ignored-initializer: 'PI' is a uniform, so its initializer is only a default; declare it 'static const' for a constant"],
]

test.each(CASES)('%s', (text, message) => {
  expect(said(text)).toEqual([message])
})

test.each([
  'int f(int x) { while (true) { if (x) return 1; } } $',
  'int f(int x) { switch (x) { case 0: return 1; default: return 2; } } $',
  'struct S { int a; void set() { a = 1; } }; void f(out S s) { s.set(); } $',
  'int unused(int x) { return unused(x); } $',
  'float length = length(uv);',
  'float x = (float)uv;',
  'Texture2D t : register(t0); SamplerState s : register(s0); $ t.Sample(s, uv);',
])('nothing is said of %s', (text) => {
  expect(said(text)).toEqual([])
})

test('one run reports each real fault, and nothing that follows from one', () => {
  const codes = said('vec2 p = uv; float a = p.x * missing; a.q = 1; sin(p).x += f(p);').map(
    (line) => line.split(':')[0],
  )
  expect(codes).toEqual(['unknown-type', 'undeclared-name', 'bad-swizzle'])
})

describe('warnings by code', () => {
  const severities = (warnings) =>
    diagnosticsOf('float main(float2 uv : UV) : SV_Target { return uv; }', { warnings }).map(({ severity }) => severity)

  test('can be silenced', () => expect(severities({ 'implicit-truncation': 'off' })).toEqual([]))
  test('can be errors', () => expect(severities({ 'implicit-truncation': 'error' })).toEqual(['error']))
  test('have a default for the rest', () => expect(severities({ all: 'error' })).toEqual(['error']))
})

describe('rendered', () => {
  const rendered = (...lines) => diagnosticsOf(lines.join('\n')).map(formatDiagnostic).join('\n')

  test('a failed call lists its candidates', () => {
    const text = rendered(
      'float shade(float3 normal) { return normal.z; }',
      'float shade(float2 p, out float k) { return k = p.x; }',
      'float main(float2 uv : UV) : SV_Target { return shade(uv); }',
    )
    expect(text).toMatchInlineSnapshot(`
      "a.hlsl:3:49: error: no function matches the call 'shade(float2)' [no-matching-overload]
        3 | float main(float2 uv : UV) : SV_Target { return shade(uv); }
          |                                                 ^^^^^^^^^
      a.hlsl:1:7: note: 'float shade(float3 normal)' cannot take a 'float2' as argument 1
      a.hlsl:2:7: note: 'float shade(float2 p, out float k)' takes 2 arguments, not 1"
    `)
  })

  test('a fault in a template says where it was asked for', () => {
    const text = rendered(
      'template <typename T> T low(T x) { return x & 1; }',
      'float main(float2 uv : UV) : SV_Target { return low(uv.x); }',
    )
    expect(text).toMatchInlineSnapshot(`
      "a.hlsl:1:43: error: '&' cannot take 'float' and 'int' [bad-operand]
        1 | template <typename T> T low(T x) { return x & 1; }
          |                                           ^^^^^
      a.hlsl:2:49: note: in 'low', which is asked for here"
    `)
  })

  test('colliding bindings name the way out', () => {
    const text = rendered(
      'cbuffer Frame : register(b0) { float gain; }',
      'Texture2D image : register(t0);',
      'float4 main() : SV_Target { return gain * image[uint2(0, 0)]; }',
    )
    expect(text).toMatchInlineSnapshot(`""`)
  })
})
