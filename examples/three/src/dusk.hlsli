static const float3 SUN = normalize(float3(0.28, 0.045, -1));

float hash(float2 cell)
{
    uint2 bits = uint2(int2(cell)) * uint2(1597334673, 3812015801);
    return (((bits.x ^ bits.y) * 1597334673) >> 8) / 16777216.0;
}

float valueNoise(float2 p)
{
    float2 cell = floor(p);
    float2 t = smoothstep(0, 1, frac(p));
    float below = lerp(hash(cell), hash(cell + float2(1, 0)), t.x);
    float above = lerp(hash(cell + float2(0, 1)), hash(cell + 1), t.x);
    return lerp(below, above, t.y);
}

// The sky without its clouds and the sun's disc, which is what the water mirrors.
float3 dusk(float3 direction)
{
    float height = saturate(direction.y);
    float nearSun = saturate(dot(direction, SUN));
    float3 color = lerp(float3(0.2, 0.1, 0.26), float3(0.008, 0.025, 0.11), smoothstep(0, 0.36, height));
    color += float3(0.95, 0.2, 0.07) * exp(-height * 13) * (0.15 + 0.85 * pow(nearSun, 4));
    return color + float3(1.2, 0.55, 0.12) * pow(nearSun, 130);
}
