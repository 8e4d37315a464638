const HLSL_FOR_GLSL: Record<string, string> = {
  mix: "'lerp'",
  fract: "'frac'",
  mod: "'fmod', which keeps the sign of its first argument",
  inversesqrt: "'rsqrt'",
  dFdx: "'ddx'",
  dFdy: "'ddy'",
  roundEven: "'round'",
  bitCount: "'countbits'",
  bitfieldReverse: "'reversebits'",
  findLSB: "'firstbitlow'",
  findMSB: "'firstbithigh'",
  floatBitsToInt: "'asint'",
  floatBitsToUint: "'asuint'",
  intBitsToFloat: "'asfloat'",
  uintBitsToFloat: "'asfloat'",
  lessThan: "'a < b'",
  greaterThan: "'a > b'",
  matrixCompMult: "'a * b'",
  barrier: "'GroupMemoryBarrierWithGroupSync'",
  atomicAdd: "'InterlockedAdd'",
  texture: "'image.Sample(sampler, uv)'",
  texture2D: "'image.Sample(sampler, uv)'",
  textureLod: "'image.SampleLevel(sampler, uv, level)'",
  textureSize: "'image.GetDimensions(width, height)'",
  texelFetch: "'image.Load(position)'",
  imageLoad: "'image[position]'",
  imageStore: "'image[position] = value'",
  image2D: "'RWTexture2D<float4>'",
  gl_Position: "an output with the semantic 'SV_Position'",
  gl_FragCoord: "an input with the semantic 'SV_Position'",
  gl_FragColor: "an output with the semantic 'SV_Target'",
  gl_FragDepth: "an output with the semantic 'SV_Depth'",
  gl_FrontFacing: "an input with the semantic 'SV_IsFrontFace'",
  gl_VertexID: "an input with the semantic 'SV_VertexID'",
  gl_VertexIndex: "an input with the semantic 'SV_VertexID'",
  gl_InstanceID: "an input with the semantic 'SV_InstanceID'",
  gl_InstanceIndex: "an input with the semantic 'SV_InstanceID'",
  gl_GlobalInvocationID: "an input with the semantic 'SV_DispatchThreadID'",
  gl_LocalInvocationID: "an input with the semantic 'SV_GroupThreadID'",
  gl_WorkGroupID: "an input with the semantic 'SV_GroupID'",
}

const SCALAR_BY_PREFIX: Record<string, string> = { '': 'float', i: 'int', u: 'uint', b: 'bool', d: 'double' }

/** What to write instead of a name from GLSL. */
export function hlslForGlsl(name: string): string | undefined {
  const vector = /^([iubd]?)vec([2-4])$/.exec(name)
  if (vector !== null) return `'${SCALAR_BY_PREFIX[vector[1]]}${vector[2]}'`
  const matrix = /^(d?)mat([2-4])(?:x([2-4]))?$/.exec(name)
  if (matrix !== null) return `'${SCALAR_BY_PREFIX[matrix[1]]}${matrix[3] ?? matrix[2]}x${matrix[2]}'`
  return Object.hasOwn(HLSL_FOR_GLSL, name) ? HLSL_FOR_GLSL[name] : undefined
}
