#include "waves.hlsli"

float4x4 viewMatrix, projectionMatrix;

struct Vertex
{
    float4 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float3 paper : COLOR;
    float4x4 placement : INSTANCEMATRIX;
};

struct Lantern
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float facing : TEXCOORD1;
    float3 paper : COLOR;
};

Lantern VSMain(Vertex vertex)
{
    float2 place = vertex.placement._m03_m23;
    float3 sea = waves(place, 6, 0);
    float4 world = mul(vertex.placement, vertex.position);
    world.y += sea.x + dot(sea.yz, world.xz - place);

    Lantern lantern;
    lantern.position = mul(projectionMatrix, mul(viewMatrix, world));
    lantern.uv = vertex.uv;
    lantern.facing = mul((float3x3)viewMatrix, vertex.normal).z;
    lantern.paper = vertex.paper * (1 + 0.1 * sin(time * 7 + place.x * 40));
    return lantern;
}

float4 PSMain(Lantern lantern) : SV_Target
{
    float flame = pow(saturate(lantern.facing), 3) * exp(-14 * pow(abs(lantern.uv.y - 0.42), 2));
    float ribs = 0.72 + 0.28 * smoothstep(0, 0.5, abs(sin(lantern.uv.x * 44)));
    float paper = smoothstep(0.36, 0.34, abs(lantern.uv.y - 0.53));
    float3 glow = (lantern.paper * (0.5 + 2.5 * flame) + float3(2, 1.2, 0.3) * flame * flame) * ribs;
    return float4(lerp(float3(0.03, 0.01, 0.005), glow, paper), 1);
}
