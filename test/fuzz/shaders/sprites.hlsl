// Keeps to what WebGL2 has, so that its mutants reach the GLSL.
struct Sprite { float3 centre; uint flags; float2x2 turn; float2 corners[2][2]; };
struct Lamp { float range; float3 color; bool isOn; int2x2 cells; };

StructuredBuffer<Sprite> sprites;
ByteAddressBuffer palette;
Buffer<float2> wobble;
cbuffer Scene { float4x4 viewProjection; row_major float3x2 skew; Lamp lamps[2]; float time; uint layer; };
Texture2DArray atlas[2];
Texture2D<float> depth;
TextureCube sky;
Texture1D<uint> ramp;
SamplerState smooth;
SamplerComparisonState shadow;
[[vk::constant_id(1)]] const int STEPS = 3;
static const float WEIGHTS[2][2] = { 0.1, 0.2, 0.3, 0.4 };

struct Varyings {
  float4 position : SV_Position;
  centroid float2 uv : TEXCOORD0;
  nointerpolation uint2 flags : FLAGS;
  float3x2 frame : FRAME;
  float cut : SV_ClipDistance;
};

Varyings VSMain(uint corner : SV_VertexID, uint instance : SV_InstanceID, float2x3 placement : PLACEMENT) {
  Sprite sprite = sprites[instance];
  Varyings output = (Varyings)0;
  output.uv = sprite.corners[corner / 2][corner % 2] + wobble[corner];
  output.position = mul(viewProjection, float4(sprite.centre + mul(mul(sprite.turn, output.uv), placement), 1));
  output.flags = uint2(sprite.flags, palette.Load(corner * 4));
  output.frame = skew * atlas[0].SampleLevel(smooth, sprite.centre, 1).x;
  output.cut = fmod(time, 2) - 1;
  return output;
}

void light(Lamp lamp, float2 uv, inout float3 color, out int cell) {
  cell = lamp.cells[uv.x > 0.5][uv.y > 0.5] % -3;
  if (!lamp.isOn) return;
  color += lamp.color * smoothstep(lamp.range, 0, length(uv)) * depth.SampleCmpLevelZero(shadow, uv, 0.5);
}

float4 PSMain(Varyings input, bool isFront : SV_IsFrontFace, out float written : SV_Depth) : SV_Target {
  float4 color = atlas[layer & 1].Sample(smooth, float3(input.uv, layer), int2(1, -1));
  clip(color.a - 0.1);
  int cell = 0;
  for (int i = 0, j = 4; i < STEPS; i++, j--) {
    if (countbits(input.flags.x) == firstbithigh(input.flags.y)) continue;
    light(lamps[i % 2], input.uv, color.rgb, cell);
    do { color.a += WEIGHTS[i & 1][j & 1]; } while (--cell > 0);
  }
  uint width, height, levels;
  depth.GetDimensions(1, width, height, levels);
  switch (ramp.Load(int2(cell, levels))) {
    case 0: color += sky.GatherBlue(smooth, mul(input.frame, input.uv)); break;
    case 1: color.xy = select(and(input.uv > 0, isFront), ddy(input.uv), f16tof32(input.flags));
    default: color += depth.GatherCmp(shadow, input.position.xy / width, 0.25);
  }
  written = saturate(input.position.z + input.cut);
  return color;
}
