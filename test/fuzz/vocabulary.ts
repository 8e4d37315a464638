// What the mutator writes into a shader.
const words = (text: string) => text.trim().split(/\s+/)

export const SCALARS = words('bool int uint float half double int64_t uint64_t min16float min16int uint16_t')
export const TYPES = [
  ...SCALARS,
  ...words(`float1 float2 float3 float4 int2 int4 uint2 uint3 uint4 bool4 half3 double2 double4 void string
    float1x1 float1x3 float3x1 float2x2 float3x3 float4x4 int2x3 bool2x2 half4x4 double3x3`),
]
export const NUMBERS = words(`0 1 2 3 4 -1 31 32 255 65536 2147483647 0x80000000 4294967296 1u 1l
  0.0 -0.0 0.5 1e38 1e39 1.#INF 1.5h true false`)
export const OPERATORS = words('+ - * / % & | ^ << >> && || == != < > <= >= = += *= /= %= <<= ,')
export const SWIZZLES = words('x y xy yx xx zw xyz zyx xyzw wwww rgb _11 _m00_m11')
export const QUALIFIERS = words(`static const in out inout uniform groupshared precise row_major nointerpolation
  sample centroid noperspective globallycoherent unorm`)
export const JUMPS = words('break continue return discard')
export const UNARY = words(`abs sign floor round frac sqrt rsqrt rcp saturate exp exp2 log log10 sin acos cosh degrees
  any all length normalize transpose determinant asuint asint asfloat countbits firstbitlow firstbithigh reversebits
  f16tof32 f32tof16 isnan isinf ddx ddy_fine fwidth NonUniformResourceIndex EvaluateAttributeCentroid
  WaveActiveMax WaveActiveAllEqual WavePrefixSum WaveReadLaneFirst QuadReadAcrossX`)
export const BINARY = words(`min max pow dot mul step fmod cross distance reflect atan2 ldexp and dst modf frexp
  WaveReadLaneAt`)
export const RESOURCES = words(`Texture1D Texture1DArray Texture2D Texture3D TextureCube TextureCubeArray Texture2DArray
  Texture2DMS RWTexture1D RWTexture2D RWTexture2DArray RWTexture3D Buffer RWBuffer StructuredBuffer RWStructuredBuffer
  AppendStructuredBuffer ConsumeStructuredBuffer ConstantBuffer TextureBuffer`)
const METHODS =
  words(`Sample SampleLevel SampleBias SampleGrad SampleCmp SampleCmpLevelZero Gather GatherAlpha GatherCmp
  Load CalculateLevelOfDetail`)
const SEMANTICS = words(`SV_Position SV_Target SV_Target7 SV_Depth SV_VertexID SV_InstanceID SV_PrimitiveID
  SV_ClipDistance1 SV_Coverage SV_SampleIndex SV_IsFrontFace SV_GroupID SV_GroupIndex SV_DispatchThreadID SV_ViewID
  SV_TessFactor TEXCOORD0 COLOR`)

/** A word can often stand for another of its family. */
export const FAMILIES = [
  TYPES,
  NUMBERS,
  OPERATORS,
  SWIZZLES,
  QUALIFIERS,
  JUMPS,
  UNARY,
  BINARY,
  RESOURCES,
  METHODS,
  SEMANTICS,
]

export const FRAGMENTS = '( ) [ ] { } ; [2] [] [0] .x ++ - ! ~ ? : < > # ## \\ " /* \n#if\n \n#endif\n \0 \u00a0'.split(
  ' ',
)

// In a pattern, $ is the text that was there, T a type, N a number, @ an operator, W a swizzle, Q a qualifier, J a jump,
// and F and G are intrinsics of one and two arguments.
export const VALUE_PATTERNS = [
  ...words('F($) F($) G($,$) G($,N) G(N,$) ((T)$) (-$) (~$) (!$) ($++) $.W $[N] $[$] sizeof($)'),
  '($ @ $)',
  '($ @ N)',
  '(N @ $)',
  '($ ? $ : N)',
  '(N ? $ : $)',
  '($ + F((T)N))',
  '($ * G((T)N, N))',
  'clamp($, N, N)',
  'smoothstep(N, N, $)',
  'lerp($, N, $)',
  'select($, N, $)',
]

export const STATEMENT_PATTERNS = [
  'if (N) { $ }',
  'if (N) { $ } else { J; }',
  'do { $ J; } while (N);',
  'while (N) { $ }',
  'for (;;) { $ J; }',
  '[unroll] for (T k = N; k < N; k++) { $ }',
  'switch (N) { case N: $ default: $ J; }',
  '{ $ GroupMemoryBarrierWithGroupSync(); }',
  '{ clip(N); $ }',
]

export const TARGET_PATTERNS = [
  '$ @ $;',
  '$.W @ N;',
  '$[N] = N;',
  '$++;',
  'if (any($)) J;',
  'while (any($)) $ = F($);',
  'switch ((int)$) { case N: $ = F($); case N: J; }',
  'Q T k = (T)$; $ = k;',
  'T k[2] = { (T)$, (T)N }; $ = k[(int)$];',
  'sincos($, $, $);',
  'InterlockedAdd($, N, $);',
]
