float time = 0;
float swell = 0.17;

// The height of the sea, and its slope along x and z. Waves shorter than `finest` fade out.
float3 waves(float2 place, int count, float finest)
{
    float3 sum = 0;
    float height = swell;
    float frequency = 0.45;
    for (int i = 0; i < count; i++)
    {
        float2 heading;
        sincos(0.3 + 1.25 * sin(i * 2.4), heading.x, heading.y);
        float phase = dot(heading, place) * frequency - time * sqrt(3 * frequency) + i * i;
        float crest = height * exp(sin(phase) - 1) * saturate(2 - finest * frequency);
        sum += float3(crest - 0.47 * height, heading * crest * cos(phase) * frequency);
        place -= heading * crest * cos(phase) * 1.5;
        height *= 0.76;
        frequency *= 1.27;
    }
    return sum;
}
