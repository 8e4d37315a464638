/** The intrinsics of ray tracing, and the methods of `RayQuery`. */

const PIPELINE = {
  TraceRay: 'Sends a ray into an acceleration structure, and runs the hit or miss shaders with a payload.',
  CallShader: 'Runs the callable shader with this index, and hands it a parameter.',
  ReportHit: 'Reports a hit from an intersection shader, and gives whether it was accepted.',
  IgnoreHit: 'Rejects the hit and ends the any-hit shader. The search goes on.',
  AcceptHitAndEndSearch: 'Accepts the hit, and ends both the any-hit shader and the search.',
  DispatchRaysIndex: 'Where this thread lies in the grid of the dispatch.',
  DispatchRaysDimensions: 'The width, height and depth of the dispatch.',
  WorldRayOrigin: "The ray's origin in world space.",
  WorldRayDirection: "The ray's direction in world space.",
  RayTMin: 'The distance along the ray at which the search begins.',
  RayTCurrent: 'The distance along the ray of the current hit, or of its end if there is none.',
  RayFlags: 'The `RAY_FLAG_` bits that the ray is traced with.',
  HitKind: 'Which face of a triangle was hit, or the kind that `ReportHit` was given.',
  ObjectToWorld: 'Another name for `ObjectToWorld3x4`.',
  WorldToObject: 'Another name for `WorldToObject3x4`.',
  ClusterID: 'The number of the cluster that was hit, in Shader Model 6.10. Not supported.',
  TriangleObjectPositions: 'The corners of the triangle that was hit, in Shader Model 6.10. Not supported.',
}

const QUERIES = {
  TraceRayInline: 'Sets the query up with a ray. `Proceed` does the search.',
  Proceed: 'Searches on. It gives `true` at a candidate that the shader must judge, and `false` at the end.',
  Abort: 'Ends the search, and keeps the hit that is committed.',
  CommitNonOpaqueTriangleHit: 'Accepts the candidate triangle as the closest hit so far.',
  CommitProceduralPrimitiveHit: 'Accepts the procedural candidate as the closest hit so far, at this distance.',
  CandidateType: 'Whether the candidate is a triangle or a procedural primitive, as a `CANDIDATE_` constant.',
  CommittedStatus: 'Whether nothing, a triangle or a procedural primitive was hit, as a `COMMITTED_` constant.',
  CandidateTriangleRayT: 'The distance along the ray of the candidate triangle.',
  CommittedRayT: 'The distance along the ray of the closest hit so far.',
  CandidateProceduralPrimitiveNonOpaque: 'Whether the procedural candidate is not opaque.',
}

/** Each is an intrinsic, and a method of a query for both of its hits. */
const OF_ANY_HIT = {
  InstanceIndex: "The instance's index in the top-level structure",
  InstanceID: 'The number that the application gave the instance',
  GeometryIndex: "The geometry's index in the bottom-level structure",
  PrimitiveIndex: "The primitive's index in its geometry",
  ObjectRayOrigin: "The ray's origin in object space",
  ObjectRayDirection: "The ray's direction in object space",
  ObjectToWorld3x4: 'The `float3x4` from object space to world space',
  ObjectToWorld4x3: 'The `float4x3` from object space to world space',
  WorldToObject3x4: 'The `float3x4` from world space to object space',
  WorldToObject4x3: 'The `float4x3` from world space to object space',
}

const OF_A_QUERY_HIT = {
  ...OF_ANY_HIT,
  InstanceContributionToHitGroupIndex: "The instance's offset into the table of hit groups",
  TriangleBarycentrics: "The weights of the triangle's second and third vertices",
  TriangleFrontFace: "Whether the ray meets the triangle's front",
}

export function rayDocs(): Record<string, string> {
  const docs: Record<string, string> = { ...PIPELINE, ...QUERIES }
  for (const [name, what] of Object.entries(OF_ANY_HIT)) docs[name] = `${what}, for the current hit.`
  for (const [name, what] of Object.entries(OF_A_QUERY_HIT)) {
    docs[`Candidate${name}`] = `${what}, for the candidate hit.`
    docs[`Committed${name}`] = `${what}, for the closest hit so far.`
  }
  return docs
}
