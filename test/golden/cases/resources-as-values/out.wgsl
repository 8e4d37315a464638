@group(0) @binding(100) var day: texture_2d<f32>;
@group(0) @binding(101) var night: texture_2d<f32>;

fn to_int2(value: vec2f) -> vec2i {
  return select(select(vec2i(clamp(value, vec2f(-2147483648.0), vec2f(2147483520.0))), vec2i(2147483647), value >= vec2f(2147483648.0)), vec2i(0), (bitcast<vec2u>(value) & vec2u(0x7fffffffu)) > vec2u(0x7f800000u));
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let value = vec2u(to_int2(position.xy));
  let value_1 = vec2u(to_int2(position.xy));
  return select(vec4f(0.0), textureLoad(day, value, 0u), all(value < textureDimensions(day))) * 0.25 + select(vec4f(0.0), textureLoad(night, value_1, 0u), all(value_1 < textureDimensions(night))) * 0.75;
}
