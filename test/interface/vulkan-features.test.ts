import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { describeWith, programPath } from '../support/programs.ts'
import { seededRandom } from '../support/random.ts'
import { refusal } from './stage-support.ts'

const kernel = (declarations, body) => `${declarations} [numthreads(1, 1, 1)] void main() { ${body}; }`
const featuresOf = (source, options = {}) =>
  compile(source, options).reflection.vulkan.features.filter((name) => !name.startsWith('robust'))

test.each([
  ['RWStructuredBuffer<float> b; float4 main() : SV_Position { return b[0]; }', []],
  [
    'RWStructuredBuffer<float> b; float4 main() : SV_Position { b[0] = 1; return 0; }',
    ['vertexPipelineStoresAndAtomics'],
  ],
  [
    'RWTexture2D<uint> t; float4 main() : SV_Target { InterlockedAdd(t[uint2(0, 0)], 1); return 0; }',
    ['fragmentStoresAndAtomics'],
  ],
  [
    'AppendStructuredBuffer<uint> b; float4 main() : SV_Target { b.Append(1); return 0; }',
    ['fragmentStoresAndAtomics'],
  ],
  [
    'float4 main(uint i : SV_SampleIndex, [[vk::index(1)]] [[vk::location(0)]] out float4 b : SV_Target1) : SV_Target { b = i; return 0; }',
    ['dualSrcBlend', 'sampleRateShading'],
  ],
  [
    kernel('RWStructuredBuffer<int64_t> b;', 'b[0] = WaveActiveSum(b[1])'),
    ['shaderInt64', 'shaderSubgroupExtendedTypes'],
  ],
  [kernel('RWStructuredBuffer<double> b;', 'b[0] = WaveActiveSum(b[1])'), ['shaderFloat64']],
  [kernel('groupshared uint64_t total;', 'InterlockedAdd(total, 1)'), ['shaderInt64', 'shaderSharedInt64Atomics']],
  [kernel('float a; float3 b; RWStructuredBuffer<float> r;', 'r[0] = b.x'), ['VK_KHR_relaxed_block_layout']],
])('%s', (source, features) => {
  expect(featuresOf(source)).toEqual(features)
})

test('a resource that the stage only reads is NonWritable', () => {
  const listing = (body) =>
    disassemble(compile(kernel('RWStructuredBuffer<float> a, b; RWTexture2D<float> t;', body)).spirv)
  expect(listing('b[0] = a[0] + t[uint2(0, 0)]').match(/NonWritable/g)).toHaveLength(2)
  expect(listing('b[0] = a[0]++ + t[uint2(0, 0)]++')).not.toContain('NonWritable')
})

test('only registers that collide move, and aliases are left alone', () => {
  const outcome = (declarations, options = {}) => {
    const source = kernel(
      `${declarations} RWStructuredBuffer<float4> r : register(u7);`,
      'r[0] = a.Load(0) + b.Load(0)',
    )
    const { reflection, warnings } = compile(source, options)
    return [...reflection.resources.map(({ binding }) => binding), ...warnings.map(({ code }) => code)]
  }
  const classes = 'Buffer a : register(t1); RWBuffer<float4> b : register(u1);'
  expect(outcome(classes)).toEqual([101, 301, 7])
  expect(outcome(classes, { bindingShift: {} })).toEqual([1, 1, 7, 'binding-collision'])
  expect(outcome('Buffer a : register(t1); Buffer b : register(t1);')).toEqual([1, 2, 7, 'binding-collision'])
  expect(outcome('[[vk::binding(1)]] Texture2D a; [[vk::binding(1)]] Texture3D b;')).toEqual([1, 1, 7])
})

test("a storage image's format is reflected, and an option chooses it for every target", () => {
  const source = kernel(
    'RWTexture2D<float4> a; [[vk::image_format("rg16f")]] RWTexture2D<float2> b; RWTexture2D<uint> c; Texture2D d;',
    'a[uint2(0, 0)] = 1; b[uint2(0, 0)] = 1; c[uint2(0, 0)] = 1',
  )
  const formats = (imageFormats) => {
    const { spirv, reflection } = compile(source, { imageFormats, wgsl: true })
    for (const { format } of reflection.resources.slice(0, 3)) expect(disassemble(spirv)).toContain(`format:${format}`)
    return reflection.resources.map(({ format, webgpu }) => `${format} ${webgpu.storageTexture?.format}`).slice(0, 3)
  }
  expect(formats({})).toEqual(['Rgba32f rgba32float', 'Rg16f rg16float', 'R32ui r32uint'])
  expect(formats({ a: 'rgba8unorm', b: 'rg32f' })).toEqual(['Rgba8 rgba8unorm', 'Rg32f rg32float', 'R32ui r32uint'])
  expect(formats({ '*': 'unknown' })).toEqual(['Unknown rgba32float', 'Rg16f rg16float', 'Unknown r32uint'])
  expect(refusal(source, { imageFormats: { c: 'rgba8' } })).toContain(
    "gives 'c' the format 'rgba8', which does not hold 'uint'",
  )
  expect(() => compile(source, { imageFormats: { a: 'rgba9' } })).toThrow(/imageFormats.a/)
})

describeWith(['spirv-val'], 'the layout feature', () => {
  const FLAGS = {
    none: [],
    VK_KHR_relaxed_block_layout: ['--relax-block-layout'],
    scalarBlockLayout: ['--scalar-block-layout'],
  }
  const TYPES = ['float', 'float', 'float2', 'float2', 'float3', 'float4', 'float2x2', 'float3x2', 'row_major float2x3']

  test.each(Array.from({ length: 36 }, (_, seed) => seed))(
    'of random buffer %i is the least that spirv-val needs',
    (seed) => {
      const random = seededRandom(seed)
      const fields = (choices) =>
        Array.from(
          { length: 1 + random(3) },
          (_, i) => `${choices[random(choices.length)]} f${i}${random(5) ? '' : '[2]'};`,
        ).join(' ')
      const isUniform = random(2) === 0
      const layout = ['vulkan', 'directx', 'scalar'][seed % 3]
      // Vulkan lets no member use the padding at the end of a matrix, but spirv-val does not look for that.
      const types = layout === 'directx' ? TYPES.filter((type) => !type.includes('x')) : TYPES
      const source = kernel(
        `struct Inner { ${fields(types)} }; struct Data { ${fields([...types, 'Inner', 'Inner', 'Inner'])} };
      ${isUniform ? 'ConstantBuffer' : 'StructuredBuffer'}<Data> data; RWStructuredBuffer<float> r;`,
        `r[0] = (float)${isUniform ? 'data' : 'data[0]'}.f0`,
      )
      const { spirv, reflection } = compile(source, { layout })
      const input = new Uint8Array(spirv.buffer)
      const least = Object.keys(FLAGS).find(
        (name) =>
          spawnSync(programPath('spirv-val'), ['--target-env', 'vulkan1.0', ...FLAGS[name], '-'], { input }).status ===
          0,
      )
      expect(reflection.vulkan.features.find((name) => name in FLAGS) ?? 'none').toBe(least)
    },
  )
})
