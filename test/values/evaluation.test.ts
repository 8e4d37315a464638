import { testProgram } from './program.ts'

testProgram('arguments and operands are evaluated from left to right, and the right of = first', {
  before: 'static int g = 1; int next() { return g *= 2; } int2 pair(int a, int b) { return int2(a, b); }',
  body: `
    int i = n(0); put(pair(i++, i++)); put(g + next()); put(next() + g); g += next(); put(g);
    put(float3(g, next(), g)); int a[2] = { 0, 0 }; i = n(0); a[i] = ++i; put(a[1]);`,
  values: [0, 1, 3, 8, 16, 16, 32, 32, 1],
})

testProgram('an array is a value: assigned, returned and indexed at once', {
  before: `
    typedef int Triple[3]; Triple from(int x) { Triple t = { x, x + 1, x + 2 }; return t; }
    struct Grid { Triple rows[2]; }; void fill(out Triple t) { t = from(7); }`,
  body: `
    Triple a = from(n(1)); Triple b = a; a[0] = 9; put(b[0]); put(from(4)[n(2)]);
    Grid g = { a, b }; fill(g.rows[n(1)]); put(g.rows[1][2]); g.rows[0] = g.rows[1]; put(g.rows[0][n(0)]);`,
  values: [1, 6, 9, 7],
})

testProgram('an output goes to an element that was chosen before the call', {
  before:
    'static int at = 0; void set(out float x) { at++; x = 5; } void swap(inout float a, inout float b) { float t = a; a = b; b = t; }',
  body: `
    float a[2] = { 1, 2 }; set(a[at]); put(a[0]); put(a[1]);
    float2x2 m = { 1, 2, 3, n(4) }; swap(m[0][n(1)], m._21); put((float4)m); float2 v = { 1, 2 }; swap(v.x, v.y); put(v);`,
  values: [5, 2, 1, 3, 2, 4, 2, 1],
})

testProgram('a switch within a loop within a switch keeps its own breaks', {
  body: `
    int sum = 0;
    switch (n(-1)) {
      case -1:
        for (int i = 0; i < 4; i++) { switch (i) { case 1: continue; case 2: break; default: sum += 1; } sum += 10; }
      case 0: { if (sum > 0) { sum += 100; break; } }
      default: sum = -1;
    }
    put(sum);`,
  values: [132],
})

testProgram('conversions truncate, wrap and test against zero', {
  body: `
    put((int)(n(-7) * 0.5f)); put((uint)n(-1) == 0xffffffffu); put((int)(uint)n(-2)); put((bool)(n(1) * 0.25f));
    put((float)(bool2)int2(n(0), 2).y); put(n(-2147483647 - 1) / 65536); put(-(uint)n(1) >> 31); put(asuint(-(float)n(0)) >> 31);`,
  values: [-3, 1, -2, 1, 1, -32768, 1, 1],
})

testProgram('a matrix as the element of a buffer follows the pragma, and a raw load its keyword', {
  before: `
    StructuredBuffer<float2x2> columns; StructuredBuffer<row_major float2x2> rows; ByteAddressBuffer raw;
    #pragma pack_matrix(row_major)
    StructuredBuffer<float2x2> byPragma;
    #pragma pack_matrix(column_major)
    struct Raw { row_major float2x2 m; };`,
  body: 'put(columns[1][0]); put(rows[1][0]); put(byPragma[1][0]); put(raw.Load<float2x2>(16)[0]); put(raw.Load<Raw>(16).m[0]);',
  counting: ['columns', 'rows', 'byPragma', 'raw'],
  values: [4, 6, 4, 5, 4, 5, 4, 6, 4, 5],
})

testProgram('a static in a cbuffer takes no room, and a constant may be made of uniforms', {
  before:
    'cbuffer Block { float a; static const float K = 9; float b; }; static const float SUM = a + b + K; static const float TWICE = SUM * 2;',
  body: 'put(b); put(TWICE);',
  counting: ['Block'],
  values: [1, 20],
})
