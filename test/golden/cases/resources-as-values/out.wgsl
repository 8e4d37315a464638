@group(0) @binding(100) var day: texture_2d<f32>;
@group(0) @binding(101) var night: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return textureLoad(day, vec2u(vec2i(position.xy)), 0u) * 0.25 + textureLoad(night, vec2u(vec2i(position.xy)), 0u) * 0.75;
}
