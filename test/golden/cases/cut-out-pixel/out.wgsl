diagnostic(off, derivative_uniformity);

struct Globals {
  threshold: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(100) var albedo: texture_2d<f32>;
@group(0) @binding(200) var smooth_1: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let texel = textureSample(albedo, smooth_1, uv);
  if texel.w - globals.threshold < 0.0 {
    discard;
  }
  return vec4f(saturate(texel.xyz), 1.0);
}
