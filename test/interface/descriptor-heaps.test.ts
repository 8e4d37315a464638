import { expect, test } from 'vitest'
import { compile, link } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { vulkanLayout } from '../../packages/runtime/src/index.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'

const MAIN = '[numthreads(1, 1, 1)] void main()'

const MIXED = `
  [[vk::binding(1)]] cbuffer Indices { uint picture; };
  struct Frame { float4 tints[500]; };
  void unreached() { Texture3D other = ResourceDescriptorHeap[0]; other.Load(0); }
  float4 main(float2 uv : UV, uint material : MATERIAL) : SV_Target {
    Texture2D albedo = ResourceDescriptorHeap[NonUniformResourceIndex(material)];
    ConstantBuffer<Frame> frame = ResourceDescriptorHeap[picture];
    AppendStructuredBuffer<float2> log = ResourceDescriptorHeap[7];
    log.Append(uv);
    return albedo.Sample(SamplerDescriptorHeap[1], uv) * frame.tints[material];
  }`

function placesOf({ reflection }) {
  return reflection.resources.map(({ heap, type, set, binding }) => `${heap} ${type} ${set}:${binding}`)
}

describeWith(['spirv-val', 'lavapipe'], 'descriptor heaps', () => {
  test.each([true, false])('an entry becomes a resource wherever one is wanted, with optimize: %s', (optimize) => {
    const source = `
      struct Both { int scale; StructuredBuffer<uint> from; };
      static RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
      template <typename T> T take(uint index) { return ResourceDescriptorHeap[index]; }
      uint first(StructuredBuffer<uint> of) { return of[0]; }
      ${MAIN} {
        uint two = bytes.Load(0);
        Both both = { 10, ResourceDescriptorHeap[two] };
        StructuredBuffer<uint> chosen;
        if (two > 1) chosen = ResourceDescriptorHeap[1]; else chosen = ResourceDescriptorHeap[2];
        RWStructuredBuffer<uint> results = two == 2 ? ResourceDescriptorHeap[3] : ResourceDescriptorHeap[0];
        results[0] = both.from[0] * both.scale;
        results[1] = first(ResourceDescriptorHeap[1]) + chosen[1];
        results[2] = take<StructuredBuffer<uint2> >(1)[0].y;
        results[3] = ((ByteAddressBuffer)ResourceDescriptorHeap[2]).Load(0);
        results[4] = results.IncrementCounter();
      }`
    const { spirv, reflection } = compile(source, { optimize })
    validateSpirv(spirv)
    const heap = [Uint32Array.of(2), Uint32Array.of(3, 4), Uint32Array.of(5), 20]
    const buffers = Object.fromEntries(
      heap.flatMap((contents, i) => [
        [`ResourceDescriptorHeap[${i}]`, contents],
        [`counter.var.ResourceDescriptorHeap[${i}]`, Uint32Array.of(i * 100)],
      ]),
    )
    const results = dispatch(spirv, reflection, { buffers })['ResourceDescriptorHeap[3]']
    expect([...new Uint32Array(results.buffer)]).toEqual([50, 7, 4, 5, 300])
    expect(reflection.vulkan.features).not.toContain('mutableDescriptorType')
  })

  test('the heaps that are used take the first free bindings', () => {
    const compiled = compile(MIXED)
    validateSpirv(compiled.spirv)
    expect(placesOf(compiled)).toEqual([
      'undefined cbuffer 0:1',
      'resource Texture2D<float4> 0:0',
      'resource ConstantBuffer<Frame> 0:0',
      'resource AppendStructuredBuffer<float2> 0:0',
      'counter int 0:3',
      'sampler SamplerState 0:2',
    ])
    expect(compiled.reflection.vulkan.features).toContain('mutableDescriptorType')
    // The constant buffer is read where it is, and not copied.
    expect(disassemble(compiled.spirv)).not.toContain('LoopMerge')
  })
})

test('heapBindings places a heap, and the others keep clear of it', () => {
  const heapBindings = { resource: { set: 2, binding: 5 }, counter: { set: 0, binding: 0 } }
  expect(placesOf(compile(MIXED, { heapBindings })).slice(3)).toEqual([
    'resource AppendStructuredBuffer<float2> 2:5',
    'counter int 0:0',
    'sampler SamplerState 0:2',
  ])
  expect(() => compile(MIXED, { heapBindings: { resource: { set: 1 } } })).toThrow(/heapBindings.resource.binding/)
})

test('a heap of several types is a mutable descriptor in the layout', () => {
  const counts = { ResourceDescriptorHeap: 64, SamplerDescriptorHeap: 4, 'counter.var.ResourceDescriptorHeap': 64 }
  const [bindings] = vulkanLayout([compile(MIXED)], counts).sets
  expect(bindings.find(({ binding }) => binding === 0)).toMatchObject({
    descriptorType: 1000351000,
    mutableTypes: [2, 6, 7],
    descriptorCount: 64,
  })
})

test('stages that are drawn together find each heap on one binding', () => {
  const vertex = `
    SamplerState own; Texture2D heights;
    float4 VS() : SV_Position { return heights.SampleLevel(SamplerDescriptorHeap[0], 0, 0); }`
  const fragment = `
    float4 PS() : SV_Target { return ((Texture3D)ResourceDescriptorHeap[0]).Sample(SamplerDescriptorHeap[0], 0); }`
  const linked = link({ vertex: { source: vertex }, fragment: { source: fragment } })
  const ofOneFile = ['VS', 'PS'].map((entryPoint) => compile(vertex + fragment, { entryPoint }))
  for (const stages of [[linked.vertex, linked.fragment], ofOneFile]) {
    expect(
      stages
        .flatMap(placesOf)
        .filter((place) => !place.startsWith('undefined'))
        .sort(),
    ).toEqual(['resource Texture3D<float4> 0:2', 'sampler SamplerState 0:3', 'sampler SamplerState 0:3'])
  }
})

test('globallycoherent reaches the heap', () => {
  const source = (modifier) => `
    ${modifier} RWByteAddressBuffer get() { return ResourceDescriptorHeap[0]; }
    ${MAIN} { get().Store(0, 1); }`
  expect(disassemble(compile(source('globallycoherent')).spirv)).toContain('Coherent')
  expect(disassemble(compile(source('')).spirv)).not.toContain('Coherent')
})

test.each([
  ['float x = ResourceDescriptorHeap[0];', /cannot convert 'ResourceDescriptorHeap\[\]' to 'float'/],
  ['uint x = (uint)ResourceDescriptorHeap[0];', /cannot convert/],
  ['ResourceDescriptorHeap[0].Load(0);', /has no method 'Load'/],
  ['auto heap = SamplerDescriptorHeap;', /can only be indexed/],
])('%s is refused', (body, message) => {
  expect(() => compile(`${MAIN} { ${body} }`)).toThrow(message)
})
