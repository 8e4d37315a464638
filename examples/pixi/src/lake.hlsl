Texture2D scene : register(t0);
SamplerState smooth : register(s0);

cbuffer Lake : register(b0)
{
    float time = 0;
    float3 deepWater;
    float shore;
};

float ripples(float2 onWater)
{
    float height = 0;
    for (int octave = 1; octave <= 4; octave++)
    {
        float bend = 1.5 * sin(onWater.x * (1.3 + octave) + 2.4 * octave + 0.4 * time);
        height += sin(onWater.y * 17 * octave + bend + time * (0.7 + 0.3 * octave)) / octave;
    }
    return height;
}

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    float nearness = (uv.y - shore) / (1 - shore);
    if (nearness <= 0)
        return scene.SampleLevel(smooth, uv, 0);

    float2 onWater = float2(uv.x - 0.5, 0.5) * 2.4 / (nearness + 0.22);
    float2 mirrored = float2(uv.x, 2 * shore - uv.y) + ripples(onWater) * nearness * float2(0.012, 0.03);
    float3 reflection = scene.SampleLevel(smooth, mirrored, 0).rgb;
    float murk = (0.18 + 0.6 * nearness) * (1 - pow(reflection.g, 4));
    return float4(lerp(reflection * float3(1, 0.9, 0.8), deepWater, murk), 1);
}
