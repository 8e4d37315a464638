@group(0) @binding(100) var day: texture_2d<f32>;
@group(0) @binding(101) var night: texture_2d<f32>;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let value = vec2u(vec2i(position.xy));
  let value_1 = vec2u(vec2i(position.xy));
  return select(vec4f(0.0), textureLoad(day, value, 0u), all(value < textureDimensions(day))) * 0.25 + select(vec4f(0.0), textureLoad(night, value_1, 0u), all(value_1 < textureDimensions(night))) * 0.75;
}
