Texture2D albedo;
SamplerState smooth;
StructuredBuffer<float> weights;
float gain = 2;
cbuffer Frame { float4x4 world; float3 tint; };

struct Ray { float3 origin; float3 filter; };
struct Hit { float t; float2 corners[2]; };

static float wrap(float x) { return fmod(x, 3); }

float2 wrapped(float EPSILON, float step = 1.5) { return float2(wrap(EPSILON), wrap(-EPSILON * step) * gain); }
float wrappedTwice(float x) { return wrap(x) * 2; }
float4 moved(float3 position) { return mul(world, float4(position + tint, 1)); }
float2 narrowed(float2x3 m, float3 v) { return mul(m, v); }
float3x2 widened(float2 v) { return float3x2(v, v * 2, v * 3); }

Hit trace(Ray ray, float steps[3], out float3 end, inout int count)
{
    end = ray.origin + ray.filter * steps[count];
    count += 10;
    Hit hit = { length(ray.filter), end.xy, end.yz };
    return hit;
}

static float4 look(Texture2D picture, float2 uv)
{
    if (uv.x < 0) return 0;
    return picture.Sample(smooth, uv);
}

float4 blended(float2 uv, Texture2D other) { return float4(look(albedo, uv).rg, look(other, uv).rg); }
float4 loaded(int2 texel, int level) { return albedo.Load(int3(texel, level)); }
float weight(uint index) { return weights[index]; }
void cut(float x) { clip(x); }
float slope(float x) { return ddy(x); }

static float counter = gain * 10;
float next() { return ++counter; }

float which(float x) { return 1; }
float which(float3 x) { return 3; }
float which(int x) { return -1; }
float which(float x, float y) { return 2; }

SamplerComparisonState nearer;
float4 layered(TextureCube cube, Texture3D volume, Texture2DArray layers, Texture2D<float> depth)
{
    float3 at = float3(0.75, 0.25, 1);
    return float4(cube.Sample(smooth, float3(0, -1, 0)).r, volume.Sample(smooth, at).b, layers.Sample(smooth, at).b,
        depth.SampleCmpLevelZero(nearer, at.xy, 0.25) + 2 * depth.SampleCmpLevelZero(nearer, at.xy, 0.75));
}

void grid(float x, out float cells[2][2]) { float made[2][2] = { x, x * 2, x * 3, x * 4 }; cells = made; }
