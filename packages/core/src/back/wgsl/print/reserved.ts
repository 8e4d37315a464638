import type { Vocabulary } from '../../text/names.ts'

const KEYWORDS = `alias break case const const_assert continue continuing default diagnostic discard else enable false fn
  for if let loop override requires return struct switch true var while`

const RESERVED_WORDS = `NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become
  binding_array cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment
  concept const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do
  dynamic_cast enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get
  goto groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match
  mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent
  noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment precise
  precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource
  restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template
  this thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using
  varying virtual volatile wgsl where with writeonly yield`

/** Firefox's compiler takes these for keywords. */
const TYPE_WORDS = `array atomic bitcast bool f16 f32 f64 i32 i64 u32 u64 ptr sampler sampler_comparison vec2 vec3 vec4
  mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4`

/** Those that the output can refer to. Shadowing the others does no harm, but for Firefox's two structs. */
const PREDECLARED = `function private workgroup uniform storage read write read_write
  abs acos all any arrayLength asin atan atan2 ceil clamp cos cosh countOneBits
  cross degrees determinant distance dot exp exp2 faceForward firstLeadingBit firstTrailingBit floor fma fract frexp
  inverseSqrt length log log2 max min mix normalize pow radians reflect refract reverseBits round
  saturate select sign sin sinh smoothstep sqrt step tan tanh transpose trunc storageBarrier
  RayDesc RayIntersection workgroupBarrier workgroupUniformLoad quadBroadcast quadSwapX quadSwapY quadSwapDiagonal atomicLoad atomicStore
  atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange atomicCompareExchangeWeak textureBarrier
  textureDimensions textureGather textureGatherCompare textureLoad textureNumLayers textureNumLevels textureNumSamples
  textureSample textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel
  textureStore subgroupAdd subgroupAll subgroupAnd subgroupAny subgroupBallot subgroupBroadcastFirst subgroupElect
  subgroupExclusiveAdd subgroupExclusiveMul subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupXor`

/** Vector, matrix and texture types, derivatives, packing and texel formats. */
const PREDECLARED_FAMILIES = [
  /(vec[234]|mat[234]x[234])[fhiu]?/,
  /texture_(\w+_)?([23]d|cube)(_array)?/,
  /(un)?pack[24]x\d+(float|[su]norm)/,
  /(dpd[xy]|fwidth)(Coarse|Fine)?/,
  /r[gba\d]+(u?float|[su]norm|[su]int)/,
]
const IN_A_FAMILY = new RegExp(`^(${PREDECLARED_FAMILIES.map(({ source }) => source).join('|')})$`)

let reserved: Set<string> | undefined
let predeclared: Set<string> | undefined

export const WGSL_VOCABULARY: Vocabulary = {
  isReserved: (name) => (reserved ??= new Set(`${KEYWORDS} ${RESERVED_WORDS} ${TYPE_WORDS}`.split(/\s+/))).has(name),
  isPredeclared: (name) => (predeclared ??= new Set(PREDECLARED.split(/\s+/))).has(name) || IN_A_FAMILY.test(name),
}
