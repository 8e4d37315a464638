/** Intrinsics of numbers, of pixels, and of the driver. */

const MATH = {
  abs: 'The absolute value of each component.',
  sign: '-1, 0 or 1 for each component, as an integer.',
  min: 'The smaller of two values, for each component.',
  max: 'The larger of two values, for each component.',
  clamp: '`clamp(x, low, high)` limits `x` to that range.',
  saturate: 'Limits each component to the range from 0 to 1.',
  mad: '`mad(a, b, c)` is `a * b + c`, which the GPU may fuse.',
  fma: '`fma(a, b, c)` is `a * b + c` as a fused operation.',
  floor: 'Rounds down to a whole number.',
  ceil: 'Rounds up to a whole number.',
  trunc: 'Rounds towards zero to a whole number.',
  round: 'Rounds to the nearest whole number, and a half to the even one.',
  frac: '`x - floor(x)`, which is never negative: `frac(-0.25)` is 0.75.',
  modf: '`modf(x, whole)` gives the fraction of `x` and writes its whole part. Both have the sign of `x`.',
  fmod: '`fmod(x, y)` is the remainder of `x / y`. It has the sign of `x`, unlike `mod` in GLSL.',
  sqrt: 'The square root.',
  rsqrt: 'One over the square root.',
  rcp: 'One over the value.',
  step: '`step(edge, x)` is 1 where `x >= edge`, and 0 elsewhere.',
  lerp: '`lerp(a, b, t)` is `a + t * (b - a)`. `t` is not limited to the range from 0 to 1.',
  smoothstep: '`smoothstep(low, high, x)` eases from 0 to 1 along a cubic curve as `x` goes from `low` to `high`.',
  radians: 'Converts degrees to radians.',
  degrees: 'Converts radians to degrees.',
  sin: 'The sine of an angle in radians.',
  cos: 'The cosine of an angle in radians.',
  tan: 'The tangent of an angle in radians.',
  sincos: '`sincos(angle, s, c)` writes the sine to `s` and the cosine to `c`.',
  asin: 'The angle that has this sine, from -π/2 to π/2.',
  acos: 'The angle that has this cosine, from 0 to π.',
  atan: 'The angle that has this tangent, from -π/2 to π/2.',
  atan2: '`atan2(y, x)` is the angle of the point `(x, y)`, from -π to π.',
  sinh: 'The hyperbolic sine.',
  cosh: 'The hyperbolic cosine.',
  tanh: 'The hyperbolic tangent.',
  exp: '*e* to the power of the value.',
  exp2: '2 to the power of the value.',
  log: 'The natural logarithm.',
  log2: 'The logarithm to base 2.',
  log10: 'The logarithm to base 10.',
  pow: '`pow(x, y)` is `x` to the power of `y`. `x` may be negative only if `y` is a whole constant within ±32.',
  ldexp: '`ldexp(x, exponent)` is `x * exp2(exponent)`.',
  frexp: '`frexp(x, exponent)` gives the mantissa of `x` and writes its power of two.',
  isnan: 'Whether each component is a NaN.',
  isinf: 'Whether each component is infinite, of either sign.',
  isfinite: 'Whether each component is neither infinite nor a NaN.',
  isnormal: 'Whether each component is finite, and neither zero nor subnormal.',
}

const VECTORS = {
  dot: 'The dot product: the sum of the products of the components.',
  cross: 'The cross product of two vectors of three components, which is perpendicular to both.',
  length: 'The length of a vector.',
  distance: 'The distance between two points.',
  normalize: 'The vector of length 1 in the same direction. A vector of length 0 has none.',
  faceforward: '`faceforward(n, incident, reference)` is `n` if `dot(incident, reference) < 0`, and `-n` otherwise.',
  reflect: '`reflect(incident, normal)` is the direction after a bounce. The normal must have length 1.',
  refract: '`refract(incident, normal, ratio)` is the direction beyond a surface, or zero where it reflects totally.',
  dst: '`dst(a, b)` is `(1, a.y * b.y, a.z, b.w)`, for the attenuation of a light.',
  lit: '`lit(nDotL, nDotH, power)` gives the Blinn-Phong terms `(1, diffuse, specular, 1)`.',
  mul: 'The matrix product. A vector is a row on the left, and a column on the right.',
  transpose: 'The matrix with its rows and columns exchanged.',
  determinant: 'The determinant of a square matrix.',
  any: 'Whether any component is not zero.',
  all: 'Whether no component is zero.',
  and: 'The logical and of each pair of components. Both arguments are evaluated.',
  or: 'The logical or of each pair of components. Both arguments are evaluated.',
  select: '`select(condition, a, b)` takes `a` where the condition holds, and `b` elsewhere. All three are evaluated.',
}

const BITS = {
  countbits: 'The number of bits that are set.',
  firstbitlow: 'The position of the lowest set bit, or `0xffffffff` if there is none.',
  firstbithigh: 'The position of the highest set bit, or clear bit if negative, or `0xffffffff` if there is none.',
  reversebits: 'The bits in the opposite order.',
  asfloat: 'Reads the same bits as a `float`.',
  asint: 'Reads the same bits as an `int`.',
  asuint: 'Reads the same bits as a `uint`. `asuint(d, low, high)` writes the two words of a `double`.',
  asdouble: '`asdouble(low, high)` reads two words as a `double`.',
  asfloat16: 'Reads the same 16 bits as a `float16_t`.',
  asint16: 'Reads the same 16 bits as an `int16_t`.',
  asuint16: 'Reads the same 16 bits as a `uint16_t`.',
  f16tof32: 'Converts the half in the low 16 bits of a `uint` to a `float`.',
  f32tof16: 'Converts a `float` to a half in the low 16 bits of a `uint`, rounding towards zero.',
  D3DCOLORtoUBYTE4: 'Scales a colour from 0 to 1 to integers from 0 to 255, and exchanges red and blue.',
  unpack_s8s16: 'The four signed bytes of a word as an `int16_t4`, lowest first.',
  unpack_u8u16: 'The four unsigned bytes of a word as a `uint16_t4`, lowest first.',
  unpack_s8s32: 'The four signed bytes of a word as an `int4`, lowest first.',
  unpack_u8u32: 'The four unsigned bytes of a word as a `uint4`, lowest first.',
  pack_s8: 'Packs the low bytes of four signed integers into a word, lowest first.',
  pack_u8: 'Packs the low bytes of four unsigned integers into a word, lowest first.',
  pack_clamp_s8: 'Limits four integers to the range from -128 to 127, and packs them into a word.',
  pack_clamp_u8: 'Limits four integers to the range from 0 to 255, and packs them into a word.',
  dot4add_u8packed: 'The dot product of two words of four unsigned bytes, plus the third argument.',
  dot4add_i8packed: 'The dot product of two words of four signed bytes, plus the third argument.',
  dot2add: 'The dot product of two `half2`s, plus a `float`.',
  msad4:
    'Adds up how far four reference bytes are from a source, at four alignments. A reference byte of 0 is skipped.',
  AddUint64: 'Adds 64-bit numbers that are held as pairs of `uint`s, low word first.',
}

const PIXELS = {
  ddx: 'How much the value changes from one pixel to the next, across the screen.',
  ddy: 'How much the value changes from one pixel to the next, down the screen.',
  ddx_coarse: 'How much the value changes across the screen, with one result for a quad of 2×2 pixels.',
  ddy_coarse: 'How much the value changes down the screen, with one result for a quad of 2×2 pixels.',
  ddx_fine: "How much the value changes across the screen, in this pixel's own row.",
  ddy_fine: "How much the value changes down the screen, in this pixel's own column.",
  fwidth: '`abs(ddx(x)) + abs(ddy(x))`: about how much the value changes over one pixel.',
  clip: 'Discards the pixel if any component is below zero.',
  EvaluateAttributeCentroid: "Interpolates an input at the centre of the pixel's covered samples.",
  EvaluateAttributeAtCentroid: 'Another name for `EvaluateAttributeCentroid`.',
  EvaluateAttributeAtSample: 'Interpolates an input at the sample with this index.',
  EvaluateAttributeSnapped: "Interpolates an input at an offset from the pixel's centre, in sixteenths from -8 to 7.",
  GetAttributeAtVertex: "The value of a `nointerpolation` input at one of the triangle's three vertices.",
  IsHelperLane: 'Whether this lane runs only so that its neighbours have derivatives.',
}

const DRIVER = {
  NonUniformResourceIndex: 'Marks an index into an array of resources as one that may differ between lanes.',
  printf: "Prints values with a format string, where Vulkan's validation layer or a debugger listens.",
  DebugBreak: 'A hint to a debugger to stop here. It compiles to nothing.',
  source_mark: 'A marker for a debugger. It compiles to nothing.',
  'vk::ReadClock': 'Reads the 64-bit clock of `vk::DeviceScope` or `vk::SubgroupScope`.',
  'vk::ext_execution_mode': 'Gives the entry point a SPIR-V execution mode by its number, with literal operands.',
  'vk::ext_execution_mode_id': 'Gives the entry point a SPIR-V execution mode by its number, with operands by id.',
  GetRenderTargetSampleCount: 'The number of samples of the render target. Not supported: pass it as a uniform.',
  GetRenderTargetSamplePosition: 'Where a sample of the render target lies. Not supported: pass it as a uniform.',
  GetRemainingRecursionLevels: 'How much deeper a node of a work graph may recurse. Not supported.',
  abort: 'Ends the draw or dispatch. Not supported.',
  errorf: 'Reports an error with a format string. Not supported: use `printf`.',
  noise: "Perlin noise, in Direct3D 9's texture shaders. Not supported.",
}

function tessellationDocs(): Record<string, string> {
  const advice = 'Not supported: compute them in the shader.'
  const docs: Record<string, string> = {
    ProcessIsolineTessFactors: `Rounds the tessellation factors of an isoline. ${advice}`,
  }
  const patches = { Tri: 'a triangle', Quad: 'a quad', '2DQuad': 'a quad, on each axis' }
  const reductions = { Avg: 'mean', Max: 'largest', Min: 'smallest' }
  for (const [domain, patch] of Object.entries(patches)) {
    for (const [suffix, reduction] of Object.entries(reductions)) {
      docs[`Process${domain}TessFactors${suffix}`] =
        `The tessellation factors of ${patch}, from the ${reduction} of its edges' factors. ${advice}`
    }
  }
  return docs
}

export function functionDocs(): Record<string, string> {
  return { ...MATH, ...VECTORS, ...BITS, ...PIXELS, ...DRIVER, ...tessellationDocs() }
}
