import type { Vocabulary } from '../../text/names.ts'

/** Of the helper functions and uniforms that the compiler adds. */
export const OWN_PREFIX = 'hlsl_'

/** Those of later versions and of desktop GLSL too, since a browser hands the text on to such a compiler. */
const KEYWORDS = `active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue
  default discard do double else enum extern external false filter fixed flat float for goto half highp if in inline
  inout input int interface invariant layout long lowp mediump namespace noinline noperspective out output packed
  partition patch precise precision public readonly resource restrict return sample shared short sizeof smooth static
  struct subroutine superp switch template this true typedef uint uniform union unsigned using varying void volatile
  while writeonly yuvCscStandardEXT itu_601 itu_601_full_range itu_709 defined`

const TYPES = /^([biudhf]?vec[234]|d?mat[234](x[234])?|[iu]?(sampler|image)([123]D|Cube|Buffer|External|Video)\w*)$/

/** A function of the source may not take any of these names, whether or not the output calls the builtin. */
const FUNCTIONS = `abs acos acosh all any asin asinh atan atanh bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil
  clamp cos cosh cross dFdx dFdy degrees determinant distance dot equal exp exp2 faceforward findLSB findMSB
  floatBitsToInt floatBitsToUint floor fma fract frexp fwidth greaterThan greaterThanEqual intBitsToFloat
  interpolateAtCentroid interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan ldexp length lessThan
  lessThanEqual log log2 main matrixCompMult max min mix mod modf normalize not notEqual outerProduct pow radians reflect
  refract round roundEven sign sin sinh smoothstep sqrt step tan tanh transpose trunc uintBitsToFloat`

const FUNCTION_FAMILIES =
  /^(texture([23]D|Cube)?(Proj)?(Lod|Grad|Size|Gather)?(Offset)?(EXT)?|texelFetch(Offset)?|(un)?pack(Half|[SU]norm)(2x16|4x8))$/

const FORBIDDEN_PREFIX = /^(gl|GL|_?webgl|hlsl|HLSL)(_|$)/
const LONGEST_NAME = 200

let keywords: Set<string> | undefined
let functions: Set<string> | undefined

export const GLSL_VOCABULARY: Vocabulary = {
  isReserved: (name) => (keywords ??= new Set(KEYWORDS.split(/\s+/))).has(name) || TYPES.test(name),
  isPredeclared: (name) => (functions ??= new Set(FUNCTIONS.split(/\s+/))).has(name) || FUNCTION_FAMILIES.test(name),

  /** No name may hold two underscores in a row, even once it has a suffix. */
  repair(identifier) {
    const name = identifier.slice(0, LONGEST_NAME)
    const single = name.includes('__') || name.endsWith('_') ? name.replace(/__+/g, '_').replace(/_$/, '') : name
    return FORBIDDEN_PREFIX.test(single) ? `v${single}` : single
  },
}
