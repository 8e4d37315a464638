#include "common.hlsli"

// Behind everything else.
float4 VSMain(uint corner : SV_VertexID, out float2 place : PLACE) : SV_Position
{
    place = Cover(corner);
    return float4(place, 1, 1);
}

float Glow(float2 offset)
{
    return exp(-dot(offset, offset));
}

float4 PSMain(float2 place : PLACE) : SV_Target
{
    float3 light = float3(0.0012, 0.0016, 0.004);
    light += 0.030 * COOL * Glow(1.6 * (place - float2(0.25, 0.2)));
    light += 0.014 * WARM * Glow(2.2 * (place + float2(0.3, 0.4)));
    return Develop(light);
}
