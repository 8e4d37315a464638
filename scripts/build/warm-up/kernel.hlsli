#ifndef KERNEL_HLSLI
#define KERNEL_HLSLI

// These two share a binding, as a texture and a constant buffer often do.
cbuffer Kernel : register(b0) { float2 texelSize; uint mode; };
Texture2D<float4> sources[2] : register(t0);

struct Tap { int2 offset; float weight; };

static const int RADIUS = 2 * 4 / 8;
static const Tap CENTRE = { int2(0, 0), 0.5 };
static const float3 GREY = normalize(float3(1, 2, 1)) * round(exp2(1.5));
static const float2 WEIGHTS[2] = { GREY.xy * CENTRE.weight, dot(GREY, GREY.zyx).xx / RADIUS };
static const float FALLOFF = WEIGHTS[1].x * length(GREY) + (float)RADIUS;

float falloff(float distance, bool isSoft = true);

#endif
