import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'

function reflect(declarations, body = '', options = {}) {
  return compile(`${declarations}\n[numthreads(1, 1, 1)] void main() { ${body} }`, options).reflection
}

const bindings = ({ resources }) => resources.map(({ name, set, binding }) => `${name} ${set}:${binding}`)
const webgpuBindings = ({ resources }) =>
  resources.map(({ name, webgpu }) => `${name} ${webgpu.group}:${webgpu.binding}`)

test('vk::binding beats a register, which beats the lowest free number', () => {
  const reflection = reflect(`
    Texture2D free; float loose;
    [[vk::binding(0)]] Texture2D marked : register(t7, space2);
    Texture2D plain : register(t2); Texture2D spaced : register(space1); cbuffer Block { float a; }`)
  expect(bindings(reflection)).toEqual([
    'free 0:1',
    '$Globals 0:3',
    'marked 0:0',
    'plain 0:2',
    'spaced 1:0',
    'Block 0:4',
  ])
})

test('a shift moves registers only', () => {
  const declarations = 'Texture2D a : register(t1); [[vk::binding(1)]] Texture2D b; RWBuffer<int> c : register(u1);'
  expect(bindings(reflect(declarations, '', { bindingShift: { t: 10, u: 20 } }))).toEqual(['a 0:11', 'b 0:1', 'c 0:21'])
})

test('a counter exists for a queue, and for another buffer only where it is used', () => {
  const declarations = 'RWStructuredBuffer<int> a; AppendStructuredBuffer<int> b; RWStructuredBuffer<int> c;'
  expect(bindings(reflect(declarations, 'a.IncrementCounter();'))).toEqual([
    'a 0:0',
    'b 0:1',
    'counter.var.b 0:2',
    'c 0:3',
    'counter.var.a 0:4',
  ])
})

test('the resources of a struct take the registers after its own', () => {
  const declarations =
    'struct M { Texture2D maps[2]; Texture2D mask; SamplerState how; }; M m : register(t4) : register(s1);'
  expect(bindings(reflect(declarations))).toEqual(['m.maps 0:4', 'm.mask 0:6', 'm.how 0:1'])
})

test('in WebGPU the register classes move apart, and a sampler leaves its texture', () => {
  const declarations = `
    cbuffer B : register(b0) { float a; } Texture2D t : register(t0); SamplerState s : register(s0);
    RWStructuredBuffer<int> u : register(u0, space1);
    [[vk::binding(5)]] SamplerState paired; [[vk::binding(5)]] Texture2D image;`
  expect(webgpuBindings(reflect(declarations, '', { wgsl: true }))).toEqual([
    'B 0:0',
    't 0:100',
    's 0:200',
    'u 1:300',
    'paired 0:205',
    'image 0:5',
  ])
})

test('the reflection is the same with and without optimising', () => {
  const declarations = 'StructuredBuffer<int> read; StructuredBuffer<int> unread; Texture2D all[];'
  const [first, second] = [true, false].map((optimize) => reflect(declarations, 'int dead = read[0];', { optimize }))
  expect(first.resources).toEqual(second.resources)
  expect(first.resources.map(({ used, count }) => [used, count])).toEqual([
    [true, 1],
    [false, 1],
    [false, 'unbounded'],
  ])
})

test('a layout gives each member its bytes', () => {
  const { resources } = reflect(`
    struct Light { half3 tint; bool on; };
    cbuffer Scene { row_major float2x3 pose; Light lights[2]; float grid[2][3]; }`)
  expect(resources[0].layout).toEqual({
    type: 'Scene',
    size: 160,
    members: [
      { name: 'pose', type: 'float2x3', offset: 0, size: 32, matrixStride: 16, rowMajor: true },
      {
        name: 'lights',
        type: 'Light[2]',
        offset: 32,
        size: 32,
        arrayStride: 16,
        members: [
          { name: 'tint', type: 'float3', offset: 0, size: 12 },
          { name: 'on', type: 'bool', offset: 12, size: 4 },
        ],
      },
      { name: 'grid', type: 'float[2][3]', offset: 64, size: 96, arrayStride: 48 },
    ],
  })
})

test('push and specialization constants are listed', () => {
  const { pushConstants, specConstants } = reflect(`
    struct Push { float3 a; float b[2]; }; [[vk::push_constant]] Push push;
    [[vk::constant_id(3)]] const bool fog = true; [[vk::constant_id(4)]] const float gain = 1.5;`)
  expect(pushConstants).toMatchObject({ name: 'push', layout: { size: 32, members: [{ offset: 0 }, { offset: 12 }] } })
  expect(specConstants).toEqual([
    { name: 'fog', id: 3, type: 'bool', default: true },
    { name: 'gain', id: 4, type: 'float', default: 1.5 },
  ])
})
