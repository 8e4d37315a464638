import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runGlslang } from '../../../../../test/support/glslang.ts'
import { describeWith } from '../../../../../test/support/programs.ts'
import { disassemble } from './index.ts'

const HEADER = [0x07230203, 0x10300, 0, 9, 0]
const instruction = (opcode, ...operands) => [((operands.length + 1) << 16) | opcode, ...operands]
const squeeze = (text) =>
  text
    .trim()
    .replaceAll(/ +/g, ' ')
    .split(/ ?\n ?/)
const listingOf = (...instructions) =>
  squeeze(disassemble(Uint32Array.from([...HEADER, ...instructions.flat()]))).slice(4)

test('reads the labels of a 64-bit switch as one number each', () => {
  const listing = listingOf(instruction(21, 1, 64, 0), instruction(1, 1, 2), instruction(251, 2, 3, 0, 1, 4))
  expect(listing).toEqual(['1: TypeInt 64 0', '2: 1(int64_t) Undef', 'Switch 2 3', 'case 4294967296: 4'])
})

test('shows what the grammar lacks as numbers', () => {
  expect(listingOf(instruction(65000, 7, 8), instruction(17, 999999))).toEqual([
    'Unknown(65000) 7 8',
    'Capability 999999',
  ])
})

test('refuses what is not a whole module', () => {
  expect(() => disassemble(Uint32Array.of(1, 2, 3, 4, 5))).toThrow('do not start with its header')
  expect(() => listingOf([0])).toThrow('broken at word 5')
  expect(() => listingOf(instruction(17, 1).slice(0, 1))).toThrow('cut short')
})

test('lists any run of instructions, whatever their operands', () => {
  const word = fc.oneof(fc.nat(12), fc.nat(0xffffffff))
  const any = fc.tuple(fc.nat(420), fc.array(word, { maxLength: 9 })).map(([op, words]) => instruction(op, ...words))
  fc.assert(
    fc.property(fc.array(any, { minLength: 1 }), (all) => listingOf(...all).length >= all.length),
    { seed: 1, numRuns: 300 },
  )
})

const PROGRAMS = {
  'HLSL with control flow and images': {
    flags: '-D -S frag -e main -Od',
    source: `
      Texture2DArray<float> shadows; SamplerComparisonState compare; RWTexture2D<uint> counts;
      float4 main(float4 at : SV_Position, nointerpolation int mode : MODE) : SV_Target {
        double total = 0;
        [unroll] for (int i = 0; i < 2; i++) {
          switch (mode) {
            case -1: total += shadows.SampleCmpLevelZero(compare, at.xyz, 0.5, int2(1, 0)); break;
            case 3: InterlockedAdd(counts[uint2(at.xy)], 1);
            default: if (at.z > 0) discard;
          }
        }
        return sqrt((float)total);
      }`,
  },
  'a ray generation shader': {
    flags: '-S rgen --target-env vulkan1.3',
    source: `#version 460
      #extension GL_EXT_ray_tracing : require
      #extension GL_EXT_nonuniform_qualifier : require
      #extension GL_EXT_debug_printf : require
      layout(binding = 0) uniform accelerationStructureEXT scenes[];
      layout(location = 0) rayPayloadEXT vec4 payload;
      void main() {
        traceRayEXT(scenes[nonuniformEXT(gl_LaunchIDEXT.x)], 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 9, 0);
        debugPrintfEXT("%f", payload.x);
      }`,
  },
  'a mesh shader': {
    flags: '-S mesh --target-env vulkan1.3',
    source: `#version 460
      #extension GL_EXT_mesh_shader : require
      #extension GL_EXT_shader_explicit_arithmetic_types : require
      layout(local_size_x = 1) in;
      layout(triangles, max_vertices = 3, max_primitives = 1) out;
      layout(constant_id = 1) const uint corners = 2;
      void main() {
        SetMeshOutputsEXT(corners + 1, 1);
        f16vec2 half2 = f16vec2(i8vec2(gl_WorkGroupID.xy));
        gl_MeshVerticesEXT[0].gl_Position = vec4(half2, 0, 1);
        gl_MeshPrimitivesEXT[0].gl_CullPrimitiveEXT = true;
      }`,
  },
}

describeWith(['glslangValidator'], 'the listing equals that of glslangValidator -H', () => {
  test.each(Object.entries(PROGRAMS))('for %s', (_, { source, flags }) => {
    const { spirv, printed } = runGlslang(source, ['-H', ...flags.split(' ')])
    expect(squeeze(disassemble(spirv))).toEqual(squeeze(printed.slice(printed.indexOf('// Module'))))
  })
})
