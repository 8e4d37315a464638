import { expect, test } from 'vitest'
import { hlslc, reflect } from './hlslc.ts'

/** As `name set:binding`. */
async function bindings(flags, declarations, body = '') {
  const { resources } = await reflect(
    `-T cs_6_0 ${flags} -`,
    `${declarations} [numthreads(1, 1, 1)] void main() { ${body} }`,
  )
  return resources.map(({ name, set, binding }) => `${name} ${set}:${binding}`).join(', ')
}

const REGISTERS = `cbuffer c : register(b0) { float x; }; Texture2D t : register(t0); Texture2D far : register(t1, space1);
  RWBuffer<float> u : register(u0);`
const PAIR = 'struct Pair { Texture2D t; SamplerState s; };'

test.each([
  ['', 'c 0:0, t 0:0, far 1:1, u 0:0'],
  ['-fvk-t-shift 10 0 -fvk-t-shift 20 1 -fvk-u-shift 5 1', 'c 0:0, t 0:10, far 1:21, u 0:0'],
  ['-fvk-t-shift 10 all -fvk-u-shift 1 0 -fvk-u-shift 7 0', 'c 0:0, t 0:10, far 1:11, u 0:7'],
  ['-auto-binding-space 3 -fvk-b-shift 4 3', 'c 3:4, t 3:0, far 1:1, u 3:0'],
  ['-vkbr b0 0 1 2 -vkbr t0 0 3 4 -vkbr t1 1 5 6 -fvk-bind-register u0 0 7 8', 'c 2:1, t 4:3, far 6:5, u 8:7'],
])('registers with "%s"', async (flags, expected) => {
  expect(await bindings(flags, REGISTERS, 'u[0] = x + t[uint2(0, 0)].x;')).toBe(expected)
})

test.each([
  ['', 'float x; Texture2D t; [[vk::binding(1)]] Texture2D pinned;', '$Globals 0:0, t 0:2, pinned 0:1'],
  ['-fvk-bind-globals 2 1', 'float x; Texture2D t;', '$Globals 1:2, t 0:0'],
  [
    '-fvk-bind-resource-heap 3 1 -fvk-bind-sampler-heap 4 2',
    'float4 f() { return ((Texture2D)ResourceDescriptorHeap[0]).SampleLevel(SamplerDescriptorHeap[0], 0, 0); } static float4 v = f();',
    'ResourceDescriptorHeap 1:3, SamplerDescriptorHeap 2:4',
  ],
  ['-fvk-t-shift 8 0', 'Texture2D t; SamplerState s;', 't 0:0, s 0:1'],
  ['-fvk-t-shift 8 0 -fvk-auto-shift-bindings', 'Texture2D a; SamplerState s; Texture2D b;', 'a 0:8, s 0:0, b 0:9'],
  [
    '-fvk-t-shift 8 0 -fvk-s-shift 16 0',
    '[[vk::combinedImageSampler]] Texture2D t : register(t1); [[vk::combinedImageSampler]] SamplerState s : register(s1);',
    't 0:9, s 0:9',
  ],
  ['', '[[vk::counter_binding(1)]] RWStructuredBuffer<int> a; Texture2D b;', 'a 0:0, b 0:1'],
  ['', 'Texture2D a[3]; Texture2D b;', 'a 0:0, b 0:1'],
  ['-fspv-flatten-resource-arrays', 'Texture2D a[2]; Texture2D b : register(t1);', 'a[0] 0:2, a[1] 0:3, b 0:1'],
  ['', `${PAIR} Pair p[2]; Texture2D b;`, 'p[0].t 0:0, p[0].s 0:1, p[1].t 0:2, p[1].s 0:3, b 0:4'],
  ['-fvk-t-shift 10 0', `${PAIR} Pair p[2] : register(t1);`, 'p[0].t 0:11, p[0].s 0:12, p[1].t 0:13, p[1].s 0:14'],
  ['', `${PAIR} Texture2D a[3]; Pair p;`, 'a 0:0, p.t 0:3, p.s 0:4'],
  ['', 'struct Set { Texture2D t[2]; SamplerState s; }; [[vk::binding(4)]] Set p;', 'p.t 0:4, p.s 0:6'],
])('"%s" with %s', async (flags, declarations, expected) => {
  expect(await bindings(flags, declarations)).toBe(expected)
})

test('with -fvk-bind-register, a heap needs its own flag', async () => {
  const source = `RWBuffer<float> u : register(u0);
    [numthreads(1, 1, 1)] void main() { Buffer<float> list = ResourceDescriptorHeap[0]; u[0] = list[0]; }`
  expect((await hlslc('-T cs_6_6 -vkbr u0 0 1 2 -', source)).errors).toContain('-fvk-bind-resource-heap')
  const { resources } = await reflect('-T cs_6_6 -vkbr u0 0 1 2 -fvk-bind-resource-heap 3 4 -', source)
  expect(resources.map(({ set, binding }) => `${set}:${binding}`).sort()).toEqual(['2:1', '4:3'])
})

test('counters take the next bindings in the order of their use', async () => {
  const body = 'b.IncrementCounter(); a.IncrementCounter();'
  expect(await bindings('', 'RWStructuredBuffer<int> a, b;', body)).toBe(
    'a 0:0, b 0:1, counter.var.b 0:2, counter.var.a 0:3',
  )
})

test.each([
  ['Texture2D t : register(t1);', "'t'"],
  ['Texture2D t;', "'t'"],
  ['float x;', "'$Globals'"],
])('-fvk-bind-register must cover %s', async (declaration, name) => {
  const run = await hlslc('-T cs_6_0 -vkbr t0 0 0 0 -', `${declaration} [numthreads(1, 1, 1)] void main() {}`)
  expect(run).toMatchObject({ status: 2, errors: expect.stringContaining(name) })
})

test('a collision is a warning even with -WX, since DXC passes it', async () => {
  const source = 'float x; RWBuffer<float> u; [numthreads(1, 1, 1)] void main() { u[0] = x; }'
  const errors = expect.stringContaining('are both at set 0, binding 0')
  expect(await hlslc('-T cs_6_0 -WX -fvk-bind-globals 0 0 -', source)).toMatchObject({ status: 0, errors })
})
