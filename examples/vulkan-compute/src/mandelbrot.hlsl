cbuffer View : register(b0)
{
    uint2 size;
    float2 corner;
    float2 pixelSize;
};

struct Quality
{
    uint maxSteps;
};

[[vk::push_constant]] Quality quality;

// How many steps each pixel took to escape.
RWStructuredBuffer<uint> steps : register(u0, space1);

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID)
{
    if (any(pixel >= size))
        return;

    float2 c = corner + pixel * pixelSize;
    float2 z = 0;
    uint count = 0;
    for (; count < quality.maxSteps && dot(z, z) <= 4; count++)
        z = float2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;

    steps[pixel.y * size.x + pixel.x] = count;
}
