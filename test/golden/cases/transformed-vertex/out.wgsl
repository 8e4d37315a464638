struct Camera {
  viewProjection: mat4x4f,
  eye: vec3f,
  fogDensity: f32,
}

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) fog: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;

@vertex
fn main(@location(0) position: vec3f, @location(1) uv: vec2f) -> Varyings {
  var result: Varyings;
  result.position = camera.viewProjection * vec4f(position, 1.0);
  result.uv = uv;
  result.fog = exp(-camera.fogDensity * distance(camera.eye, position));
  return result;
}
