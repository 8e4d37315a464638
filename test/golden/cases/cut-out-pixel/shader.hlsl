Texture2D albedo : register(t0);
SamplerState smooth : register(s0);
float threshold;

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    float4 texel = albedo.Sample(smooth, uv);
    clip(texel.a - threshold);
    return float4(saturate(texel.rgb), 1);
}
