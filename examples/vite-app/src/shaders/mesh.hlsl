#include "common.hlsli"

// Colour in rgb, and how much it glows in a.
Texture2D glaze : register(t0);
SamplerState repeating : register(s0);

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

struct Pixel
{
    float4 position : SV_Position;
    float3 toEye : VIEW;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

struct Light
{
    float3 direction;
    float3 color;
};

static const Light LIGHTS[] = {
    { float3(-0.5, 0.7, 0.5), float3(1.5, 1.4, 1.3) },
    { float3(0.8, 0.3, -0.5), 1.6 * COOL },
    { float3(-0.3, -0.9, -0.1), 0.6 * WARM },
};

Pixel VSMain(Vertex vertex)
{
    float3 world = mul(spin, vertex.position);

    Pixel pixel;
    pixel.position = mul(viewProjection, float4(world, 1));
    pixel.toEye = eye - world;
    pixel.normal = mul(spin, vertex.normal);
    pixel.uv = vertex.uv;
    return pixel;
}

float3 Shade(Light light, float3 albedo, float3 normal, float3 view)
{
    float3 toLight = normalize(light.direction);
    float gloss = saturate(dot(normal, normalize(toLight + view)));
    float specular = 1.6 * pow(gloss, 220) + 0.07 * pow(gloss, 18);
    return light.color * saturate(dot(normal, toLight)) * (albedo + specular);
}

float4 PSMain(Pixel pixel) : SV_Target
{
    float4 surface = glaze.Sample(repeating, pixel.uv);
    float3 albedo = surface.rgb * surface.rgb;
    float3 normal = normalize(pixel.normal);
    float3 view = normalize(pixel.toEye);

    float rim = pow(1 - saturate(dot(normal, view)), 4);
    float3 color = 0.06 * albedo + 0.35 * rim * COOL + 3 * surface.a * surface.a * WARM;
    for (int i = 0; i < 3; i++)
        color += Shade(LIGHTS[i], albedo, normal, view);
    return Develop(color);
}
