#include "lighting.hlsli"

struct Settings { uint2 size; float scale; };
ConstantBuffer<Settings> settings : register(b1);
Texture2D<float4> picture : register(t2);
StructuredBuffer<Light> sources : register(t3);
ByteAddressBuffer weights : register(t4);
RWTexture2D<float4> result : register(u5);
RWStructuredBuffer<uint> bins : register(u6);
RWByteAddressBuffer totals : register(u7);
SamplerState nearest : register(s8);

groupshared uint JOIN(local, Bins)[8 * 8];

uint pack(float2 value) { return f32tof16(value.x) | f32tof16(value.y) << 16; }

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex, uint3 group : SV_GroupID)
{
    localBins[index] = 0;
    GroupMemoryBarrierWithGroupSync();

    uint width, height;
    picture.GetDimensions(width, height);
    float4 texel = picture[id.xy] + picture.Load(int3(id.xy / 2, 1)) + picture.Gather(nearest, id.xy / float2(width, height));
    uint bin = min((uint)floor(log2(1 + luminance(texel)) * settings.scale), 63);
    InterlockedAdd(localBins[bin], 1);
    GroupMemoryBarrierWithGroupSync();

    float samples[2] = { asfloat(weights.Load(index * 4)), rcp(sources[group.x].range) };
    int steps = int(bin >> 1) ^ ~0x3;
    while (steps > 0 && samples[steps & 1] != 0) steps -= 2;
    do { steps++; } while (steps < -4);
    switch (steps)
    {
    case 0:
    case 1:
        texel.rg *= samples[0];
        break;
    default:
        texel[2] = round(f16tof32(asuint(texel.a)));
        break;
    }
    [branch] if (id.x < settings.size.x) result[id.xy] = texel;
    bins[index] += localBins[index];
    totals.Store2(8 * index, uint2(pack(texel.xy), countbits(bin)));
}
