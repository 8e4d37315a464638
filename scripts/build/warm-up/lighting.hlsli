#pragma once
#ifndef LIGHT_COUNT
#define LIGHT_COUNT 4
#endif
#define SQUARE(x) ((x) * (x))
#define JOIN(a, b) a##b

#if defined(WARM) && (LIGHT_COUNT * 2 > 4 || !WARM)
static const float PI = 3.14159265f;
#elif 0
#error unreachable
#else
static const float PI = 22.0 / 7;
#endif
#undef WARM

typedef float3 Colour;

/* One light of the scene. */
struct Light
{
    float3 position;
    float range;
    Colour colour;
    uint flags;
};

cbuffer Frame : register(b0)
{
    float4x4 viewProjection;
    row_major float3x4 world;
    Light lights[LIGHT_COUNT];
    float3 eye;
    bool foggy;
};

float luminance(Colour c) { return dot(c, float3(0.2126, 0.7152, 0.0722)); }
float luminance(float4 c) { return luminance(c.rgb) * c.a; }

void shade(in Light light, float3 position, float3 normal, inout Colour total, out float strength, float gloss = 32)
{
    float3 toLight = light.position - position;
    strength = saturate(1 - SQUARE(length(toLight) / light.range));
    if (strength <= 0 || (light.flags & 1u) == 0) return;
    float3 halfway = normalize(normalize(toLight) + normalize(eye - position));
    total += light.colour * (max(dot(normal, toLight), 0) / PI + pow(abs(dot(normal, halfway)), gloss)) * strength;
}
