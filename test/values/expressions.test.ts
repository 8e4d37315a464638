import { testProgram } from './program.ts'

testProgram('remainders take the sign of the dividend', {
  body: 'put(n(-7) % n(3)); put(n(7) % n(-3)); put(n(-7) / n(2)); put(n(-7) % 2.5f); put(-7 % 3);',
  values: [-1, 1, -3, -2, -1],
})

testProgram('shifts use the low five bits of their count, and the sign of their left side', {
  body: 'put(1u << n(35)); put(n(-16) >> 34u); put(uint(n(-1)) >> n(60)); put(int2(1, 2) << n(33)); put(3u << 33);',
  values: [8, -4, 15, 2, 4, 6],
})

testProgram('literals compute at full width and then take the type of their context', {
  body: `
    put((1 << 40) >> 38); put(7 / 2); put(7 / 2.0); put(n(1) ? 4294967295 : 0); put((n(0) ? 1 : -8) / 2);
    uint all = -1; put(all >> 28); put(n(-1) < 1u); put(n(-1) < 1); put((5.xx / 2).y);`,
  values: [4, 3, 3.5, 4294967295, -4, 15, 0, 1, 2],
})

testProgram('a literal that is wanted as a double is never a float on the way', {
  body: 'double d = n(1) * 0.1; put(float((d - 0.1l) * 1e12l)); double2 e = 0.1.xx; put(e.y == 0.1l); double f = (0.1.xx)[n(1)]; put(f == 0.1l);',
  values: [0, 1, 1],
  wgsl: false,
})

testProgram('a compound assignment computes in the common type', {
  body: 'int i = n(7); i *= 0.5; put(i); uint u = n(1); u -= 2; put(u > 5); bool b = n(2); b += 1; put(b);',
  values: [3, 1, 1],
})

testProgram('bools count as 0 and 1 in arithmetic', {
  body: 'bool t = n(5); put(t + t); put(-t); put(t < true); put(~t); put(!n(3)); put(t ^ t);',
  values: [2, -1, 0, -2, 0, 0],
})

testProgram('swizzles compose, and the right side is read before any store', {
  body: `
    float4 v = float4(n(1), 2, 3, 4); v.xy = v.yx; put(v);
    v.wzy.yx = float2(7, 8); put(v); v.zx[n(1)] = 9; put(v); v.wx += 1; put(v); v.yzwx = v; put(v);`,
  values: [2, 1, 3, 4, 2, 1, 7, 8, 9, 1, 7, 8, 10, 1, 7, 9, 9, 10, 1, 7],
})

testProgram('matrices fill by rows, and * works per component', {
  body: `
    float2x3 a = float2x3(n(1), 2, 3, 4, 5, 6);
    put(a[1]); put(mul(a, float3(1, 10, 100))); put(mul(float2(1, 10), a)); put((a * a)[0]);
    a._m01_m12 = float2(0, -1); put(a._12_23); put(((float2x2)a)[1]); put((float4)(float2x2)a);`,
  values: [4, 5, 6, 321, 654, 41, 52, 63, 1, 4, 9, 0, -1, 4, 5, 1, 0, 4, 5],
})

testProgram('matrices of integers, of bools and of one row or column', {
  body: `
    int2x2 m = { n(1), 2, 3, 4 }; m[n(1)][0] += 10; put(mul(m, m)[1]); bool2x2 big = m > 3; put(big[1]);
    float3x1 down = { n(1), 2, 3 }; down[n(2)] = 7; put(down[2]); float1x3 across = { 1, 10, 100 };
    put(mul(across, down)[0][0]); put(across[0]);`,
  values: [65, 42, 1, 1, 7, 721, 1, 10, 100],
})

testProgram('casts and lists match scalars in order', {
  before: 'struct A { int i; float2 f; }; struct B { float2 f; bool b; }; struct C { A a[2]; };',
  body: `
    float4 v = float4(n(1) + 0.5, 2.5, 3, 4); A a = (A)v; put(a.i); put(a.f);
    B b = (B)a; put(b.f); put(b.b); C c = (C)v.y; put(c.a[1].i); put(c.a[1].f);
    float2 pairs[] = { 1, v, { 6 } }; put(pairs[1]); put(pairs[2]);`,
  values: [1, 2.5, 3, 1, 2.5, 1, 2, 2.5, 2.5, 2.5, 3, 4, 6],
})

testProgram('the index of a target is evaluated once', {
  body: 'int a[3] = { 1, 2, 3 }; int i = n(0); a[i++] += 10; a[i++]++; put(a[0]); put(a[1]); put(i); put(++a[2] + a[2]--);',
  values: [11, 3, 2, 8],
})

const MARKS = 'static int marks = 0; bool mark(int bit) { marks += bit; return true; }'
const CHOICES = 'bool a = n(0) && mark(1); bool b = n(1) || mark(2); bool c = n(1) ? mark(4) : mark(8); put(marks);'

testProgram('HLSL 2021 skips the side that it does not need', { before: MARKS, body: CHOICES, values: [4] })

testProgram('HLSL 2018 runs both sides, tests vectors, and lets a loop variable live on', {
  before: MARKS,
  body: `${CHOICES} put(int2(n(0), 1) ? 5 : float2(6, 7)); for (int i = 0; i < n(3); i++) {} put(i);`,
  options: { hlslVersion: 2018 },
  values: [15, 6, 5, 3],
})

testProgram('constants give array sizes and labels', {
  before: `
    enum Size { Small = 2, Large }; static const uint2 TILE = uint2(Large, 4); static const uint AREA = TILE.x * TILE.y;
    static const float TABLE[] = { 1.5, 2.5, max(3, AREA) }; struct Wide { double d; float f; };`,
  body: 'float a[AREA + 1]; put(sizeof(a) / 4); put(TABLE[n(2)]); put(sizeof(Wide)); put(Large);',
  values: [13, 12, 16, 3],
})

testProgram('literals that no int holds keep their values in an intrinsic', {
  body: `
    put(min(0xffffffff, 5)); put(firstbithigh(0x80000000)); put(select(n(1) > 0, 0x80000000, 0) >> 31);
    put(max(-1, 2) - 3);`,
  values: [5, 31, 1, -1],
})

testProgram('before HLSL 2021 a constructor drops the rest of its last argument', {
  body: 'float3 v = float3(n(1), 2, 3); put(float4(v.yz, v));',
  options: { hlslVersion: 2018 },
  values: [2, 3, 1, 2],
})

testProgram('literals that no int holds keep their values through choices, swizzles and templates', {
  before: 'template <class T> float asReal(T x) { return x; }',
  body: `
    bool yes = n(1); put((yes ? 0x80000000 : 0) >> 4); put((yes ? 0xffffffff : 0) / 65536);
    put((yes ? 0xffffffff : 0) > 0); put(float2(4000000000.xx)); put(asReal(0x80000000));`,
  values: [2 ** 27, 65535, 1, 4e9, 4e9, 2 ** 31],
})
