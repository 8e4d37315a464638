struct Item { bool alive; float3 position; row_major float2x3 pose; int2x2 cells; half weights[3]; };
struct Push { uint count; float2 scale; };
struct Source { ByteAddressBuffer bytes; uint start; uint2 read(uint i) { return bytes.Load2(start + i * 4); } };

cbuffer Frame : register(b0) { float4x4 view : packoffset(c1); float gain : packoffset(c0.y); };
ConstantBuffer<Item> preset : register(b1);
[[vk::push_constant]] Push push;
[[vk::constant_id(2)]] const int BIAS = 3;
StructuredBuffer<Item> before : register(t2);
ByteAddressBuffer raw : register(t3);
RWByteAddressBuffer words : register(u4);
RWStructuredBuffer<Item> after : register(u5);
AppendStructuredBuffer<uint2> queue : register(u6);
RWTexture2D<float4> picture : register(u7);
float3 loose;
groupshared uint tally[8];

Item pick(StructuredBuffer<Item> from, uint i) { if (i >= push.count) return preset; return from[i]; }

[numthreads(8, 1, 1)]
void main(uint2 id : SV_DispatchThreadID, uint3 local : SV_GroupThreadID) {
  tally[local.x] = 0;
  GroupMemoryBarrierWithGroupSync();
  Source source = { raw, 16 };
  Item item = pick(before, id.x + BIAS);
  item.position = mul(view, float4(item.position + loose, gain)).xyz;
  item.pose[id.y] = raw.Load<float3>(4) * item.weights[local.x];
  uint old;
  InterlockedAdd(tally[countbits(id.x) & 7], item.cells[1].x, old);
  words.InterlockedMax(8, f32tof16(item.position.x));
  words.Store<float2>(old * 8, push.scale);
  if (item.alive) queue.Append(source.read(firstbithigh(old)));
  after[id.x] = item;
  after[id.y].cells._12 += WaveActiveSum(1);
  picture[id] = float4(normalize(item.position), asfloat(old));
}
