#include "dusk.hlsli"
#include "waves.hlsli"

// three fills these.
float4x4 modelMatrix, viewMatrix, projectionMatrix;
float3 cameraPosition;

float3 tint = float3(0, 0.2, 0.25);
float2 lanterns[28];

struct Surface
{
    float4 position : SV_Position;
    float3 world : TEXCOORD0;
};

Surface VSMain(float4 position : POSITION)
{
    Surface surface;
    surface.world = mul(modelMatrix, position).xyz;
    surface.world.y += waves(surface.world.xz, 6, length(surface.world.xz) / 40).x;
    surface.position = mul(projectionMatrix, mul(viewMatrix, float4(surface.world, 1)));
    return surface;
}

float3 lanternLight(float3 world, float3 mirrored)
{
    float light = 0;
    for (int i = 0; i < 28; i++)
    {
        float3 toLantern = float3(lanterns[i].x, 0.35, lanterns[i].y) - world;
        float squared = dot(toLantern, toLantern);
        float3 miss = toLantern - mirrored * max(dot(toLantern, mirrored), 0);
        light += 0.9 * exp(-dot(miss, miss) * 16) + 0.035 / (0.1 + squared * squared);
    }
    return light * float3(1, 0.36, 0.06);
}

float4 PSMain(Surface surface) : SV_Target
{
    float3 sea = waves(surface.world.xz, 18, length(fwidth(surface.world.xz)));
    float3 normal = normalize(float3(-sea.y, 1, -sea.z));
    float3 view = normalize(surface.world - cameraPosition);
    float3 mirrored = reflect(view, normal);
    mirrored.y = abs(mirrored.y);

    float fresnel = 0.03 + 0.97 * pow(1 - saturate(dot(-view, normal)), 4);
    float3 depths = tint * (0.12 + 0.9 * saturate(sea.x + 0.08));
    float3 glitter = float3(9, 4, 1.1) * pow(saturate(dot(mirrored, SUN)), 900);
    float3 color = lerp(depths, dusk(mirrored) + glitter, fresnel) + lanternLight(surface.world, mirrored);

    float haze = smoothstep(15, 130, distance(surface.world, cameraPosition));
    return float4(lerp(color, 0.3 * dusk(view), 0.85 * haze), 1);
}
