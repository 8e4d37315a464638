// Written for its range: each construct that ordinary shaders have should appear here once.
#include "lighting.hlsli"
#pragma warning(disable : 3571)
#define SQUARE(x) ((x) * (x))
#define JOIN(a, b) a##b
#ifndef TAPS
#define TAPS 4
#endif
#if TAPS > 2 && !defined(CHEAP)
#define ROOT "RootFlags(0), " \
  "CBV(b0)"
#elif TAPS == 1
#undef TAPS
#else
#endif

/* Types */
typedef float3 Colour;
struct Surface {
  Colour albedo;
  float3 normal;
  half roughness;
  uint flags;
};
struct Fragment {
  float4 position : SV_POSITION;
  float2 uv : TEXCOORD0;
  centroid float3 normal : NORMAL;
  nointerpolation uint layer : TEXCOORD1;
  float4 taps[2] : TEXCOORD2;
};
struct Targets {
  float4 colour : SV_Target0;
  float depth : SV_Depth;
};

cbuffer Scene : register(b0) {
  row_major float4x4 pose : packoffset(c0);
  matrix project : packoffset(c4);
  float4 offsets[TAPS] : packoffset(c8);
  int2 size : packoffset(c12);
  bool isLit : packoffset(c12.z);
};
uniform float exposure;
Texture1D ramp : register(t1);
Texture2D<float> depths : register(t2);
Texture2DArray<float4> layers : register(t3);
Texture3D<uint2> cells : register(t4);
TextureCube<float3> sky : register(t5);
Texture2DMS<int4> history;
Buffer<uint> lookUp;
StructuredBuffer<Surface> surfaces;
ByteAddressBuffer raw;
SamplerState smooth : register(s1);
SamplerComparisonState shadow : register(s7);
RWTexture2D<float3> picture : register(u8);
RWStructuredBuffer<Surface> kept : register(u9);
RWByteAddressBuffer counters : register(u10);
groupshared float tile[8 * 8][2];

static const float TURN = 3.14159265f;
static const float WEIGHTS[3] = { 1.0 / 4.0, 0.5, 2.5e-1 };
static const int2 CORNERS[] = { int2(-1, -1), { 1, -1 }, int2(2 * 2 - 4 + 1, 1 << 1) };
static uint seed = 0x9e37u;

uint hash(inout uint state) {
  state ^= state << 13;
  state = (state >> 17 | ~state & 0xff) * 5 % 7;
  return state++;
}

float luma(float3 colour) { return dot(colour, float3(0.25, 0.5, 0.25)); }
float luma(float4 colour, float gain = 1) { return luma(colour.rgb) * gain; }

void basis(in float3 normal, out float3 tangent, out float3 bitangent) {
  tangent = normalize(cross(abs(normal.z) < 0.99 ? float3(0, 0, 1) : normal.yzx, normal));
  bitangent = -cross(normal, tangent);
}

float4 blur(Texture2DArray<float4> image, SamplerState how, float3 at) {
  if (at.z < 0 || !isLit) return 0;
  float4 sum = (float4)0;
  [unroll] for (int i = 0; i < TAPS; i++) {
    sum += image.SampleLevel(how, at + offsets[i].xyz, 0) * WEIGHTS[i % 3];
  }
  return sum;
}

Fragment VSMain(float3 at : POSITION, float3 normal : NORMAL, uint id : SV_VertexID, uint instance : SV_InstanceID) {
  Fragment result = (Fragment)0;
  result.position = mul(mul(float4(at, 1.0f), pose), project);
  result.normal = mul((float3x3)transpose(pose), normal);
  result.uv = float2(id & 1, id >> 1) * 2 - 1;
  result.layer = lookUp[instance];
  result.taps[0].xy = CORNERS[id];
  result.taps[1] = ramp.SampleLevel(smooth, pose._41, 0) + pose[3];
  return result;
}

[RootSignature(ROOT)]
Targets PSMain(Fragment given, bool isFront : SV_IsFrontFace) {
  Targets targets;
  float3 tangent = given.position, bitangent; // Many shaders have a warning.
  basis(given.normal, tangent, bitangent);
  float3x3 frame = float3x3(tangent, bitangent, given.normal);
  float4 colour = layers.Sample(smooth, float3(given.uv, given.layer), int2(1, 0));
  clip(colour.a - 0.5f);
  [branch] if (isFront && luma(colour) >= 1) discard;
  else if (any(colour.xy != 0) || all(colour.zw == 1)) colour.rgb *= sky.SampleBias(smooth, reflect(frame[0], frame[2]), 1);
  else colour = lerp(colour, blur(layers, smooth, given.taps[0].xyz), frac(exposure));
  colour.x += depths.SampleCmpLevelZero(shadow, given.uv, 0.5) + depths.SampleGrad(smooth, given.uv, ddx(given.uv), ddy(given.uv));
  colour += depths.GatherRed(smooth, given.uv) + depths.Gather(smooth, given.uv, int2(0, 1)) + history.Load(size, 0);
  colour.w = smoothstep(0, 1, exp2(-SQUARE(colour.w))) + step(0.5, sin(TURN * colour.x)) * cos(sqrt(colour.y));
  targets.colour = pow(saturate(colour), 1 / 2.2) * rcp(max(exposure, 1e-4));
  targets.depth = clamp(min(floor(log2(length(colour))), rsqrt(distance(colour.xy, 0.5))), 0, 1);
  return targets;
}

[numthreads(8, 8, 1)]
void CSMain(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint lane : SV_GroupIndex) {
  uint width, height;
  depths.GetDimensions(width, height);
  const uint2 at = min(id.xy, uint2(width, height) - 1);
  tile[lane][0] = depths[at] + depths.Load(int3(at + local.xy, 0)) + f16tof32(cells[group].x);
  GroupMemoryBarrierWithGroupSync();
  Surface surface = surfaces[JOIN(lan, e)];
  float values[4] = { 0, 0, 0, 0 };
  uint left = countbits(surface.flags) + firstbithigh(raw.Load(lane * 4));
  [loop] while (left > 0) {
    switch (hash(seed) & 3) {
      case 0: values[left--] -= tile[left][1]; break;
      case 1:
      case 2: left /= 2; continue;
      default: return;
    }
    if (values[0] > 1) break;
  }
  do { surface.albedo[left] = sign(values[left]) * round(asfloat(raw.Load2(8).y)); } while (++left < 3);
  uint before;
  counters.InterlockedAdd(0, f32tof16(surface.roughness), before);
  counters.Store(4, asuint(surface.normal.x));
  kept[kept.IncrementCounter()] = surface;
  picture[at] = before ? surface.albedo : (Colour)1;
}
