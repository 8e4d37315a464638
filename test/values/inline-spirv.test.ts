import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { testProgram } from './program.ts'

const MAIN = '[numthreads(1, 1, 1)] void main()'
const LITERAL = 'template <uint N> using Number = vk::Literal<vk::integral_constant<uint, N> >;'
const MEMORY = `${LITERAL}
  template <uint Class, typename T> using Pointer = vk::SpirvOpaqueType<32, Number<Class>, T>;
  template <typename T> [[vk::ext_instruction(83)]] Pointer<4, T> sharedAddress([[vk::ext_reference]] T memory);
  template <uint Class, typename T> [[vk::ext_instruction(61)]] T load(Pointer<Class, T> from);
  template <typename T> [[vk::ext_instruction(61)]] T read([[vk::ext_reference]] T from);
  template <typename T> [[vk::ext_instruction(62)]] void write([[vk::ext_reference]] T to, T value, [[vk::ext_literal]] uint how = 0);`

function testInline(title, program) {
  testProgram(title, { ...program, wgsl: false })
}

testInline('instructions of the core and of an extended set', {
  before: `
    template <typename T, uint Opcode> [[vk::ext_instruction(Opcode)]] T apply(T a, T b);
    [[vk::ext_instruction(202)]] int bitsOf(int word, uint offset, uint count);
    [[vk::ext_instruction(43, "GLSL.std.450")]] float2 limit(float2 x, float2 low, float2 high);`,
  body: `
    put(apply<int, 139>(n(-7), 3)); put(apply<int, 138>(n(-7), 3)); put(bitsOf(n(0xe0), 4, 4));
    put(limit(float2(n(-1), 9), 0, 5));`,
  values: [2, -1, -2, 0, 5],
})

testInline('a literal and a scope stay constants through the functions that pass them on', {
  before: `
    [[vk::ext_instruction(81)]] float pick(float4 from, [[vk::ext_literal]] uint index);
    float picked(float4 from, uint index) { return pick(from, index); }
    [[vk::ext_instruction(349)]] int sum(uint scope, [[vk::ext_literal]] uint operation, int value);
    int summed(uint scope, int value) { return sum(scope, 0, value); }`,
  body: `
    float4 v = float4(1, n(2), 3, 4); put(picked(v, 1)); put(picked(v, 3));
    put(summed(vk::SubgroupScope, n(5))); put(summed(vk::SubgroupScope, n(6)));`,
  values: [2, 4, 5, 6],
})

testInline('a reference is the memory itself', {
  before: `${MEMORY}
    groupshared uint cells[2]; static float kept; RWStructuredBuffer<float> stored;
    [[vk::ext_instruction(232)]] uint bump([[vk::ext_reference]] uint cell, uint scope, uint semantics);
    void bumpTwice(inout uint cell) { bump(cell, vk::WorkgroupScope, 0); bump(cell, vk::WorkgroupScope, 0); }`,
  body: `
    float3 local = 1; write(local.y, 5.0); put(local); write(kept, 6.0); put(kept);
    cells[1] = 7; bumpTwice(cells[n(1)]); put(cells[1]);
    put(stored[3]); write(stored[3], 8.0); put(stored[3]); put(read(n(4) + 1));`,
  counting: ['stored'],
  values: [1, 5, 1, 6, 9, 3, 8, 5],
})

testInline('a struct is converted on its way in and out of a buffer', {
  before: `${MEMORY} struct Pair { float a; float b[2]; }; RWStructuredBuffer<Pair> pairs;`,
  body: 'Pair pair = read(pairs[1]); pair.a = 20; write(pairs[0], pair); put(pairs[0].a); put(pairs[0].b[1]);',
  counting: ['pairs'],
  values: [20, 5],
})

testInline('a pointer is kept in variables and passed to functions', {
  before: `${MEMORY}
    groupshared int cells[4]; struct View { Pointer<4, int> at; int get() { return load(at); } };
    int twice(View view) { return view.get() * 2; }`,
  body: 'cells[2] = 1; View view = { sharedAddress(cells[n(2)]) }; cells[2] = 21; put(twice(view)); put(twice(view));',
  values: [42, 42],
})

testInline('a type with a size has its place in a buffer', {
  before: `${LITERAL}
    using Byte [[vk::ext_capability(39), vk::ext_capability(4448)]] = vk::SpirvType<21, 1, 1, Number<8>, Number<0> >;
    typedef vk::SpirvType<21, 4, 4, Number<32>, Number<0> > Word;
    [[vk::ext_instruction(113)]] uint widen(Byte value); [[vk::ext_instruction(113)]] Byte narrow(uint value);
    [[vk::ext_instruction(124)]] float asFloat(Word value);
    struct Split { Byte bytes[4]; Word word; }; StructuredBuffer<Split> splits;`,
  body: 'put(sizeof(Split)); put(widen(splits[1].bytes[3])); put(asFloat(splits[1].word)); put(widen(narrow(n(300)))); put(widen(((Split)0).bytes[n(1)]));',
  options: { spirvVersion: '1.3' },
  counting: ['splits'],
  values: [8, 0x40, 3, 44, 0],
})

testInline('builtins go by their numbers', {
  before:
    '[[vk::ext_builtin_input(24)]] static const uint3 groups; [[vk::ext_builtin_input(38)]] static const uint subgroups;',
  body: 'put(groups + n(1)); put(subgroups);',
  values: [2, 2, 2, 1],
})

testInline('memory works under the Vulkan memory model', {
  before: `
    groupshared float cell; globallycoherent RWStructuredBuffer<float> seen; RWStructuredBuffer<uint> counts;
    [[vk::ext_capability(5345)]] void wait() { AllMemoryBarrierWithGroupSync(); }`,
  body: 'cell = seen[4]; seen[0] = cell + 1; InterlockedAdd(counts[0], 3); wait(); put(cell); put(seen[0]); put(counts[0]);',
  counting: ['seen', 'counts'],
  values: [4, 5, 3],
})

describeWith(['spirv-val'], 'what inline SPIR-V declares', () => {
  function valid(source, options = {}) {
    const { spirv, reflection } = compile(source, options)
    validateSpirv(spirv)
    return { reflection, listing: disassemble(spirv), minor: (spirv[1] >> 8) & 0xff }
  }

  test('capabilities and extensions come from what the entry point reaches', () => {
    const { reflection } = valid(`
      [[vk::ext_capability(39)]] void reached() {} [[vk::ext_capability(22)]] void unreached() {}
      struct S { [[vk::ext_extension("SPV_KHR_bit_instructions")]] int field; };
      ${MAIN} { S s; s.field = 1; [[vk::ext_capability(5055)]] reached(); }`)
    expect(reflection.capabilities.toSorted()).toEqual(['Int8', 'Shader', 'ShaderClockKHR'])
    expect(reflection.extensions.toSorted()).toEqual(['SPV_KHR_bit_instructions', 'SPV_KHR_shader_clock'])
  })

  test('an instruction brings its capability and its version', () => {
    const source = `[[vk::ext_instruction(333)]] bool elect(uint scope); ${MAIN} { elect(3); }`
    const { reflection, minor } = valid(source)
    expect([reflection.capabilities, minor]).toEqual([['Shader', 'GroupNonUniform'], 3])
    expect(() => compile(source, { spirvVersion: '1.0' })).toThrow(/needs SPIR-V 1.3/)
  })

  test('execution modes are declared once, and one may set the size of the workgroup', () => {
    const { reflection, listing } = valid(`
      [[vk::constant_id(2)]] const uint WIDTH = 16;
      void flush() { vk::ext_execution_mode(4460, 32); }
      ${MAIN} { flush(); vk::ext_execution_mode(4460, 32); vk::ext_execution_mode_id(38, WIDTH, 2, 1); }`)
    expect(listing.match(/DenormFlushToZero 32/g)).toHaveLength(1)
    expect(reflection).toMatchObject({ workgroupSize: [16, 2, 1], workgroupSizeConstants: ['WIDTH', null, null] })
    expect(valid('[[vk::spvexecutionmode(9)]] void main() {}', { stage: 'fragment' }).listing).toContain(
      'EarlyFragmentTests',
    )
  })

  test('a decoration that the reflection has a word for shows there', () => {
    const { reflection, listing } = valid(`
      struct Block { [[vk::ext_decorate(35, 32)]] float4 late; };
      [[vk::ext_decorate(33, 5), vk::ext_decorate(34, 1)]] ConstantBuffer<Block> block;
      [[vk::ext_decorate(19)]] RWStructuredBuffer<float4> alone;
      [[vk::ext_builtin_output(22)]] static float depth;
      [[vk::ext_decorate(30, 3)]] float4 main(
        [[vk::ext_decorate(11, 16)]] float2 inPoint : POINT,
        [[vk::ext_decorate(11, 4992)]] float2 weights : WEIGHTS,
        [[vk::ext_decorate(14), vk::ext_decorate_string(5635, "tint")]] float4 color : COLOR
      ) : SV_Target {
        depth = inPoint.x + weights.y; alone[0] = color; return block.late;
      }`)
    expect(reflection.resources[0]).toMatchObject({ set: 1, binding: 5, layout: { members: [{ offset: 32 }] } })
    expect(reflection.outputs[0].location).toBe(3)
    expect(reflection.inputs.map(({ name, location }) => [name, location])).toEqual([['color', 0]])
    expect(reflection.builtins.map(({ builtin }) => builtin)).toEqual([
      'PointCoord',
      'BaryCoordNoPerspAMD',
      'FragDepth',
    ])
    for (const word of ['Restrict', 'Flat', '"tint"', 'DepthReplacing']) expect(listing).toContain(word)
  })

  test('a variable is put in a storage class, and an acceleration structure comes from an address', () => {
    const { listing } = valid(`
      [[vk::ext_storage_class(5338)]] float4 payload; RWStructuredBuffer<float4> results; uint2 address;
      [[vk::ext_instruction(4447)]] RaytracingAccelerationStructure sceneAt(uint2 address);
      [[vk::ext_instruction(4445)]] void trace(RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset,
        uint stride, uint miss, float3 origin, float near, float3 direction, float far, [[vk::ext_reference]] float4 payload);
      [shader("raygeneration")] void main() {
        RaytracingAccelerationStructure scene = sceneAt(address);
        payload.w = 1; trace(scene, 0, 255, 0, 1, 0, 0, 0, 1, 9, payload); results[0] = payload;
        RayQuery<RAY_FLAG_NONE> query; query.TraceRayInline(scene, 0, 255, (RayDesc)0);
      }`)
    expect(listing).toMatch(/Variable RayPayloadKHR/)
  })

  test('textures and samplers are operands', () => {
    valid(`
      typedef vk::SpirvOpaqueType<27, Texture2D> Sampled; Texture2D pictures[2]; SamplerState how;
      [[vk::ext_instruction(86)]] Sampled combine(Texture2D picture, SamplerState how);
      [[vk::ext_instruction(87)]] float4 sampleAt(Sampled both, float2 uv);
      [[vk::ext_instruction(68)]] uint count([[vk::ext_reference]] StructuredBuffer<int> of, [[vk::ext_literal]] uint member);
      StructuredBuffer<int> numbers;
      float4 main(float2 uv : UV) : SV_Target {
        return sampleAt(combine(pictures[1], how), uv) + pictures[0].Sample(how, uv) + count(numbers, 0);
      }`)
  })

  test('a type is defined by a call, and a constant by an instruction', () => {
    const { listing } = valid(`
      [[vk::ext_capability(39), vk::ext_type_def(0, 21)]] void defineByte([[vk::ext_literal]] int bits, [[vk::ext_literal]] int sign);
      [[vk::ext_instruction(43)]] vk::ext_type<0> byteOf([[vk::ext_literal]] int value);
      [[vk::ext_instruction(113)]] vk::ext_result_id<uint> widen(vk::ext_type<0> value);
      RWStructuredBuffer<uint> results;
      ${MAIN} { defineByte(8, 0); results[0] = widen(byteOf(42)); }`)
    expect(listing).toMatch(/TypeInt 8 0[^]*Constant 42/)
  })
})

test.each([
  ['[[vk::ext_instruction(252)]] void f();', 'f();', /cannot stand among/],
  ['[[vk::ext_instruction(128)]] void f(int a, int b);', 'f(1, 2);', /cannot be 'void'/],
  ['[[vk::ext_instruction(62)]] int f();', 'f();', /must return 'void'/],
  ['[[vk::ext_instruction("add")]] int f();', '', /takes an opcode/],
  ['[[vk::ext_instruction(81)]] int f(int2 v, [[vk::ext_literal]] int i); int at;', 'f(1, at);', /must be a constant/],
  ['[[vk::ext_instruction(83)]] Texture2D f(Texture2D t); Texture2D t;', 'f(t);', /cannot give a 'Texture2D/],
  ['[[vk::ext_builtin_input(24)]] static uint3 groups;', 'groups = 1;', /is an input/],
  ['[[vk::ext_builtin_input(999)]] static const uint x;', '', /no builtin with the number 999/],
  ['[[vk::ext_capability(6)]] void f() {}', '', /no capability with the number 6/],
  ['[[vk::ext_storage_class(12)]] int x;', 'x = 1;', /declare 'x' as a structured buffer/],
  ['vk::SpirvOpaqueType<21, 3> x;', '', /cannot supply/],
  ['typedef vk::SpirvOpaqueType<20> T; static T x;', '(int)x;', /cannot cast/],
  ['vk::SpirvType<21> x;', '', /an opcode, a size and an alignment/],
  ['int k;', 'vk::ext_execution_mode(4460, k);', /must be constants/],
  ['', 'vk::ext_execution_mode(999999);', /no mode with the number 999999/],
])('%s %s is refused', (before, body, message) => {
  expect(() => compile(`${before} ${MAIN} { ${body} }`)).toThrow(message)
})

test.each(['wgsl', 'glsl'])('%s refuses inline SPIR-V where it is reached, and only there', (target) => {
  const before = '[[vk::ext_instruction(127)]] float negate(float x); float unused() { return negate(1); }'
  compile(`${before} float4 main() : SV_Target { return 1; }`, { [target]: true })
  expect(() => compile(`${before} float4 main() : SV_Target {\n return negate(1); }`, { [target]: true })).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: `${target}-unsupported`, line: 2 })] }),
  )
})
