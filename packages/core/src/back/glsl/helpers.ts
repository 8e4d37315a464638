/** Functions that give Direct3D's values where GLSL has no operation for them. Each is written once for each type. */
import type { Instruction } from '../../ir/module.ts'
import type { Op } from '../../ir/ops.ts'
import { BOOL, F32, scalarOf, type Type, widthOf, withScalar } from '../../ir/types.ts'
import { OWN_PREFIX } from './print/reserved.ts'
import { numericName } from './print/type-names.ts'
import type { Target } from './target.ts'

/** Gives the name to call. `write` gives the text of the overload that `variant` stands for, when it is first needed. */
export function need(target: Target, hint: string, variant: string, write: (name: string) => string): string {
  const name = target.embedder?.nameOf(hint) ?? OWN_PREFIX + hint
  const overload = `${name} ${variant}`
  if (!target.helpers.has(overload)) target.helpers.set(overload, write(name))
  return name
}

export function functionText(signature: string, ...lines: string[]): string {
  return `${signature} {\n${lines.map((line) => `  ${line}\n`).join('')}}`
}

const ORIENTATION_TYPES = { topRowFirst: BOOL, targetHeight: F32 }

/** The name of a uniform that says which way is up. Both stages share it. */
function orientation(target: Target, uniform: keyof typeof ORIENTATION_TYPES): string {
  // Engines draw with y upwards on every target.
  if (target.embedder !== undefined) return 'false'
  return (target.reflection[uniform] ??= target.declareUniform(OWN_PREFIX + uniform, ORIENTATION_TYPES[uniform]).name)
}

/** `T` is the spelling of `type`. */
type NumericHelper = (name: string, T: string, type: Type, target: Target) => string

const NUMERIC_HELPERS = {
  // GLSL's `mod` has the sign of the divisor, and its `%` is undefined for negative numbers.
  remainder: (name, T, type) =>
    functionText(`${T} ${name}(${T} a, ${T} b)`, `return a - b * ${scalarOf(type) === F32 ? 'trunc' : ''}(a / b);`),

  // GLSL's is undefined where the edges descend.
  smoothstep: (name, T) =>
    functionText(
      `${T} ${name}(${T} from, ${T} to, ${T} x)`,
      `${T} t = clamp((x - from) / (to - from), 0.0, 1.0);`,
      'return t * t * (3.0 - 2.0 * t);',
    ),

  select(name, T, type) {
    const components = 'xyzw'.slice(0, widthOf(type)).split('')
    const choices = components.map((c) => `condition.${c} ? a.${c} : b.${c}`)
    const condition = numericName(withScalar(type, BOOL))
    return functionText(`${T} ${name}(${condition} condition, ${T} a, ${T} b)`, `return ${T}(${choices.join(', ')});`)
  },

  bitCount: (name, T) =>
    functionText(
      `${T} ${name}(${T} x)`,
      'x -= (x >> 1) & 0x55555555u;',
      'x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);',
      'return (((x + (x >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;',
    ),

  reverseBits: (name, T) =>
    functionText(
      `${T} ${name}(${T} x)`,
      'x = ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);',
      'x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);',
      'x = ((x >> 4) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4);',
      'x = ((x >> 8) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8);',
      'return (x >> 16) | (x << 16);',
    ),

  highestBit: (name, T, type, target): string =>
    functionText(
      `${T} ${name}(${T} x)`,
      ...[1, 2, 4, 8, 16].map((distance) => `x |= x >> ${distance};`),
      `return ${numericHelper(target, 'bitCount', type)}(x) - 1u;`,
    ),

  lowestBit: (name, T, type, target): string =>
    functionText(`${T} ${name}(${T} x)`, `return ${numericHelper(target, 'highestBit', type)}(x & (0u - x));`),

  ddy: (name, T, _type, target) =>
    functionText(
      `${T} ${name}(${T} value)`,
      `return dFdy(value) * (${orientation(target, 'topRowFirst')} ? 1.0 : -1.0);`,
    ),

  clipPosition: (name, _T, _type, target) =>
    functionText(
      `vec4 ${name}(vec4 position)`,
      `float y = ${orientation(target, 'topRowFirst')} ? -position.y : position.y;`,
      'return vec4(position.x, y, 2.0 * position.z - position.w, position.w);',
    ),

  pixelPosition: (name, _T, _type, target) =>
    functionText(
      `vec4 ${name}(vec4 position)`,
      `if (!${orientation(target, 'topRowFirst')}) position.y = ${orientation(target, 'targetHeight')} - position.y;`,
      'return position;',
    ),

  pointCoordinate: (name, _T, _type, target) =>
    functionText(
      `vec2 ${name}(vec2 coordinate)`,
      `return ${orientation(target, 'topRowFirst')} ? vec2(coordinate.x, 1.0 - coordinate.y) : coordinate;`,
    ),

  levelCount: (name) =>
    functionText(
      `uint ${name}(uint given, uint longestSide)`,
      'return given > 0u ? given : uint(log2(float(longestSide) + 0.5)) + 1u;',
    ),
} satisfies Record<string, NumericHelper>

export type NumericHelperName = keyof typeof NUMERIC_HELPERS

export function numericHelper(target: Target, hint: NumericHelperName, type: Type): string {
  const helper: NumericHelper = NUMERIC_HELPERS[hint]
  const spelling = numericName(type)
  return need(target, hint, spelling, (name) => helper(name, spelling, type, target))
}

/** The result has the type of the last operand. */
export function callHelper(target: Target, op: Op, hint: NumericHelperName, operands: Instruction[]): Instruction {
  const { type } = operands.at(-1)!
  return target.call(op, numericHelper(target, hint, type), type, operands)
}
