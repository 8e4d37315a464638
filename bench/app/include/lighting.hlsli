#ifndef LIGHTING_HLSLI
#define LIGHTING_HLSLI
#include "frame.hlsli"
#include "math.hlsli"

struct Surface {
    float3 position;
    float3 normal;
    float3 albedo;
    float roughness;
};

float highlight(float3 normal, float3 halfway, float roughness) {
    float width = SQUARE(SQUARE(roughness));
    float facing = saturate(dot(normal, halfway));
    return width / (PI * SQUARE(SQUARE(facing) * (width - 1) + 1));
}

float falloff(Light light, float reach) {
    return light.intensity * SQUARE(saturate(1 - reach / light.range)) / (1 + SQUARE(reach));
}

float3 shade(Surface surface) {
    float3 toEye = normalize(eye - surface.position);
    float3 total = 0;
    for (uint i = 0; i < min(lightCount, MAX_LIGHTS); i++) {
        float3 offset = lights[i].position - surface.position;
        float3 toLight = normalize(offset);
        float facing = dot(surface.normal, toLight);
        if (facing <= 0) continue;
        float gloss = highlight(surface.normal, normalize(toLight + toEye), surface.roughness);
        total += (surface.albedo / PI + gloss) * lights[i].color * facing * falloff(lights[i], length(offset));
    }
    return total;
}

#endif
