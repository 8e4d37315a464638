sampler2D scene : register(s0);
float4 tint : register(c0);

float4 main(float2 uv : TEXCOORD0) : COLOR0
{
    float3 colour = tex2D(scene, uv) * tint;
    return float4(colour, 1);
}
