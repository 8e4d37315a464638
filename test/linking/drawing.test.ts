import { afterAll, expect, test } from 'vitest'
import { compile, compileAll, link } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { COVER, drawEverywhere, everywhere } from '../support/scene.ts'
import * as webgl from '../support/webgl.ts'

const linked = (vertex, fragment, options = {}) =>
  link({ vertex: { source: COVER + vertex }, fragment: { source: fragment } }, { wgsl: true, ...options })

/** Each stage is compiled by itself, as `?entry=` does. */
const pairOf = (source, vertex, fragment, options = {}) => ({
  vertex: compile(COVER + source, { entryPoint: vertex, wgsl: true, ...options }),
  fragment: compile(COVER + source, { entryPoint: fragment, wgsl: true, ...options }),
})

describeWith(['dawn', 'lavapipe', 'spirv-val'], 'two files', () => {
  test('a shadow pass and a lit pass, all at b0, with varyings in different orders', async () => {
    const shadow = linked(
      `cbuffer Light : register(b0) { float depth; }
      float4 main(uint id : SV_VertexID, out float noise : TEXCOORD5, out float across : TEXCOORD0) : SV_Position {
        noise = 100;
        across = cover(id).x;
        return float4(cover(id).xy, depth, 1);
      }`,
      `cbuffer Cutout : register(b0) { float2 unused; float edge; }
      void main(float across : TEXCOORD0) { clip(edge - across); }`,
    )
    const lit = linked(
      `cbuffer Camera : register(b0) { float3 tint; float distance; }
      struct Out { float3 color : COLOR; float4 position : SV_Position; float4 shadow : TEXCOORD1; float2 uv : TEXCOORD0; };
      Out main(uint id : SV_VertexID) {
        Out output = { tint, cover(id), cover(id).x * 0.5 + 0.5, 0.5, distance, 9, 0.25, 0.75 };
        return output;
      }`,
      `cbuffer Material : register(b0) { float ambient; }
      Texture2D<float> shadowMap : register(t0);
      SamplerComparisonState nearer : register(s0);
      float4 main(float2 uv : texcoord, float3 shadow : TexCoord1, float3 color : COLOR0) : SV_Target {
        return float4(color * (ambient + shadowMap.SampleCmpLevelZero(nearer, shadow.xy, shadow.z)), uv.y);
      }`,
    )
    const draws = [
      { ...shadow, depthTexture: 'shadowMap', values: { Light: { depth: 0.25 }, Cutout: { unused: [7, 7], edge: 0 } } },
      { ...lit, values: { Camera: { tint: [1, 2, 4], distance: 0.5 }, Material: { ambient: 0.25 } } },
    ]
    expect(await drawEverywhere(draws, 2)).toEqual(everywhere(0.25, 0.5, 1, 0.75, 1.25, 2.5, 5, 0.75))
  })

  test('loose uniforms, and no registers at all', async () => {
    const program = linked(
      `float scale; Texture2D heights;
      float4 main(uint id : SV_VertexID, out float h : HEIGHT) : SV_Position { h = heights.Load(0).x * scale; return cover(id); }`,
      `Texture2D albedo; SamplerState smooth; float2 offset;
      float4 main(float h : HEIGHT) : SV_Target { return float4(h, offset, albedo.Sample(smooth, 0.5).y); }`,
    )
    const values = {
      'vertex.$Globals': { scale: 3 },
      'fragment.$Globals': { offset: [5, 6] },
      heights: [2, 0, 0, 0],
      albedo: [0, 8, 0, 0],
    }
    expect(await drawEverywhere([{ ...program, values }])).toEqual(everywhere(6, 5, 6, 8))
  })

  test('what both declare alike is bound once, and two that only share a name are two', async () => {
    const frame = 'cbuffer Frame { float time; }'
    const program = linked(
      `cbuffer Params { float a; } ${frame}
      float4 main(uint id : SV_VertexID, out float2 v : V) : SV_Position { v = float2(a, time); return cover(id); }`,
      `${frame} cbuffer Params { float2 b; }
      float4 main(float2 v : V) : SV_Target { return float4(v, b.y, time); }`,
    )
    const frames = Object.values(program).map(({ reflection }) =>
      reflection.resources.find(({ name }) => name === 'Frame'),
    )
    expect(frames[0]).toEqual(frames[1])
    const values = { Frame: { time: 9 }, 'vertex.Params': { a: 1 }, 'fragment.Params': { b: [2, 3] } }
    expect(await drawEverywhere([{ ...program, values }])).toEqual(everywhere(1, 9, 3, 9))
  })

  test('arrays and matrices meet row by row, and whole numbers of any kind', async () => {
    const program = linked(
      `float4 main(uint id : SV_VertexID, out float3x2 m : TEXCOORD0, out int2 a : A0, out bool b : A1) : SV_Position {
        m = float3x2(1, 2, 3, 4, 5, 6); a = int2(7, 0); b = true;
        return cover(id);
      }`,
      'float4 main(uint a[2] : A, float rows[2] : TEXCOORD1) : SV_Target { return float4(rows[0], rows[1], a[0], a[1]); }',
    )
    expect(await drawEverywhere([program])).toEqual(everywhere(3, 5, 7, 1))
  })

  test('Direct3D 9 fills up what is read past the written components, and drops the point size', async () => {
    const program = linked(
      'float4 main(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : POSITION { uv = float2(2, 3); return cover(id); }',
      'float4 main(float size : PSIZE, float4 uv : TEXCOORD0) : COLOR { return uv; }',
      { dx9: true },
    )
    expect(await drawEverywhere([program])).toEqual(everywhere(2, 3, 0, 1))
  })
})

describeWith(['dawn', 'lavapipe', 'spirv-val'], 'one file', () => {
  test('a pixel shader that takes only TEXCOORD1 reads TEXCOORD1', async () => {
    const source = `
      float4 VS(uint id : SV_VertexID, out float4 a : TEXCOORD0, out float4 b : TEXCOORD1) : SV_Position { a = 1; b = 2; return cover(id); }
      float4 PS(float4 b : TEXCOORD1) : SV_Target { return b; }`
    expect(await drawEverywhere([pairOf(source, 'VS', 'PS')])).toEqual(everywhere(2, 2, 2, 2))
  })

  test("each pixel shader's interpolation counts, with every vertex shader that supplies it", async () => {
    const source = `
      float4 Near(uint id : SV_VertexID, out float3 tag : TAG, nointerpolation out float x : X) : SV_Position {
        tag = 1; x = cover(id).x; return cover(id);
      }
      float4 Far(uint id : SV_VertexID, out float2 x : X, out float4 extra : EXTRA, out float tag : TAG) : SV_Position {
        tag = 2; x = 10 * cover(id).x + 5; extra = 0; return cover(id);
      }
      float4 Smooth(float x : X, float tag : TAG) : SV_Target { return float4(x, tag, 0, 0); }
      float4 Flat(float tag : TAG, nointerpolation float x : X) : SV_Target { return float4(x, tag, 0, 0); }`
    const all = compileAll(COVER + source, { wgsl: true }).entryPoints
    for (const [vertex, fragment, x, tag] of [
      ['Near', 'Smooth', 0, 1],
      ['Near', 'Flat', -1, 1],
      ['Far', 'Smooth', 5, 2],
      ['Far', 'Flat', -5, 2],
    ]) {
      const program = pairOf(source, vertex, fragment)
      expect(await drawEverywhere([program])).toEqual(everywhere(x, tag, 0, 0))
      expect(all.find(({ name }) => name === vertex).spirv).toEqual(program.vertex.spirv)
      expect(all.find(({ name }) => name === fragment).spirv).toEqual(program.fragment.spirv)
    }
  })

  test('a vertex shader that another calls works too', async () => {
    const source = `
      float4 Plain(uint id : SV_VertexID, out float a : A, out float b : B) : SV_Position { a = 1; b = 2; return cover(id); }
      float4 DepthOnly(uint id : SV_VertexID) : SV_Position { float a, b; return Plain(id, a, b); }
      float4 Black() : SV_Target { return 0; }
      float4 PS(float b : B) : SV_Target { return b; }`
    expect(await drawEverywhere([pairOf(source, 'Plain', 'PS')])).toEqual(everywhere(2, 2, 2, 2))
  })

  test('each stage has its own registers, of every class', async () => {
    const source = `
      cbuffer Shape : register(b0) { float size; }
      cbuffer Paint : register(b0) { float2 paint; }
      Texture2D heights : register(t0);
      Texture2D albedo : register(t0);
      SamplerState smooth : register(s0);
      float4 VS(uint id : SV_VertexID, out float2 v : V) : SV_Position { v = float2(size, heights.Load(0).x); return cover(id); }
      float shade() { return albedo.Sample(smooth, 0.5).x; }
      float4 PS(float2 v : V) : SV_Target { return float4(v, paint.y, shade()); }`
    const program = pairOf(source, 'VS', 'PS')
    const values = { Shape: { size: 1 }, heights: [2, 0, 0, 0], Paint: { paint: [0, 3] }, albedo: [4, 0, 0, 0] }
    expect(await drawEverywhere([{ ...program, values }])).toEqual(everywhere(1, 2, 3, 4))
    expect([...program.vertex.warnings, ...program.fragment.warnings]).toEqual([])
  })

  test('a constant takes the register of each stage, and uniform parameters are apart', async () => {
    const source = `
      float4 glow : register(vs, c0) : register(ps, c1);
      float4 tint : register(ps, c0);
      float4 VS(uint id : SV_VertexID, out float v : V) : SV_Position { v = glow.x; return cover(id); }
      float4 PS(float v : V, uniform float gain) : SV_Target { return float4(v, glow.y, tint.z, gain); }`
    const program = pairOf(source, 'VS', 'PS')
    const offsets = ({ reflection }) =>
      reflection.resources[0].layout.members.map(({ name, offset }) => `${name} ${offset}`)
    expect(offsets(program.vertex)).toEqual(['glow 0', 'tint 16'])
    expect(offsets(program.fragment)).toEqual(['tint 0', 'glow 16', 'gain 32'])
    const both = { glow: [1, 2, 0, 0], tint: [0, 0, 3, 0] }
    const values = { 'vertex.$Globals': both, 'fragment.$Globals': { ...both, gain: 4 } }
    expect(await drawEverywhere([{ ...program, values }])).toEqual(everywhere(1, 2, 3, 4))
  })

  test('stages that only their own value of __SHADER_TARGET_STAGE shows', async () => {
    const source = `
      #if __SHADER_TARGET_STAGE == __SHADER_STAGE_VERTEX
      float4 VS(uint id : SV_VertexID, out float a : A, out float b : B) : SV_Position { a = 1; b = 2; return cover(id); }
      #elif __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL
      float4 PS(float b : B) : SV_Target { return b; }
      #endif`
    expect(await drawEverywhere([pairOf(source, 'VS', 'PS')])).toEqual(everywhere(2, 2, 2, 2))
  })
})

describeWith(['chromium'], 'in WebGL', () => {
  afterAll(webgl.closeWebgl)

  test('one output serves two interpolations, and pinned varyings meet whatever their names', async () => {
    const source = `
      float4 VS(uint id : SV_VertexID, out float x : X, [[vk::location(4)]] out float tag : TAG) : SV_Position {
        x = cover(id).x + cover(id).y + 2; tag = 7; return cover(id);
      }
      float4 Smooth(float x : X, [[vk::location(4)]] float tag : OTHER) : SV_Target { return round(float4(x, tag, 0, 0)); }
      float4 Flat(float tag : TAG, nointerpolation float x : X) : SV_Target { return round(float4(x % 4, tag, 0, 0)); }`
    const draw = (fragment) => webgl.draw({ ...pairOf(source, 'VS', fragment, { glsl: true }), size: [1, 1] })
    expect(await draw('Smooth')).toEqual([2, 7, 0, 0])
    expect(await draw('Flat')).toEqual([0, 7, 0, 0])
  })
})
