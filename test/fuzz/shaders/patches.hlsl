struct Point { float3 at : POSITION; float2 uv[2] : TEXCOORD; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float3 centre : CENTRE; };
struct Drawn { float4 position : SV_Position; uint slice : SV_RenderTargetArrayIndex; float2 cull : SV_CullDistance; };

Factors measure(InputPatch<Point, 3> given, const OutputPatch<Point, 3> made, uint id : SV_PrimitiveID) {
  Factors factors = { 1, 2, id, length(given[0].at), made[1].at };
  return factors;
}

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("measure")]
Point hull(InputPatch<Point, 3> given, uint i : SV_OutputControlPointID) { return given[i]; }

[shader("domain")] [domain("tri")]
float4 domain(Factors factors, float3 weights : SV_DomainLocation, const OutputPatch<Point, 3> patch) : SV_Position {
  return float4(patch[0].at * weights.x + factors.centre, factors.inside);
}

void put(inout TriangleStream<Drawn> stream, Point from) {
  Drawn drawn = { from.at, 1, 2, from.uv[1] };
  stream.Append(drawn);
}

[shader("geometry")] [maxvertexcount(6)] [instance(2)]
void geometry(triangle Point corners[3], inout TriangleStream<Drawn> stream, uint copy : SV_GSInstanceID) {
  for (uint i = copy; i < 3; i++) put(stream, corners[i]);
  stream.RestartStrip();
}
