#ifndef FRAME_HLSLI
#define FRAME_HLSLI

#define MAX_LIGHTS 8

struct Light {
    float3 position;
    float range;
    float3 color;
    float intensity;
};

cbuffer Frame : register(b0) {
    float4x4 viewProjection;
    float3 eye;
    float time;
    Light lights[MAX_LIGHTS];
    uint lightCount;
    float exposure;
};

struct Varyings {
    float4 clip : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

#endif
