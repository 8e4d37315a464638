cbuffer Camera : register(b0)
{
    float4x4 viewProjection;
    float3 eye;
    float fogDensity;
};

struct Varyings
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float fog : FOG;
};

Varyings main(float3 position : POSITION, float2 uv : TEXCOORD0)
{
    Varyings result;
    result.position = mul(viewProjection, float4(position, 1));
    result.uv = uv;
    result.fog = exp(-fogDensity * distance(eye, position));
    return result;
}
