#version 300 es
precision highp float;
precision highp int;

layout(std140) uniform Globals_fs {
  float threshold;
} globals;

uniform highp sampler2D albedo_smooth;

in vec4 v_TEXCOORD0;
layout(location = 0) out vec4 o_color0;

void main() {
  vec4 texel = texture(albedo_smooth, v_TEXCOORD0.xy);
  if (texel.w - globals.threshold < 0.0) {
    discard;
  }
  o_color0 = vec4(clamp(texel.xyz, vec3(0.0), vec3(1.0)), 1.0);
}
