#version 300 es
precision highp float;
precision highp int;

struct Varyings {
  vec4 position;
  vec2 uv;
  float fog;
};

layout(std140) uniform Camera_vs {
  mat4 viewProjection;
  vec3 eye;
  float fogDensity;
} camera;

uniform bool hlsl_topRowFirst;

layout(location = 0) in vec3 a_POSITION0;
layout(location = 1) in vec2 a_TEXCOORD0;
out vec4 v_TEXCOORD0;
out vec4 v_FOG0;

vec4 hlsl_clipPosition(vec4 position) {
  float y = hlsl_topRowFirst ? -position.y : position.y;
  return vec4(position.x, y, 2.0 * position.z - position.w, position.w);
}

void main() {
  gl_PointSize = 1.0;
  Varyings result;
  result.position = camera.viewProjection * vec4(a_POSITION0, 1.0);
  result.uv = a_TEXCOORD0;
  result.fog = exp(-camera.fogDensity * distance(camera.eye, a_POSITION0));
  gl_Position = hlsl_clipPosition(result.position);
  v_TEXCOORD0 = vec4(result.uv, 0.0, 1.0);
  v_FOG0 = vec4(result.fog, 0.0, 0.0, 1.0);
}
