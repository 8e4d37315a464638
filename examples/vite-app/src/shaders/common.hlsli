#pragma once

cbuffer Frame : register(b0)
{
    float4x4 viewProjection;
    float3x3 spin;
    float3 eye;
    float time;
};

static const float TAU = 6.2831853;
static const float3 WARM = float3(1.0, 0.45, 0.12);
static const float3 COOL = float3(0.10, 0.62, 0.85);

// A corner of one triangle that covers the whole target.
float2 Cover(uint corner)
{
    return float2(corner & 1, corner >> 1) * 4 - 1;
}

// From the light in the scene to the colour on the screen.
float4 Develop(float3 light)
{
    return float4(pow(1 - exp(-1.4 * light), 1 / 2.2), 1);
}
