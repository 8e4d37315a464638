import { expect, test } from 'vitest'
import { draw } from '../support/webgl.ts'
import { onEachDriver, toGlsl } from './support.ts'

/** The red of each texel is its index plus `start`, and its green is 100 more. */
const counting = (count, start = 0) =>
  Array.from({ length: count }, (_, i) => [start + i, start + i + 100, 0, 1]).flat()

const TEXTURES = {
  map: { size: [4, 4], levels: [counting(16), counting(4, 20)] },
  row: { size: [4], levels: [counting(4)] },
  layers: { size: [2, 2, 3], levels: [counting(12)] },
  sky: { size: [4, 4], levels: [counting(96)] },
  depth: { size: [2, 2], levels: [[0.125, 0.375, 0.625, 0.875]] },
  depths: { size: [2, 1, 2], levels: [[0.125, 0.375, 0.625, 0.875]] },
  'several[0]': { size: [1, 1], levels: [counting(1, 7)] },
  'several[1]': { size: [1, 1], levels: [counting(1, 8)] },
}

const SAMPLERS = { blended: { filter: 'LINEAR', wrap: 'REPEAT' }, clamped: {}, shadow: {} } as const

const DECLARATIONS = `Texture2D map, several[2]; Texture1D row; Texture2DArray layers; TextureCube sky;
  Texture2D<float> depth; Texture2DArray<float> depths; SamplerState blended, clamped; SamplerComparisonState shadow;`

const CASES = {
  'one texture with two samplers': [
    'return float4(map.SampleLevel(blended, float2(1.25, 0.125), 0).x, map.SampleLevel(clamped, float2(1.25, 0.125), 0).x, map.SampleLevel(clamped, 0.75, 1).x, map.Sample(clamped, 0.125, int2(1, 2)).x);',
    [0.5, 3, 23, 9],
  ],
  'a gather': ['return map.Gather(blended, float2(0.3, 0.55));', [8, 9, 5, 4]],
  'a gather at the centre of a texel': ['return map.GatherGreen(clamped, float2(0.375, 0.375));', [109, 110, 106, 105]],
  'a gather that wraps, with a run-time offset': [
    'return map.GatherRed(blended, float2(0.25, 0.25), int2(zero - 1, -1));',
    [3, 0, 12, 15],
  ],
  'a gather of four offsets': [
    'return map.GatherRed(clamped, 0.25, int2(0, 0), int2(1, 0), int2(0, 2), int2(3, 3));',
    [4, 6, 9, 15],
  ],
  'a gather in a layer': ['return layers.Gather(clamped, float3(0.5, 0.5, 2));', [10, 11, 9, 8]],
  'a gather in a cube': ['return sky.Gather(blended, float3(0.1, -1, 0.4));', [53, 54, 50, 49]],
  'a gather across the edge of a cube': ['return sky.Gather(blended, float3(0.9, 0.1, 1));', [75, 8, 4, 71]],
  'a gather at the corner of a cube': [
    'float4 four = sky.Gather(blended, float3(0.95, 0.95, 1)); return float4(four.xyw, abs(four.z - (67 + 0 + 47) / 3) < 1.5);',
    [67, 0, 47, 1],
  ],
  'a gather of comparisons': ['return depth.GatherCmp(shadow, 0.5, 0.7);', [0, 1, 0, 0]],
  'comparisons in an array': [
    'return float4(depths.SampleCmpLevelZero(shadow, float3(0.25, 0.5, 1), 0.5), depths.SampleCmpLevelZero(shadow, float3(0.25, 0.5, 0), 0.5), depths.SampleCmp(shadow, float3(0.25, 0.5, 1), 0.7, int2(1, 0)), depths.SampleCmp(shadow, float3(0.25, 0.5, 1), 0.7));',
    [1, 0, 1, 0],
  ],
  'a 1D texture': [
    'uint width; row.GetDimensions(width); return float4(row.Sample(blended, 0.5).x, row.Load(int2(2, 0), 1).x, row[1 + zero].y, width);',
    [1.5, 3, 101, 4],
  ],
  'a layer halfway rounds to even': [
    'return float4(layers.Sample(clamped, float3(0, 0, zero + 0.5)).x, layers.Sample(clamped, float3(0, 0, zero + 1.5)).x, 0, 0);',
    [0, 8, 0, 0],
  ],
  'loads out of range give zero': [
    'return float4(map.Load(int3(4 + zero, 1, 0)).w, map.Load(int3(0, 0, 2 + zero)).w, layers.Load(int4(0, 0, 3 + zero, 0)).w, map.Load(int3(1, 1, 1 + zero)).x);',
    [0, 0, 0, 23],
  ],
  'sizes and levels': [
    'uint w, h, levels, count; map.GetDimensions(1, w, h, levels); layers.GetDimensions(h, h, count); return float4(w, h, levels, count);',
    [2, 2, 2, 3],
  ],
  'a run-time index into textures': [
    'return float4(several[zero].Sample(clamped, 0).x, several[zero + 1].Sample(clamped, 0).x, 0, 0);',
    [7, 8, 0, 0],
  ],
}

onEachDriver((driver) => {
  test.for(Object.entries(CASES))('%s', async ([, [body, expected]]) => {
    const fragment = toGlsl(
      `${DECLARATIONS} float4 main(float4 at : SV_Position) : SV_Target { int zero = at.x; ${body} }`,
    )
    const pixel = await draw({ fragment, textures: TEXTURES, samplers: SAMPLERS }, driver)
    expect(pixel).toEqual(expected.map((value) => expect.closeTo(value, 3)))
  })
})
