/** glslang's names for operators and intrinsics. One that is not listed goes by its name in HLSL. */
import type { ArithmeticOperator, ComparisonOperator } from '../../front/2-parse/syntax.ts'

export const UNARY_NAMES = { '-': 'Negate value', '!': 'Negate conditional', '~': 'Bitwise not' }

export const BINARY_NAMES: Record<ArithmeticOperator | ComparisonOperator | '&&' | '||', string> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'component-wise multiply',
  '/': 'divide',
  '%': 'mod',
  '&': 'bitwise and',
  '|': 'inclusive-or',
  '^': 'exclusive-or',
  '<<': 'left-shift',
  '>>': 'right-shift',
  '==': 'Compare Equal',
  '!=': 'Compare Not Equal',
  '<': 'Compare Less Than',
  '<=': 'Compare Less Than or Equal',
  '>': 'Compare Greater Than',
  '>=': 'Compare Greater Than or Equal',
  '&&': 'logical-and',
  '||': 'logical-or',
}

/** As in `add second child into first child`. */
export const ASSIGNMENT_VERBS: Record<ArithmeticOperator, string> = {
  '+': 'add',
  '-': 'subtract',
  '*': 'multiply',
  '/': 'divide',
  '%': 'mod',
  '&': 'and',
  '|': 'or',
  '^': 'exclusive or',
  '<<': 'left shift',
  '>>': 'right shift',
}

/** By the shapes of the second and the first argument of `mul`, since glslang swaps them. */
export const PRODUCT_NAMES: Record<string, string | undefined> = {
  'vector vector': 'dot-product',
  'vector matrix': 'vector-times-matrix',
  'matrix vector': 'matrix-times-vector',
  'matrix matrix': 'matrix-multiply',
}

export const INTRINSIC_NAMES: Record<string, string | undefined> = {
  abs: 'Absolute value',
  acos: 'arc cosine',
  asin: 'arc sine',
  atan: 'arc tangent',
  atan2: 'arc tangent',
  ceil: 'Ceiling',
  cos: 'cosine',
  cosh: 'hyp. cosine',
  countbits: 'bitCount',
  cross: 'cross-product',
  ddx: 'dPdx',
  ddx_coarse: 'dPdxCoarse',
  ddx_fine: 'dPdxFine',
  ddy: 'dPdy',
  ddy_coarse: 'dPdyCoarse',
  ddy_fine: 'dPdyFine',
  dot: 'dot-product',
  faceforward: 'face-forward',
  firstbithigh: 'findMSB',
  firstbitlow: 'findLSB',
  floor: 'Floor',
  fmod: 'mod',
  frac: 'Fraction',
  lerp: 'mix',
  reversebits: 'bitFieldReverse',
  round: 'roundEven',
  rsqrt: 'inverse sqrt',
  sign: 'Sign',
  sin: 'sine',
  sinh: 'hyp. sine',
  tan: 'tangent',
  tanh: 'hyp. tangent',
}

export const METHOD_NAMES: Record<string, string | undefined> = {
  Gather: 'textureGather',
  RestartStrip: 'EndPrimitive',
  Sample: 'texture',
  SampleGrad: 'textureGrad',
  SampleLevel: 'textureLod',
}
