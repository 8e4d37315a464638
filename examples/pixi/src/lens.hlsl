Texture2D scene : register(t0);
SamplerState smooth : register(s0);

float2 sun;
float rays = 0.5;
float vignette = 0.55;

static const int STEPS = 12;

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    float jitter = frac(sin(dot(uv, float2(731.7, 1291.3))) * 4375.85);
    float3 light = 0;
    for (int i = 0; i < STEPS; i++)
    {
        float3 along = scene.Sample(smooth, lerp(uv, sun, (i + jitter) / STEPS)).rgb;
        light += along * along * along / STEPS;
    }
    float3 colour = scene.Sample(smooth, uv).rgb;
    colour += rays * light * (1 - colour) * exp(-3 * distance(uv, sun));
    return float4(colour * (1 - vignette * dot(uv - 0.5, uv - 0.5) * 2), 1);
}
