import { describe, expect, test } from 'vitest'
import { compile } from '../../core/src/compiler.ts'
import { vulkanLayout, vulkanVertexInput } from './vulkan.ts'

const vertex = (globals, value) => compile(`${globals} float4 main() : SV_Position { return ${value}; }`)
const fragment = (globals, value) => compile(`${globals} float4 main() : SV_Target { return ${value}; }`)

describe('vulkanLayout', () => {
  test('merges the stages, and leaves out what none uses', () => {
    const globals = `
      cbuffer Frame : register(b3) { float4 tint; };
      Texture2D layers[4] : register(t0, space2);
      SamplerState smooth : register(s1);
      RWStructuredBuffer<float> idle : register(u5);
      struct Push { float4 offset; float4 scale; };
      [[vk::push_constant]] Push push;`
    const shaders = [
      vertex(globals, 'tint + push.offset'),
      fragment(globals, 'tint * layers[1].Sample(smooth, push.scale.xy)'),
    ]
    expect(vulkanLayout(shaders)).toEqual({
      sets: [
        [
          { binding: 3, descriptorType: 6, descriptorCount: 1, stageFlags: 0x11, names: ['Frame'] },
          { binding: 1, descriptorType: 0, descriptorCount: 1, stageFlags: 0x10, names: ['smooth'] },
        ],
        [],
        [{ binding: 0, descriptorType: 2, descriptorCount: 4, stageFlags: 0x10, names: ['layers'] }],
      ],
      pushConstantRanges: [{ stageFlags: 0x11, offset: 0, size: 32 }],
    })
  })

  test('combines a texture and a sampler on one binding', () => {
    const shader = fragment('Texture2D t : register(t0); SamplerState s : register(s0);', 't.Sample(s, 0)')
    expect(vulkanLayout([shader]).sets).toMatchObject([[{ descriptorType: 1, names: ['t', 's'] }]])
  })

  test.each([
    ['Texture2D a[2] : register(t0);', 'Texture2D b[2] : register(t0);'],
    ['StructuredBuffer<float4> a[2] : register(t0);', 'StructuredBuffer<float4> b[4] : register(t0);'],
    Array(2).fill('StructuredBuffer<float4> a[2] : register(t0); RWStructuredBuffer<float4> b[2] : register(u0);'),
  ])('refuses %s beside %s', (first, second) => {
    const shaders = [vertex(first, 'a[0].Load(0)'), fragment(second, 'b[0].Load(0)')]
    expect(() => vulkanLayout(shaders)).toThrow('a (vertex) and b (fragment) disagree')
  })

  test.each([
    ['Texture2D a[]; [[vk::binding(0)]] Texture3D b[];', '[1].Load(0)'],
    ['ByteAddressBuffer a[]; [[vk::binding(0)]] RWByteAddressBuffer b[];', '[1].Load(0)'],
    ['StructuredBuffer<float> a; [[vk::binding(0)]] StructuredBuffer<uint> b;', '[1]'],
  ])('takes the aliases %s', (aliases, read) => {
    const globals = `[[vk::binding(0)]] ${aliases}`
    const { sets } = vulkanLayout([vertex(globals, `a${read}`), fragment(globals, `b${read}`)], { a: 4, b: 4 })
    expect(sets).toMatchObject([[{ names: ['a', 'b'], stageFlags: 0x11 }]])
  })

  test('needs a count for an unbounded array', () => {
    const shader = fragment('Texture2D all[];', 'all[2].Load(0)')
    expect(vulkanLayout([shader], { all: 64 }).sets[0][0].descriptorCount).toBe(64)
    expect(() => vulkanLayout([shader])).toThrow('all needs a count')
  })

  test('refuses two resources on one binding', () => {
    const source = `cbuffer C : register(b0) { float4 c; }; Texture2D t : register(t0);
      float4 main() : SV_Target { return c + t.Load(0); }`
    const shader = compile(source, { bindingShift: {} })
    expect(() => vulkanLayout([shader])).toThrow(/C \(fragment\) and t \(fragment\) disagree .* bindingShift/)
  })
})

describe('vulkanVertexInput', () => {
  const withInputs = (inputs) => compile(`float4 main(${inputs}) : SV_Position { return 0; }`)

  test('describes each buffer', () => {
    const shader = withInputs('float3 at : POSITION, double3 far : FAR, uint id : ID')
    const buffers = [{ inputs: ['at', 'far'] }, { inputs: ['id'], stepMode: 'instance' }]
    expect(vulkanVertexInput(shader, { buffers })).toEqual({
      bindings: [
        { binding: 0, stride: 40, inputRate: 0 },
        { binding: 1, stride: 4, inputRate: 1 },
      ],
      attributes: [
        { location: 0, binding: 0, format: 106, offset: 0 },
        { location: 1, binding: 0, format: 118, offset: 16 },
        { location: 3, binding: 1, format: 98, offset: 0 },
      ],
    })
  })

  test.each([
    ['unorm8', 9],
    ['sint8x2', 21],
    ['snorm8x4', 38],
    ['unorm8x4-bgra', 44],
    ['unorm10-10-10-2', 64],
    ['uint16', 74],
    ['float16x2', 83],
    ['unorm16x4', 91],
    ['sint32x2', 102],
    ['float32x4', 109],
  ])('%s is VkFormat %i', (format, number) => {
    const { attributes } = vulkanVertexInput(withInputs('float4 a : A'), { formats: { a: format } })
    expect(attributes[0].format).toBe(number)
  })
})
