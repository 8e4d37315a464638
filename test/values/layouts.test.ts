import { testProgram } from './program.ts'

const MIXED = `
  struct Inner { float a; float2 b; };
  cbuffer Block { float first; float3 tint; float list[2]; float after; Inner inner; float last; };`
const READ_MIXED = 'put(tint.x); put(list[n(1)]); put(after); put(inner.b.x); put(last);'

for (const [layout, values] of [
  ['vulkan', [1, 8, 12, 17, 20]],
  ['gl', [4, 12, 16, 22, 24]],
  ['directx', [1, 8, 9, 13, 15]],
  ['scalar', [1, 5, 6, 8, 10]],
]) {
  testProgram(`a cbuffer in the ${layout} layout`, {
    before: MIXED,
    body: READ_MIXED,
    options: { layout },
    counting: ['Block'],
    values,
  })
}

testProgram('majorness belongs to the member, by keyword, typedef or pragma', {
  before: `
    typedef row_major float2x3 Rows;
    cbuffer Block {
      float2x3 columns; Rows rows;
      #pragma pack_matrix(row_major)
      float2x2 byPragma; column_major float2x2 overridden;
    };`,
  body: 'put(columns[n(1)]); put(rows[1]); put(byPragma[1]); float2x2 copy = overridden; put(copy[1]);',
  counting: ['Block'],
  values: [1, 5, 9, 16, 17, 18, 24, 25, 29, 33],
})

testProgram('Direct3D packs a member into the last register of a matrix', {
  before: 'cbuffer Block { row_major float2x2 rows; float a; float3x2 columns; float b; float1x2 across; float c; };',
  body: 'put(rows[n(1)]); put(a); put(columns[2]); put(b); put(across[0]); put(c);',
  options: { layout: 'directx' },
  counting: ['Block'],
  values: [4, 5, 6, 10, 14, 15, 16, 20, 21],
})

testProgram('an integer matrix in a buffer keeps its majorness', {
  before: 'struct Pair { uint2x2 columns; row_major uint2x2 rows; }; RWStructuredBuffer<Pair> pairs;',
  body: `
    put(asfloat(pairs[0].columns[n(1)])); Pair p = pairs[1]; put(asfloat(p.columns[0])); put(asfloat(p.rows[0]));
    pairs[0].columns[0] = asuint(float2(50, 60)); pairs[2] = pairs[0]; put(asfloat(pairs[2].columns._m00_m10_m01));`,
  counting: ['pairs'],
  values: [1, 3, 8, 10, 12, 13, 50, 1, 60],
})

testProgram('explicit offsets need not be in order', {
  before: `
    cbuffer Block { float2 high : packoffset(c2.z); float low : packoffset(c0.y); };
    float loose; float placed : register(c3);`,
  body: 'put(high); put(low); put(placed); put(loose);',
  counting: ['Block', '$Globals'],
  values: [10, 11, 1, 12, 13],
})

testProgram('any word but zero is true in a buffer', {
  before: 'struct Flags { bool no; bool2 yes; }; RWStructuredBuffer<Flags> flags;',
  body: 'Flags f = flags[0]; put(f.no); put(f.yes); flags[1].yes.y = !f.yes.x; put(flags[1].yes == true);',
  counting: ['flags'],
  values: [0, 1, 1, 1, 0],
})

testProgram('a long array is copied whole, and read in place by a callee', {
  before: `
    struct Table { float4 rows[100]; }; ConstantBuffer<Table> table;
    float pick(Table t, int i) { return t.rows[i].y; }`,
  body: 'put(pick(table, n(99))); Table copy = table; copy.rows[3] = 0; put(pick(copy, n(3))); put(pick(copy, n(70)));',
  counting: ['table'],
  values: [397, 0, 281],
})

testProgram('resources pass through structs, locals and results', {
  before: `
    struct Source { StructuredBuffer<float> data; int start; float read(int i) { return data[start + i]; } };
    struct Inputs { StructuredBuffer<float> numbers; }; Inputs inputs;
    Source from(int start) { Source s = { inputs.numbers, start }; return s; }`,
  body: 'Source s = from(n(10)); put(s.read(2)); s.start++; put(s.read(2));',
  counting: ['inputs.numbers'],
  values: [12, 13],
})
