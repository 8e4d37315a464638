import { expect, test } from 'vitest'
import { draw } from '../support/webgl.ts'
import { onEachDriver, toGlsl } from './support.ts'

/** Clockwise as Direct3D shows it, with `uv` growing down from the top left. */
const COVER = `
  void main(uint id : SV_VertexID, out float4 position : SV_Position, out float4 uv : TEXCOORD, out float2x2 pair : EXTRA3) {
    uv = float4(id == 1 ? 2 : 0, id == 2 ? 2 : 0, 5, 6);
    pair = float2x2(1, 2, 3, 4);
    position = float4(uv.xy * float2(2, -2) + float2(-1, 1), 0.25, 1) * 2;
  }`

const cover = (options = {}) => toGlsl(COVER, { stage: 'vertex', ...options })

onEachDriver((driver) => {
  const drawOver = (source, scene = {}) => draw({ vertex: cover(), fragment: toGlsl(source), ...scene }, driver)

  test.for([false, true])('up is up, with isCanvas %s', async (isCanvas) => {
    const pixels = await drawOver(
      `float4 main(float4 at : SV_Position, float2 uv : TEXCOORD0, bool isFront : SV_IsFrontFace) : SV_Target {
        return float4(uv.y, at.y, 1 / ddy(uv.y), isFront); }`,
      { size: [1, 2], isCanvas },
    )
    expect(pixels).toEqual([0.25, 0.5, 2, 1, 0.75, 1.5, 2, 1])
  })

  test("a pixel has Direct3D's depth and w", async () => {
    expect(await drawOver('float4 main(float4 at : SV_Position) : SV_Target { return at; }')).toEqual([
      0.5, 0.5, 0.25, 2,
    ])
  })

  test("with clipSpace 'gl' the position is left alone", async () => {
    const vertex = cover({ glsl: { clipSpace: 'gl' } })
    const source =
      'float4 main(float4 at : SV_Position, float2 uv : TEXCOORD) : SV_Target { return float4(at.z, uv.y, 0, 0); }'
    expect(await drawOver(source, { vertex, size: [1, 2] })).toEqual([0.625, 0.75, 0, 0, 0.625, 0.25, 0, 0])
  })

  test('varyings meet by semantic, in any order, letter case and width', async () => {
    const source = `float4 main(float2 second : extra4, float3 uv : texcoord0, float unwritten : FOG) : SV_Target {
      return float4(second, uv.z, 0); }`
    expect(await drawOver(source)).toEqual([3, 4, 5, 0])
  })

  test('a narrow target has an alpha of one', async () => {
    expect(await drawOver('float2 main() : SV_Target { return 7; }')).toEqual([7, 7, 0, 1])
  })

  test('a discarded pixel still helps with derivatives', async () => {
    const source = `void cut(float x) { clip(x - 0.5); }
      float4 main(float2 uv : TEXCOORD) : SV_Target { cut(uv.x); float twice = uv.x * 2; return ddx(twice); }`
    expect(await drawOver(source, { size: [2, 1] })).toEqual([0, 0, 0, 0, 1, 1, 1, 1])
  })

  test('a pixel whose SV_Coverage lacks its one sample is not drawn', async () => {
    const source = `float4 main(float2 uv : TEXCOORD, out uint mask : SV_Coverage) : SV_Target {
      mask = uv.x < 0.5 ? 2 : 3; return 1; }`
    expect(await drawOver(source, { size: [2, 1] })).toEqual([0, 0, 0, 0, 1, 1, 1, 1])
  })

  // Each of these two extensions is on just one of the drivers.
  test.runIf(driver === 'lavapipe')('a second source reaches the blending', async () => {
    const source = `void main([[vk::location(0)]] out float4 a : SV_Target0, [[vk::location(0), vk::index(1)]] out float4 b : SV_Target1) {
      a = 0.5; b = float4(1, 0.5, 0.25, 0); }`
    expect(await drawOver(source, { multipliesSources: true })).toEqual([0.5, 0.25, 0.125, 0])
  })

  test.runIf(driver === 'swiftshader')('a clip distance cuts the triangle', async () => {
    const vertex = toGlsl(
      COVER.replace('EXTRA3) {', 'EXTRA3, out float2 cut : SV_ClipDistance) { cut = float2(1, id == 1 ? 3 : -1);'),
      { stage: 'vertex' },
    )
    expect(vertex.reflection.glsl.extensions).toEqual(['WEBGL_clip_cull_distance'])
    expect(await drawOver('float4 main() : SV_Target { return 1; }', { vertex, size: [2, 1] })).toEqual([
      0, 0, 0, 0, 1, 1, 1, 1,
    ])
  })

  test('a matrix attribute is read by rows, and each stage has its own buffer and texture', async () => {
    const vertex = toGlsl(
      `float gain; Texture2D map;
      void main(float4 corner : POSITION, float2x3 m : MATRIX, out float4 at : SV_Position, out nointerpolation float3 row : ROW) {
        at = corner; row = m[1] * gain + map[uint2(0, 0)].x; }`,
      { stage: 'vertex' },
    )
    const source = `float gain; float other; Texture2D<float4> map;
      float4 main(nointerpolation float3 row : ROW) : SV_Target { return float4(row, other + map[uint2(0, 0)].y); }`
    const thrice = (row) => [...row, ...row, ...row]
    const pixels = await drawOver(source, {
      vertex,
      attributes: { 0: [-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1], 1: thrice([1, 2, 3, 0]), 2: thrice([4, 5, 6, 0]) },
      buffers: { $Globals: Float32Array.of(10, 20) },
      textures: { map: { size: [1, 1], levels: [[1, 2, 3, 4]] } },
    })
    expect(pixels).toEqual([41, 51, 61, 22])
  })
})
