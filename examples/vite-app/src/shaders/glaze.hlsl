#include "common.hlsli"

RWTexture2D<unorm float4> target : register(u0);

static const int2 CELLS = int2(15, 7);

// Where a cell's seed has drifted to. The cells wrap around, so the texture tiles.
float2 Seed(int2 cell)
{
    uint2 wrapped = (cell + CELLS) % CELLS;
    uint hash = (wrapped.x * 73 + wrapped.y * 151 + 7) * 2654435761u;
    hash = (hash ^ hash >> 15) * 2246822519u;
    float2 phase = float2(hash >> 24, hash >> 16 & 255) / 255;
    return 0.5 + 0.38 * sin(0.4 * time + TAU * phase);
}

float4 Glaze(float2 uv)
{
    float2 place = uv * CELLS;

    float nearest = 9, second = 9, tone = 0;
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            int2 cell = int2(place) + int2(x, y);
            float2 seed = Seed(cell);
            float away = distance(place, cell + seed);
            second = min(second, max(nearest, away));
            if (away < nearest)
            {
                nearest = away;
                tone = seed.x;
            }
        }
    }

    float edge = second - nearest;
    float pulse = 0.7 + 0.3 * sin(TAU * uv.x - 1.5 * time);
    float3 color = lerp(float3(0.04, 0.12, 0.34), float3(0.08, 0.46, 0.56), tone);
    return float4(color * (0.45 + 0.55 * smoothstep(0, 0.35, edge)), pulse * exp(-14 * edge));
}

[numthreads(8, 8, 1)]
void CSMain(uint2 texel : SV_DispatchThreadID)
{
    float2 size;
    target.GetDimensions(size.x, size.y);
    target[texel] = Glaze((texel + 0.5) / size);
}

// The same texture for WebGL2, which has no compute shaders.
float4 VSMain(uint corner : SV_VertexID, out float2 uv : TEXCOORD) : SV_Position
{
    uv = float2(0.5, -0.5) * Cover(corner) + 0.5;
    return float4(Cover(corner), 0, 1);
}

float4 PSMain(float2 uv : TEXCOORD) : SV_Target
{
    return Glaze(uv);
}
