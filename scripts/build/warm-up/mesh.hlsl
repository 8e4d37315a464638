#include "lighting.hlsli"
#include "lighting.hlsli"

cbuffer Material : register(b1, space1)
{
    float4 tint : packoffset(c0);
    float2 tiling : packoffset(c1.z);
};

float exposure;
Texture2D albedo : register(t2);
Texture2DArray<float> shadows : register(t3);
TextureCube<float3> sky : register(t4);
SamplerState linearSampler : register(s5);
[[vk::binding(6)]] SamplerComparisonState shadowSampler;

static const float2 TAPS[] = { float2(-1, 0), { 1, 0 }, float2(0, 1) };
static float3 ambient = 0.03;

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

struct Varyings
{
    float4 clip : SV_Position;
    float3 position : TEXCOORD1;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    nointerpolation uint layer : LAYER;
};

Varyings VSMain(Vertex input, uint instance : SV_InstanceID)
{
    Varyings output = (Varyings)0;
    output.position = mul(world, float4(input.position, 1.0f));
    output.clip = mul(float4(output.position, 1), viewProjection);
    output.normal = mul(input.normal, transpose((float3x3)world));
    output.uv.yx = input.uv * tiling + viewProjection[3].xy - world._m00_m11;
    output.layer = instance % LIGHT_COUNT;
    return output;
}

float4 fetch(Texture2D map, SamplerState state, float2 uv) { return map.Sample(state, uv); }

float4 PSMain(Varyings input, bool front : SV_IsFrontFace) : SV_Target0
{
    half4 base = fetch(albedo, linearSampler, input.uv) * tint;
    clip(base.a - 0.1);
    if (all(base.rgb == 0) && !front) discard;
    const float3 normal = normalize(front ? input.normal : -cross(ddx(input.position), ddy(input.position)));
    Colour total = ambient * sky.SampleLevel(linearSampler, reflect(eye, normal), 2);
    float lit = 0;
    [unroll] for (int i = 0; i < 3; ++i)
        lit += shadows.SampleCmpLevelZero(shadowSampler, float3(input.uv + TAPS[i], input.layer), input.clip.z).r;
    for (uint n = 0; n < LIGHT_COUNT; n++)
    {
        float strength;
        shade(lights[n], input.position, normal, total, strength);
        if (strength > 0.99) break;
        else if (any(total < 0)) continue;
    }
    total *= lerp(0.2, 1.0, smoothstep(0, 3, lit)) * exp2(exposure) * rsqrt(1 + sqrt(2.0));
    if (foggy) total = clamp(total + frac(sin(input.clip.x) * cos(input.clip.y)), 0.0.xxx, 1);
    return float4(total * base.rgb, step(0.5, luminance(base)));
}
