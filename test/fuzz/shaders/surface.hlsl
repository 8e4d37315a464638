struct Material { Texture2D albedo; SamplerState how; };
struct Varyings {
  float4 position : SV_Position;
  centroid float2 uv : TEXCOORD0;
  float3x3 frame : FRAME;
  nointerpolation uint layer : LAYER;
};
struct Targets { float4 colour : SV_Target0; uint2 ids : SV_Target1; float depth : SV_Depth; };

Material material;
Texture2DArray<float3> layers : register(t4);
TextureCube sky : register(t5);
Texture2D<float> shadow : register(t6);
Texture2DMS<float4> history : register(t7);
SamplerComparisonState compare : register(s8);
cbuffer Camera : register(b9) { row_major float4x4 project; float3 eye; float4 bones[6]; }

float4 fetch(Material from, float2 uv) { return from.albedo.Sample(from.how, uv, int2(1, -1)); }

Varyings VSMain(float3 at : POSITION, uint vertex : SV_VertexID, out float clip_ : SV_ClipDistance0) {
  Varyings result = (Varyings)0;
  result.position = mul(float4(at, 1) + bones[vertex % 6], project);
  result.frame = (float3x3)project;
  result.uv = material.albedo.SampleLevel(material.how, at.xy, 0).rg;
  clip_ = dot(at, eye);
  return result;
}

Targets PSMain(Varyings given, bool front : SV_IsFrontFace) {
  float4 colour = fetch(material, given.uv);
  clip(colour.a - 0.5);
  uint width, height, levels;
  shadow.GetDimensions(0, width, height, levels);
  [branch] if (!front) discard;
  else colour.rgb *= layers.SampleGrad(material.how, float3(given.uv, given.layer), ddx(given.uv), ddy(given.uv));
  colour += sky.SampleBias(material.how, reflect(eye, given.frame[2]), 1) * shadow.SampleCmp(compare, given.uv, 0.5);
  colour += history.Load(int2(given.position.xy), 1) + material.albedo.GatherGreen(material.how, given.uv);
  Targets targets = { pow(saturate(colour), 2.2), width, height, smoothstep(0, 1, frac(colour.x)) };
  return targets;
}
