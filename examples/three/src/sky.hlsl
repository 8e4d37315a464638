#include "dusk.hlsli"

// A uniform with an effect's semantic is filled too.
float4x4 transform : WorldViewProjection;
float time;

void VSMain(float4 vertex : POSITION, out float4 position : SV_Position, out float3 direction : TEXCOORD0)
{
    position = mul(vertex, transform);
    direction = vertex.xyz;
}

float4 PSMain(float4 position : SV_Position, float3 direction : TEXCOORD0) : SV_Target
{
    direction = normalize(direction);
    float2 overhead = direction.xz / (abs(direction.y) + 0.09) * float2(0.5, 1.1) + time * 0.02;
    float cover = 0;
    for (int octave = 1; octave <= 16; octave *= 2)
        cover += valueNoise(overhead * octave + 7.3 * octave) / (2 * octave);

    float nearSun = saturate(dot(direction, SUN));
    float3 cloud = lerp(float3(0.1, 0.06, 0.17), float3(1.3, 0.36, 0.17), pow(nearSun, 7) * exp(-direction.y * 3));
    float density = smoothstep(0.48, 0.78, cover) * smoothstep(0.02, 0.12, direction.y);
    float3 disc = float3(9, 5, 1.8) * smoothstep(0.9996, 0.9997, nearSun);
    return float4(lerp(dusk(direction) + disc, cloud, 0.85 * density), 1);
}
