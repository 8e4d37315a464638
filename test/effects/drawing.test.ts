import { expect, test } from 'vitest'
import { compileAll } from '../../packages/core/src/compiler.ts'
import { createRenderPipeline } from '../../packages/runtime/src/webgpu/index.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { beginPass, bufferOf, createTexture, picture, TARGETS, textureOf } from '../support/webgpu-picture.ts'
import { webgpuDevice } from '../support/webgpu.ts'

const VERTEX_USAGE = 0x20
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
const CLOCKWISE = [-1, -1, -1, 3, 3, -1]
const COUNTER_CLOCKWISE = [-1, -1, 3, -1, -1, 3]

/** Draws every pass of the first technique over two pixels. The texture's two texels are red and green. */
async function draw(source, corners, valuesOf) {
  const device = await webgpuDevice()
  const { techniques, warnings } = compileAll(source, { wgsl: true })
  expect(warnings).toEqual([])
  const { passes } = techniques[0]
  for (const { vertex, fragment } of passes) for (const { spirv } of [vertex, fragment]) validateSpirv(spirv)
  return picture(device, [2, 1], (encoder, texture) => {
    const pass = beginPass(encoder, texture, createTexture(device, [2, 1], { format: 'depth24plus' }))
    pass.setVertexBuffer(0, bufferOf(device, Float32Array.from(corners), VERTEX_USAGE))
    passes.forEach((program, i) => {
      const pipeline = createRenderPipeline(device, program, {
        targets: TARGETS,
        depthStencil: { format: 'depth24plus' },
      })
      pipeline.set(valuesOf(i, textureOf(device, [200, 0, 0, 255], [0, 100, 0, 255])))
      pipeline.bind(pass)
      pass.draw(3)
    })
    pass.end()
  })
}

const DIRECT3D9 = `
  float4x4 wvp : WorldViewProjection;
  float4 glow : register(vs, c8) : register(ps, c0) < string UIName = "Glow"; > = { 0, 0, 1, 0.2 };
  texture paint;
  sampler paintSampler = sampler_state { Texture = <paint>; MinFilter = Point; MagFilter = Point; AddressU = Wrap; };

  struct Varyings { float4 position : POSITION; float4 color : COLOR0; float2 uv : TEXCOORD0; };
  Varyings Place(float2 corner : POSITION, uniform float depth) {
    Varyings output;
    output.position = mul(float4(corner, depth, 1), wvp);
    output.color = glow;
    output.uv = corner * 0.5 + 1;
    return output;
  }
  float4 Shade(float2 uv : TEXCOORD0, uniform bool isTextured) : COLOR {
    if (isTextured) return tex2D(paintSampler, uv);
    return glow;
  }

  technique Glowing {
    pass Base {
      VertexShader = compile vs_3_0 Place(0.25);
      PixelShader = compile ps_3_0 Shade(true);
      CullMode = CCW;
    }
    pass Glow {
      VertexShader = compile vs_3_0 Place(0.75);
      PixelShader = compile ps_3_0 Shade(false);
      ZFunc = Greater;
      AlphaBlendEnable = true;
      SrcBlend = SrcAlpha;
      DestBlend = One;
    }
  }`

const DIRECT3D11 = `
  cbuffer PerObject : register(b0) { float4x4 world; }
  cbuffer Fog : register(b0) { float4 fog = float4(0, 0, 0.4, 1); }
  Texture2D paint : register(t0);
  SamplerState clamped : register(s0) { Filter = MIN_MAG_MIP_POINT; AddressU = CLAMP; };

  BlendState Mixing { BlendEnable[0] = TRUE; SrcBlend = BLEND_FACTOR; DestBlend = INV_BLEND_FACTOR; };
  DepthStencilState Overlay { DepthEnable = FALSE; };
  RasterizerState Mirrored { FrontCounterClockwise = TRUE; };

  float4 Place(float2 corner : POSITION, out float3 normal : NORMAL, out float2 uv : TEXCOORD) : SV_Position {
    normal = 0;
    uv = corner * 0.5 + 1;
    return mul(world, float4(corner, 0.5, 1));
  }
  float4 Paint(float2 uv : TEXCOORD, uniform Texture2D image, uniform int taps) : SV_Target {
    float4 sum = 0;
    [unroll] for (int i = 0; i < taps; i++) sum += image.Sample(clamped, uv, int2(i, 0));
    return sum / taps;
  }
  float4 Mist() : SV_Target { return fog; }
  VertexShader placing = CompileShader(vs_5_0, Place());

  technique11 Misty {
    pass Base {
      SetVertexShader(placing);
      SetGeometryShader(NULL);
      SetPixelShader(CompileShader(ps_5_0, Paint(paint, 2)));
      SetRasterizerState(Mirrored);
    }
    pass Mist {
      SetPixelShader(CompileShader(ps_5_0, Mist()));
      SetBlendState(Mixing, float4(0.5, 0.5, 0.5, 0.5), 0xFFFFFFFF);
      SetDepthStencilState(Overlay, 0);
    }
  }`

const NOTHING = [
  [0, 0, 0, 0],
  [0, 0, 0, 0],
]

describeWith(['dawn', 'spirv-val'], 'an effect file of two passes', () => {
  test('in the style of Direct3D 9', async () => {
    // The second pass reads no texture, since its argument rules that out.
    const values = (pass, paint) => (pass === 0 ? { wvp: IDENTITY, paint } : { wvp: IDENTITY })
    expect(await draw(DIRECT3D9, CLOCKWISE, values)).toEqual([
      [0, 100, 51, 255],
      [200, 0, 51, 255],
    ])
    expect(await draw(DIRECT3D9, COUNTER_CLOCKWISE, values)).toEqual(NOTHING)
  })

  test('in the style of Direct3D 11', async () => {
    const values = (_, paint) => ({ world: IDENTITY, paint })
    const misty = [0, 50, 51, 255]
    expect(await draw(DIRECT3D11, COUNTER_CLOCKWISE, values)).toEqual([misty, misty])
    expect(await draw(DIRECT3D11, CLOCKWISE, values)).toEqual(NOTHING)
  })
})
