import { expect, test } from 'vitest'
import { compileWgsl } from './shaders.ts'

const SOURCE = `
  struct Light { float3 direction; float strength; };
  cbuffer Scene : register(b0) { float4x4 transform; Light lights[4]; }
  Texture2D albedo : register(t0);
  SamplerState smoothly : register(s0);
  struct Varyings { float4 position : SV_Position; float3 normal : NORMAL; float2 uv : TEXCOORD0; };

  Varyings vertexMain(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
    Varyings result;
    result.position = mul(transform, float4(position, 1));
    result.normal = mul((float3x3)transform, normal);
    result.uv = uv;
    return result;
  }

  float shade(Light light, float3 normal) { return saturate(dot(normal, -light.direction)) * light.strength; }

  float4 fragmentMain(Varyings input) : SV_Target {
    float4 color = albedo.Sample(smoothly, input.uv);
    float total = 0.1;
    for (int i = 0; i < 4; ++i) {
      if (lights[i].strength > 0 && color.a > 0) total += shade(lights[i], input.normal);
    }
    return color * (total + 1) / 2;
  }`

test('a vertex shader reads as it was written', () => {
  expect(compileWgsl(SOURCE, { entryPoint: 'vertexMain' }).wgsl).toMatchInlineSnapshot(`
    "struct Light {
      direction: vec3f,
      strength: f32,
    }

    struct Scene {
      transform: mat4x4f,
      lights: array<Light, 4>,
    }

    struct Varyings {
      @builtin(position) position: vec4f,
      @location(0) normal: vec3f,
      @location(1) uv: vec2f,
    }

    @group(0) @binding(0) var<uniform> scene: Scene;

    @vertex
    fn vertexMain(
      @location(0) position: vec3f,
      @location(1) normal: vec3f,
      @location(2) uv: vec2f,
    ) -> Varyings {
      var result: Varyings;
      result.position = scene.transform * vec4f(position, 1.0);
      result.normal = mat3x3f(scene.transform[0].xyz, scene.transform[1].xyz, scene.transform[2].xyz) * normal;
      result.uv = uv;
      return result;
    }
    "
  `)
})

test('a fragment shader reads as it was written', () => {
  expect(compileWgsl(SOURCE, { entryPoint: 'fragmentMain' }).wgsl).toMatchInlineSnapshot(`
    "diagnostic(off, derivative_uniformity);

    struct Light {
      direction: vec3f,
      strength: f32,
    }

    struct Scene {
      transform: mat4x4f,
      lights: array<Light, 4>,
    }

    @group(0) @binding(0) var<uniform> scene: Scene;
    @group(0) @binding(100) var albedo: texture_2d<f32>;
    @group(0) @binding(200) var smoothly: sampler;

    fn shade(light: Light, normal: vec3f) -> f32 {
      return saturate(dot(normal, -light.direction)) * light.strength;
    }

    @fragment
    fn fragmentMain(@location(0) normal: vec3f, @location(1) uv: vec2f) -> @location(0) vec4f {
      let color = textureSample(albedo, smoothly, uv);
      var total = 0.1;
      for (var i = 0; i < 4; i++) {
        if scene.lights[i].strength > 0.0 && color.w > 0.0 {
          total += shade(scene.lights[i], normal);
        }
      }
      return color * (total + 1.0) / 2.0;
    }
    "
  `)
})

test('the text does not depend on optimisation', () => {
  const [optimized, plain] = [true, false].map((optimize) =>
    compileWgsl(SOURCE, { entryPoint: 'fragmentMain', optimize }),
  )
  expect(optimized.wgsl).toBe(plain.wgsl)
})
