import { afterAll, expect, test } from 'vitest'
import { startEditor } from './client.ts'

const TYPES = `struct Light {
  float3 direction;
  float2 size;
};
struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
  float3 normal : NORMAL0;
};
`
const SHADER = `#include "types.hlsli"
cbuffer Frame : register(b2, space1) {
  float time;
  float4 tint;
  Light light;
};
Texture2D albedo : register(t3);
SamplerState nearest : register(s4);
Varyings vs(float3 p : POSITION, float2 uv : TEXCOORD1) {
  Varyings v = { float4(p, time), uv, light.direction };
  return v;
}
float4 ps(Varyings v) : SV_Target1 { return albedo.Sample(nearest, v.uv) * tint * v.normal.x; }
`
const editor = await startEditor({
  'hlsl.config.json': '{ "wgsl": true, "glsl": true }',
  'types.hlsli': TYPES,
  'a.hlsl': SHADER,
})
afterAll(() => editor.stop())

/** Each as the text before it on its line, and its label. */
async function hintsOf(name, text?) {
  const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } }
  const hints = await editor.ask('inlayHint', name, text, { range })
  return hints.map(({ position, label }) => {
    const before = editor.textIn(name, { start: { line: position.line, character: 0 }, end: position })
    return [before.trim(), label]
  })
}

test('inlay hints give offsets, padding, bindings and locations', async () => {
  expect(await hintsOf('a.hlsl', SHADER)).toEqual([
    ['cbuffer Frame : register(b2, space1)', 'set 1, binding 2'],
    ['float time;', 'offset 0, then 12 unused'],
    ['float4 tint;', 'offset 16'],
    ['Light light;', 'offset 32'],
    ['Texture2D albedo : register(t3);', 'set 0, binding 3 · WebGPU: group 0, binding 103'],
    ['SamplerState nearest : register(s4);', 'set 0, binding 4 · WebGPU: group 0, binding 204'],
    ['Varyings vs(float3 p : POSITION', 'location 0'],
    ['Varyings vs(float3 p : POSITION, float2 uv : TEXCOORD1', 'location 1'],
    ['float4 ps(Varyings v) : SV_Target1', 'location 1'],
  ])
})

test('a header has those of the shader that includes it', async () => {
  expect(await hintsOf('types.hlsli')).toEqual([
    ['float3 direction;', 'offset 0, then 4 unused'],
    ['float2 size;', 'offset 16, then 8 unused'],
    ['float2 uv : TEXCOORD', 'location 0'],
    ['float3 normal : NORMAL0', 'location 1'],
  ])
})

test('hover names the binding on each target, and the buffer of an offset', async () => {
  const hover = async (from, to) => (await editor.ask('hover', 'a.hlsl', SHADER.replace(from, to))).contents.value
  expect(await hover('albedo.', 'alb‸edo.')).toContain(
    '`ps`: Vulkan: set 0, binding 3; WebGPU: group 0, binding 103; WebGL: albedo_nearest',
  )
  expect(await hover('time)', '‸time)')).toContain('`Frame`: offset 0, 4 bytes, then 12 bytes of padding')
  expect(await hover('v.uv', 'v.‸uv')).toContain('- `vs`: output at location 0\n- `ps`: input at location 0')
})

test('a shader that does not build has none, so that no figure is stale', async () => {
  expect(await hintsOf('a.hlsl', SHADER.replace('float time;', 'float3 time'))).toEqual([])
})
