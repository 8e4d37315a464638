struct Payload { float3 colour; uint depth; };
struct Vertex { float4 position : SV_Position; float2 uv : UV; };
struct Face { bool culled : SV_CullPrimitive; float tint : TINT; };
RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> pictures[] : register(u1);
groupshared Payload handed;

[shader("raygeneration")] void generate() {
  uint2 at = DispatchRaysIndex().xy;
  RayDesc ray = { 0, 0, 0, 0.1, at, 1, 1e9 };
  Payload payload = (Payload)0;
  TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, 0, 1, ray);
  while (query.Proceed()) query.CommitNonOpaqueTriangleHit();
  uint64_t wide = (uint64_t)payload.depth << 40;
  pictures[NonUniformResourceIndex(at.x)][at] = float4(payload.colour * (double)wide, query.CommittedRayT());
}

[shader("anyhit")] void touch(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  payload.colour = mul(ObjectToWorld3x4(), hit.barycentrics.xyxy);
  if (payload.depth++ > PrimitiveIndex()) IgnoreHit();
}

[shader("amplification")] [numthreads(1, 1, 1)] void amplify(uint3 group : SV_GroupID) {
  handed.depth = group.x;
  DispatchMesh(2, 1, 1, handed);
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint i : SV_GroupIndex, in payload Payload given, out vertices Vertex corners[3], out indices uint3 triangles[1],
          out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  corners[i].position.xyz = given.colour;
  corners[i].uv = i;
  triangles[0] = uint3(0, 1, 2);
  faces[0] = (Face)given.depth;
}
