struct Globals {
  tint: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(200) var scene: texture_2d<f32>;
@group(0) @binding(400) var scene_sampler: sampler;

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let colour = (textureSample(scene, scene_sampler, uv) * globals.tint).xyz;
  return vec4f(colour, 1.0);
}
