#include "kernel.hlsli"

SamplerState border : register(s1);
RWTexture2D<float4> filtered : register(u2);
RWTexture2D<uint> counts : register(u3);
RWBuffer<uint> masks : register(u4);

static vector<float, 4> total;
static float strength = 1;

float falloff(float distance, bool isSoft) { return isSoft ? FALLOFF / (1 + distance) : 1; }

float twice(float value) { return value + value; }

float pick(float4 texel)
{
    switch (mode)
    {
    case 0: return texel.wzyx.yx.x;
    default: return twice(texel.y) - twice(texel.z);
    }
}

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID)
{
    float2 uv = (id + 0.5) * texelSize;
    int tap, taps = 0;
    [unroll] for (tap = -RADIUS; tap <= RADIUS; tap++, taps++)
        total += sources[0].SampleLevel(border, uv, 0, int2(tap, 0)) * falloff(abs(tap), false);
    total.xy = total.zw = total.wzyx.yx + sources[mode & 1][id].xy * sources[1][id].x - sources[1][id].y;
    if (total.a > 1) strength = 0.5;
    bool isBright = pick(total) * strength > taps;
    InterlockedMax(counts[id / 8], firstbitlow(masks[id.x]) + (isBright ? 1 : 0));
    InterlockedOr(masks[id.y], 1u << mode);
    filtered[id] = total;
}
