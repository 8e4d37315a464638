/** How low and how high a number can be, by the operations that compute it. */
import type { Global, Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { scalarOf, type Type } from '../../ir/types.ts'

/** They hold for each component of a vector. A float with finite bounds is no NaN. */
export interface Bounds {
  readonly low: number
  readonly high: number
}

const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity }
const UNIT: Bounds = { low: 0, high: 1 }
/** Far beyond the size of any render target. */
const PIXEL_POSITION: Bounds = { low: 0, high: 2 ** 20 }

const DEEPEST_SEARCH = 6

export function boundsOfType(type: Type): Bounds {
  if (type.kind !== 'scalar' && type.kind !== 'vector') return UNBOUNDED
  const { class: kind, bits } = scalarOf(type)
  if (kind === 'float') return UNBOUNDED
  return kind === 'int' ? { low: -(2 ** (bits - 1)), high: 2 ** (bits - 1) - 1 } : { low: 0, high: 2 ** bits - 1 }
}

export function overlap(a: Bounds, b: Bounds): Bounds {
  return { low: Math.max(a.low, b.low), high: Math.min(a.high, b.high) }
}

export function fitsIn(inner: Bounds, outer: Bounds): boolean {
  return inner.low >= outer.low && inner.high <= outer.high
}

function span(...numbers: number[]): Bounds {
  return { low: Math.min(...numbers), high: Math.max(...numbers) }
}

function union(...all: Bounds[]): Bounds {
  return span(...all.flatMap(({ low, high }) => [low, high]))
}

function product(a: Bounds, b: Bounds): Bounds {
  return span(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high)
}

function allBitsOf(number: number): number {
  return 2 ** Math.ceil(Math.log2(number + 1)) - 1
}

function rounded({ low, high }: Bounds): Bounds {
  return { low: Math.floor(low), high: Math.ceil(high) }
}

/** From the bounds of the operands. The result may be outside its type, or made of NaNs, where nothing is known. */
type Rule = (...operands: Bounds[]) => Bounds

const ANY_NUMBER_RULES: Partial<Record<Op, Rule>> = {
  [Op.ConstantComposite]: union,
  [Op.Construct]: union,
  [Op.Select]: (_, whenTrue, whenFalse) => union(whenTrue, whenFalse),
  [Op.Add]: (a, b) => ({ low: a.low + b.low, high: a.high + b.high }),
  [Op.Subtract]: (a, b) => ({ low: a.low - b.high, high: a.high - b.low }),
  [Op.Multiply]: product,
  [Op.Scale]: product,
  [Op.Min]: (a, b) => ({ low: Math.min(a.low, b.low), high: Math.min(a.high, b.high) }),
  [Op.Max]: (a, b) => ({ low: Math.max(a.low, b.low), high: Math.max(a.high, b.high) }),
  [Op.Clamp]: (_, low, high) => union(low, high),
}

const FLOAT_RULES: Partial<Record<Op, Rule>> = {
  [Op.Convert]: (source) => source,
  [Op.Floor]: rounded,
  [Op.Ceil]: rounded,
  [Op.Trunc]: rounded,
  [Op.RoundEven]: rounded,
  [Op.Step]: () => UNIT,
}

const INTEGER_RULES: Partial<Record<Op, Rule>> = {
  [Op.And]: (a, b) => ({ low: 0, high: Math.min(a.low < 0 ? Infinity : a.high, b.low < 0 ? Infinity : b.high) }),
  [Op.Or]: (a, b) =>
    a.low < 0 || b.low < 0 ? UNBOUNDED : { low: Math.max(a.low, b.low), high: allBitsOf(Math.max(a.high, b.high)) },
  [Op.Divide]: (a, b) => (a.low < 0 || b.low < 1 ? UNBOUNDED : { low: 0, high: Math.floor(a.high / b.low) }),
  [Op.Remainder]: (a, b) => (a.low < 0 || b.low < 1 ? UNBOUNDED : { low: 0, high: b.high - 1 }),
  [Op.ShiftRight]: (a, b) => (a.low < 0 ? UNBOUNDED : { low: 0, high: Math.floor(a.high / 2 ** Math.max(b.low, 0)) }),
}

/** `value` is a representative, and `proven` has what the conditions around it say. */
export function boundsOf(value: Instruction, proven: ReadonlyMap<Instruction, Bounds>, depth = 0): Bounds {
  const widest = boundsOfType(value.type)
  const computed = depth < DEEPEST_SEARCH ? computeBounds(value, proven, depth + 1) : widest
  const own = cannotOverflow(computed, value.type) ? computed : widest
  return overlap(own, proven.get(value) ?? own)
}

function cannotOverflow(bounds: Bounds, type: Type): boolean {
  if (type.kind !== 'scalar' && type.kind !== 'vector') return false
  const { class: kind, bits } = scalarOf(type)
  // Halves overflow early, and a double does not hold the limits of 64-bit integers exactly.
  if (kind === 'float') return bits > 16 && fitsIn(bounds, { low: -(2 ** 64), high: 2 ** 64 })
  return fitsIn(bounds, overlap(boundsOfType(type), { low: Number.MIN_SAFE_INTEGER, high: Number.MAX_SAFE_INTEGER }))
}

function computeBounds(value: Instruction, proven: ReadonlyMap<Instruction, Bounds>, depth: number): Bounds {
  const { op, type, operands, data } = value
  if (op === Op.Constant) return span(Number(data))
  if (type.kind !== 'scalar' && type.kind !== 'vector') return UNBOUNDED
  if (op === Op.Extract || op === Op.Shuffle) {
    if (isPixelPosition(value)) return PIXEL_POSITION
    return union(...[...new Set(operands)].map((whole) => boundsOf(whole, proven, depth)))
  }
  const isFloat = scalarOf(type).class === 'float'
  // A float's bounds leave out its rounding, so they say nothing exact about an integer that is made from it.
  if (op === Op.Convert && scalarOf(operands[0].type).class !== 'float') return boundsOf(operands[0], proven, depth)
  const rule = ANY_NUMBER_RULES[op] ?? (isFloat ? FLOAT_RULES : INTEGER_RULES)[op]
  return rule === undefined ? UNBOUNDED : rule(...operands.map((operand) => boundsOf(operand, proven, depth)))
}

/** The x or the y of `SV_Position` in a pixel shader. */
function isPixelPosition({ operands: [whole], data }: Instruction): boolean {
  if (whole.op !== Op.Global || (whole.data as Global).binding?.builtin !== 'FragCoord') return false
  return [data as number | number[]].flat().every((component) => component < 2)
}
