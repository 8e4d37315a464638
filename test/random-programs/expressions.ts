// Expressions with one right value. Every float is a whole number small enough to be exact, so that neither
// rounding nor the order of a sum can matter.
import { findPlace, type PlaceRules } from './places.ts'
import {
  leaves,
  numeric,
  SCALARS,
  times,
  type Callee,
  type Numeric,
  type Scalar,
  type Scope,
  type Type,
} from './scope.ts'

/** No stored float is larger. */
export const FLOAT_RANGE = 64

const LITERALS: Record<Scalar, string[]> = {
  bool: ['true', 'false'],
  int: ['0', '1', '-1', '2', '3', '-7', '31', '32', '100', '-1000', '2147483647', '-2147483647 - 1'],
  uint: ['0u', '1u', '2u', '3u', '8u', '31u', '33u', '255u', '65536u', '0x80000000u', '0xffffffffu'],
  float: ['0.0f', '1.0f', '-1.0f', '2.0f', '3.0f', '-5.0f', '8.0f', '17.0f', '-40.0f'],
}

// In a pattern, T is an operand of the result's type, and S is a scalar of it. B, I, U and F have the result's shape,
// with another scalar type. C is a single condition, and `typeof` is the result's type.
const EVERY_TYPE = ['(C ? T : T)', 'select(B, T, T)']
const EVERY_NUMBER = [
  ...EVERY_TYPE,
  '(T + T)',
  '(T - T)',
  '(T * T)',
  '(T * S)',
  '(S - T)',
  'min(T, T)',
  'max(T, T)',
  'mad(T, T, T)',
]
const EVERY_INTEGER = [
  ...EVERY_NUMBER,
  '(T + T)',
  '(T + B)',
  '(T & T)',
  '(T | T)',
  '(T ^ T)',
  '(~T)',
  '(T << T)',
  '(T >> T)',
  '(T / ((T & 15) + 1))',
  '(T % ((T & 15) + 1))',
]

const PATTERNS: Record<Scalar, string[]> = {
  bool: [
    ...EVERY_TYPE,
    ...['<', '<=', '>', '>=', '==', '!='].flatMap((operator) => [...'IUF'].map((x) => `(${x} ${operator} ${x})`)),
    '(!T)',
    '(!T)',
    '(!I)',
    'and(T, T)',
    'or(T, T)',
    '(T == T)',
    '(T != T)',
    '(I < U)',
    '((U & 1u) == 0u)',
  ],
  int: [
    ...EVERY_INTEGER,
    '(-T)',
    'abs(T)',
    'sign(T)',
    'sign(F)',
    'clamp(T, -9, 99)',
    '(T / (-2 - (T & 7)))',
    'asint(U)',
    '((typeof)(F * 1e8f))',
  ],
  uint: [
    ...EVERY_INTEGER,
    '(T + I)',
    'countbits(T)',
    'reversebits(T)',
    'firstbitlow(T)',
    'firstbithigh(T)',
    'asuint(I)',
    '(T / T)',
    '(T % (T & 3u))',
    '((typeof)(F * 1e8f))',
    'f32tof16((F + 64.5f) * 1001.0f)',
  ],
  float: [
    ...EVERY_NUMBER,

    '(-T)',
    'abs(T)',
    'saturate(T)',
    'step(T, T)',
    'lerp(T, T, T)',
    'pow(T, 3.0f)',
    '(T % 8.0f)',
    '(T + I % 9)',
    '(T * B)',
    'clamp(T, -9.0f, 20.0f)',
    'floor(T * 0.25f)',
    'ceil(T / 4.0f)',
    'trunc(T * 0.5f)',
    'round(T * 0.5f)',
    '(frac(T * 0.25f) * 4.0f)',
  ],
}

const WIDE_PATTERNS: Record<Scalar, string[]> = {
  bool: ['((int64_t)S * S < (uint64_t)C ? T : T)'],
  int: ['(T + (int)((int64_t)S * S >> S))', '(T ^ (int)((double)S * 0.75))', '(T - (int)((int64_t)S / ((S & 7) - 9)))'],
  uint: ['(T + (uint)(((uint64_t)S << 32 | S) % (S | 1u)))', '(T ^ (uint)((uint64_t)S * S >> 32))'],
  float: ['min(T, (float)((double)S * S % 32.0L))'],
}

const OPERAND_SCALARS: Record<string, Scalar> = { B: 'bool', I: 'int', U: 'uint', F: 'float' }

export function literal(scope: Scope, type: Type): string {
  if (type.kind === 'handle') return scope.pick(['inputs', 'others'])
  const scalars = leaves(type).map(({ scalar }) => scope.pick(LITERALS[scalar]))
  return type.kind === 'numeric' ? `${type.name}(${scalars.join(', ')})` : `{ ${scalars.join(', ')} }`
}

export function placeRules(scope: Scope, isWritten: boolean, depth: number): PlaceRules {
  return { isWritten, anyIndex: () => expression(scope, numeric('uint'), depth - 1) }
}

function inRange(text: string, { scalar }: Numeric) {
  return scalar === 'float' ? `fmod(${text}, ${FLOAT_RANGE}.0f)` : text
}

function operation(scope: Scope, type: Numeric, depth: number) {
  const pattern = scope.pick((scope.isPortable || scope.random(4) ? PATTERNS : WIDE_PATTERNS)[type.scalar])
  let previous = { letter: '', text: '' }
  const text = pattern.replace('typeof', type.name).replace(/\b[TSCBIUF]\b/g, (letter) => {
    // Equal operands are what an optimiser looks for.
    if (letter === previous.letter && scope.random(8) === 0) return previous.text
    const scalar = letter === 'C' ? 'bool' : (OPERAND_SCALARS[letter] ?? type.scalar)
    const dimensions = 'SC'.includes(letter) ? [] : type.dimensions
    previous = { letter, text: expression(scope, numeric(scalar, ...dimensions), depth - 1) }
    return previous.text
  })
  return /[-+*] [TSI]|mad|lerp|pow/.test(pattern) ? inRange(text, type) : text
}

function conversion(scope: Scope, type: Numeric, depth: number) {
  const from = scope.pick(SCALARS)
  const dimensions = scope.random(4) ? type.dimensions.map((size) => size + scope.random(5 - size)) : []
  let text = expression(scope, numeric(from, ...dimensions), depth - 1)
  if (type.scalar === 'float' && from.endsWith('int')) text = `(${text} % ${FLOAT_RANGE})`
  return `((${type.name})${text})`
}

function construction(scope: Scope, type: Numeric, depth: number) {
  const parts = []
  for (let left = leaves(type).length; left > 0;) {
    const size = 1 + scope.random(Math.min(left, 4))
    parts.push(expression(scope, size > 1 ? numeric(type.scalar, size) : numeric(type.scalar), depth - 1))
    left -= size
  }
  return `${type.name}(${parts.join(', ')})`
}

/** An operation whose operands have another shape than its result. */
function reshaping(scope: Scope, type: Numeric, depth: number) {
  const of = (...dimensions: number[]) => expression(scope, numeric(type.scalar, ...dimensions), depth - 1)
  const [rows, columns] = type.dimensions
  const inner = 2 + scope.random(3)
  if (columns !== undefined) {
    if (type.scalar === 'bool' || scope.random(2)) return `transpose(${of(columns, rows)})`
    return inRange(`mul(${of(rows, inner)}, ${of(inner, columns)})`, type)
  }
  if (scope.random(3) === 0 || (type.scalar === 'bool' && rows !== undefined)) {
    return `${of(inner)}.${times(rows ?? 1, () => 'xyzw'[scope.random(inner)]).join('')}`
  }
  if (type.scalar === 'bool') {
    return scope.random(3)
      ? `(${of()} ${scope.pick(['&&', '||'])} ${of()})`
      : `${scope.pick(['any', 'all'])}(${of(inner)})`
  }
  if (rows === undefined) return inRange(`dot(${of(inner)}, ${of(inner)})`, type)
  return inRange(
    scope.random(2) ? `mul(${of(rows, inner)}, ${of(inner)})` : `mul(${of(inner)}, ${of(inner, rows)})`,
    type,
  )
}

export function call(scope: Scope, callee: Callee | undefined, depth: number): string | undefined {
  if (callee === undefined || scope.callsLeft <= 0) return undefined
  scope.callsLeft--
  const values = callee.parameters.map(({ direction, type }) => {
    if (direction === 'in') return expression(scope, type, depth - 1)
    return findPlace(scope, placeRules(scope, true, depth), ({ name }) => name === type.name)?.text
  })
  return values.includes(undefined) ? undefined : `${callee.name}(${values.join(', ')})`
}

function sideEffect(scope: Scope, type: Type, depth: number) {
  const callee = scope.pick(scope.callees.filter(({ result }) => result?.name === type.name))
  if (callee !== undefined || scope.random(3)) return call(scope, callee, depth)
  const place = findPlace(scope, placeRules(scope, true, depth), ({ name }) => name === type.name)
  if (place === undefined) return undefined
  const assignment = () => `(${place.text} = ${expression(scope, type, depth - 1)})`
  if (type.kind !== 'numeric' || !type.scalar.endsWith('int')) return assignment()
  return scope.pick([assignment, () => `(${place.text}++)`, () => `(--${place.text})`])()
}

export function expression(scope: Scope, type: Type, depth: number): string {
  if (depth > 0 && scope.random(6) === 0) {
    const text = sideEffect(scope, type, depth)
    if (text !== undefined) return text
  }
  if (type.kind === 'numeric' && depth > 0 && scope.random(5) > 0) {
    return scope.pick([operation, operation, operation, operation, conversion, construction, reshaping])(
      scope,
      type,
      depth,
    )
  }
  if (type.kind === 'handle' && depth > 0 && scope.random(3) === 0) {
    const [first, second] = times(2, () => expression(scope, type, depth - 1))
    return `(${expression(scope, numeric('bool'), 1)} ? ${first} : ${second})`
  }
  if (depth > -2 && scope.random(6) > 0) {
    const place = findPlace(scope, placeRules(scope, false, depth), ({ name }) => name === type.name)
    if (place !== undefined) return place.text
  }
  const isAggregate = type.kind === 'struct' || type.kind === 'array'
  return isAggregate ? `((${type.name})${scope.random(4)})` : literal(scope, type)
}
