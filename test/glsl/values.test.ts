import { expect, test } from 'vitest'
import { draw } from '../support/webgl.ts'
import { onEachDriver, toGlsl } from './support.ts'

// The operands come from a buffer, so that nothing is folded.
const OPERANDS = 'cbuffer Operands { float4 f; int4 i; uint4 u; float4 edge; };'
const FLOATS = [-7.5, 2, 2.5, 0.25]
const INTS = [-7, 3, 2, 0]
const UINTS = [0x80000001, 0xf0, 0, 7]
const EDGES = [NaN, Infinity, 3e10, -0]

const operands = new Uint32Array(16)
new Float32Array(operands.buffer).set(FLOATS)
operands.set([...INTS, ...UINTS], 4)
new Float32Array(operands.buffer).set(EDGES, 12)

const NONE = 0xffffffff

const FLOAT_CASES: Record<string, [string, number[], string?]> = {
  'remainders have the sign of the dividend': [
    'return float4(fmod(f.x, f.y), f.x % -f.y, i.x % i.y, -i.x % -i.y);',
    [-1.5, -1.5, -1, 1],
  ],
  'a compound remainder': [
    'int2 n = i.xy; n %= 2; float x = f.x; x %= 2; return float4(n, x, i.x / i.z);',
    [-1, 1, -1.5, -3],
  ],
  'halves round to even': ['return round(float4(f.x, f.z, f.z + 1, -f.z));', [-8, 2, 4, -2]],
  'edges that descend': [
    'return float4(smoothstep(f.y, 0, f.y * 0.25), smoothstep(1, 0, f.w), clamp(f.w, f.z, f.y), 0);',
    [0.84375, 0.84375, 2, 0],
  ],
  frexp: ['float2 e; float2 m = frexp(float2(f.z, i.w), e); return float4(m, e);', [0.625, 0, 2, 0]],
  'NaN and infinity': ['return float4(isnan(edge.xy), isinf(edge.y), edge.x != edge.x);', [1, 0, 1, 1]],
  'vectors of bools': ['bool2 a = f.xy < 0, b = i.xy < 4; return float4(and(a, b), or(!a, a != b));', [1, 0, 0, 1]],
  'a select of each type': [
    'bool2 c = f.xy < 0; return float4(select(c, i.xy, i.zw), select(c, f.zw, edge.xx).x, select(c, c, !c).y);',
    [-7, 0, 2.5, 1],
  ],
  'matrices that are not square': [
    'float2x3 m = float2x3(1, 2, 3, f.y, 5, 6); return float4(mul(m, float3(1, 10, 100)), mul(float2(1, 10), m).xz);',
    [321, 652, 21, 63],
  ],
  'integer and bool matrices': [
    'int2x2 m = int2x2(i); bool2x2 b = m > 2; return float4(mul(m, int2(1, 10)), b[0][1], b[i.w + 1][0]);',
    [23, 2, 1, 0],
  ],
  'arrays of arrays': [
    'float a[2][3] = { 1, 2, 3, 4, 5, 6 }; a[i.z - 1][i.z] = f.w; float row[3] = a[1]; a[0] = row; return float4(a[0][2], a[i.w][1], total(a), TABLE[1][i.w][i.z - 1]);',
    [0.25, 5, 18.5, 6],
    `static const int TABLE[2][2][2] = { 1, 2, 3, 4, 5, 6, 7, 8 };
     float total(float a[2][3]) { float s = 0; for (int k = 0; k < 6; k++) s += a[k / 3][k % 3]; return s; }`,
  ],
  'a choice between structs': [
    'S a = { 1, 2, 3 }, b = (S)0; S c = f.x < 0 ? a : b; return float4(c.x, c.y[1], b.y[i.w], 0);',
    [1, 3, 0, 0],
    'struct S { float x; float y[2]; };',
  ],
  'a static with a computed value': [
    'return float4(twice, count(), count(), 0);',
    [4, 3, 4, 0],
    'static float twice = f.y * 2; int count() { static int n = i.z; return ++n; }',
  ],
  'a cleared array in each round of a loop': [
    'float s = 0; for (int k = 0; k < i.y; k++) { float a[3] = (float[3])0; a[k] += 1; s += a[0] + a[1] + a[2]; } return s;',
    [3, 3, 3, 3],
  ],
  'continue before a step of several statements': [
    `float4 r = 0; int k = 0;
     for (int a = 0, b = 10; a < 4; a++, b--) { if (a == i.z) continue; r.x += b; }
     for (int c = 0; c < 5; bump(c), bump(k)) { if (c == i.y) continue; r.y += c; }
     do { if (++k == 7) continue; r.z += k; } while (bump(k) < 11);
     do { if (k++ == 12) continue; r.w++; } while (k < 15);
     return r;`,
    [26, 7, 24, 3],
    'int bump(inout int n) { return ++n; }',
  ],
  'both arms of select run': [
    'int n = 0; float x = select(f.x > 0, bump(n), 5); return float4(x, n, 0, 0);',
    [5, 1, 0, 0],
    'int bump(inout int n) { return ++n; }',
  ],
  'a switch in a loop': [
    'float4 r = 0; for (int k = 0; k < 4; k++) { switch (k + i.w) { case 0: r.x++; case 1: r.y++; break; case 2: continue; default: r.z++; } r.w++; } return r;',
    [1, 2, 1, 3],
  ],
  'names that GLSL keeps': [
    'float input = f.y, gl_x = 1, a__b = 2, a_b = 3, hlsl_remainder = 5, vec2 = 4; return float4(mod(input), gl_x + a__b + a_b, hlsl_remainder % f.y, vec2);',
    [3, 6, 1, 4],
    'float mod(float output) { return output + 1; }',
  ],
}

const UINT_CASES: Record<string, [string, number[]]> = {
  'bit counts': ['return countbits(u);', [2, 4, 0, 3]],
  'reversed bits': ['return reversebits(u);', [0x80000001, 0x0f000000, 0, 0xe0000000]],
  'the lowest bit': ['return firstbitlow(u);', [0, 4, NONE, 0]],
  'the highest bit': ['return firstbithigh(u);', [31, 7, NONE, 2]],
  'the highest bit of a signed number': ['return firstbithigh(int4(i.xyw, i.w - 1));', [2, 1, NONE, NONE]],
  halves: [
    'return uint4(f32tof16(float3(f.x, edge.z, 1 + f.w / 256 * 0.9)), f16tof32(0x4500 + u.z));',
    [0xc780, 0x7bff, 0x3c00, 5],
  ],
  'division by zero': ['return uint4(u.w / u.z, u.w % u.z, u.y / u.w, u.y % u.w);', [NONE, NONE, 34, 2]],
  'conversions out of range': [
    'return uint4((uint)edge.x, (uint)edge.z, (int)edge.z, (uint)f.x);',
    [0, NONE, 0x7fffffff, 0],
  ],
  'long shifts': [
    'return uint4(u.w << (u.w + 26), u.x >> 33, i.x >> i.z, asuint(edge.w));',
    [14, 0x40000000, 0xfffffffe, 0x80000000],
  ],
}

onEachDriver((driver) => {
  const run = (type, body, declarations = '') => {
    const fragment = toGlsl(`${OPERANDS} ${declarations} ${type} main() : SV_Target { ${body} }`)
    return draw({ fragment, buffers: { Operands: operands } }, driver)
  }

  test.for(Object.entries(FLOAT_CASES))('%s', async ([, [body, expected, declarations]]) => {
    expect(await run('float4', body, declarations)).toEqual(expected)
  })

  test.for(Object.entries(UINT_CASES))('%s', async ([, [body, expected]]) => {
    expect(await run('uint4', body)).toEqual(expected)
  })

  test('a specialization constant follows its macro', async () => {
    const fragment = toGlsl(`[[vk::constant_id(3)]] const int PICK = 1; static const float TABLE[3] = { 4, 5, 6 };
      float4 main() : SV_Target { return TABLE[PICK]; }`)
    const [{ id, macro }] = fragment.reflection.glsl.constants
    const changed = { ...fragment, glsl: fragment.glsl.replace('\n', `\n#define ${macro} 2\n`) }
    expect([id, (await draw({ fragment }, driver))[0], (await draw({ fragment: changed }, driver))[0]]).toEqual([
      3, 5, 6,
    ])
  })
})
