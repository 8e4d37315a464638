/** Which conversions HLSL makes without a cast, and which it prefers. */
import { LIMITS } from '../../diagnostics/limits.ts'
import { HEAP_ENTRIES, heapOf, isHeapEntry } from './heaps.ts'
import { BOOL, concrete, type NumericType } from './numeric.ts'
import { isBlockObject } from './objects.ts'
import { pathToBase } from './structs.ts'
import { innermost, leafCount, numericOf, type ObjectType, sameType, type Type } from './types.ts'

/** Each kind outweighs any number of those before it, so that the costs of a call's arguments can be added. */
enum Cost {
  Exact = 0,
  /** Settles ties: between `float` and `float1`, or between the widths that a value could grow to. */
  Step = 1,
  Spread = 2 ** 10,
  Promotion = 2 ** 16,
  Demotion = 2 ** 22,
  IntegerToFloat = 2 ** 28,
  FloatToInteger = 2 ** 34,
  Truncation = 2 ** 40,
}

/** `Infinity` where there is no implicit conversion. */
export function conversionCost(from: Type, to: Type): number {
  if (from === to || from.kind === 'error' || to.kind === 'error') return Cost.Exact
  if (to.kind === 'numeric') {
    const source = numericOf(from)
    if (source === undefined || (from.kind === 'pointer' && to !== BOOL)) return Infinity
    return shapeCost(source, to) + scalarCost(source.scalar, to.scalar) + (source === from ? 0 : Cost.Step)
  }
  if (sameType(from, to)) return Cost.Exact
  if (from.kind === 'object') return objectCost(from, to)
  if (to.kind === 'enum')
    return !to.isScoped && from.kind === 'numeric' && from.scalar === from && from.isInteger
      ? Cost.Truncation
      : Infinity
  if (from.kind === 'struct') {
    const bases = pathToBase(from, to)
    if (bases !== undefined) return bases.length * Cost.Promotion
    return flatCost(from, to)
  }
  if (from.kind === 'array' && to.kind === 'array') {
    if (to.length === 0) return sameType(from.element, to.element) ? Cost.Step : Infinity
    const keepsLeaves = leafCount(from) === leafCount(to) || innermost(from).kind === 'object'
    const convertsByElement = from.length === to.length && keepsLeaves
    const cost = convertsByElement ? conversionCost(from.element, to.element) : Infinity
    if (cost !== Infinity) return cost
  }
  return from.kind === 'array' ? flatCost(from, to) : Infinity
}

export function canConvert(from: Type, to: Type): boolean {
  return conversionCost(from, to) !== Infinity
}

export function isTruncation(from: Type, to: Type): boolean {
  return from.kind === 'numeric' && to.kind === 'numeric' && to.size < from.size
}

/** DXC converts between structs and arrays that flatten to scalars and objects of the same types. */
function flatCost(from: Type, to: Type): number {
  const count = leafCount(from)
  if ((to.kind !== 'struct' && to.kind !== 'array') || count === 0 || count !== leafCount(to)) return Infinity
  if (count > LIMITS.flattenedSize) return Infinity
  const wanted = leafTypes(to, [])
  if (!leafTypes(from, []).every((leaf, i) => sameType(leaf, wanted[i]))) return Infinity
  return from.kind === to.kind ? Cost.Demotion : Cost.Demotion + Cost.Spread
}

function leafTypes(type: Type, leaves: Type[]): Type[] {
  if (leafCount(type) === 0) return leaves
  if (type.kind === 'struct') for (const field of type.fields) leafTypes(field.type, leaves)
  else if (type.kind === 'array') for (let i = 0; i < type.length; i++) leafTypes(type.element, leaves)
  else if (type.kind === 'numeric') for (let i = 0; i < type.size; i++) leaves.push(type.scalar)
  else leaves.push(type)
  return leaves
}

function objectCost(from: ObjectType, to: Type): number {
  if (isHeapEntry(from)) {
    const heap = heapOf(to)
    // DXC takes any resource from either heap.
    return heap === undefined ? Infinity : HEAP_ENTRIES[heap] === from ? Cost.Promotion : Cost.Demotion
  }
  if (isBlockObject(from.traits)) return conversionCost(from.element, to) + Cost.Step
  if (to.kind !== 'object' || !from.traits.isCombined || to.traits.isCombined || to.traits.isWritable) return Infinity
  const a = from.traits
  const b = to.traits
  const hasSameShape =
    a.dimension === b.dimension && a.isArrayed === b.isArrayed && a.isMultisampled === b.isMultisampled
  return b.family === 'texture' && hasSameShape && sameType(from.element, to.element) ? Cost.Promotion : Infinity
}

function shapeCost(from: NumericType, to: NumericType): number {
  const reshaping = from.shape === to.shape ? Cost.Exact : Cost.Step
  if (from.size === 1) return to.size === 1 ? reshaping : Cost.Spread
  if (to.size === 1) return Cost.Truncation + from.size
  if (from.shape === to.shape) {
    if (to.rows > from.rows || to.columns > from.columns) return Infinity
  } else if (from.size !== to.size) {
    const matrix = from.shape === 'matrix' ? from : to
    if (to.size > from.size || (matrix.rows !== 1 && matrix.columns !== 1)) return Infinity
  }
  return from.size === to.size ? reshaping : Cost.Truncation + from.size - to.size
}

function scalarCost(from: NumericType, to: NumericType): number {
  const natural = concrete(from)
  if (natural === to) return Cost.Exact
  const distance = Math.abs(to.rank - natural.rank) * Cost.Step
  if (from.class === 'float' && to.class !== 'float') return Cost.FloatToInteger + distance
  if (from.class !== 'float' && to.class === 'float') return Cost.IntegerToFloat + (to.name === 'float' ? 0 : distance)
  if (to.rank > from.rank) return Cost.Promotion + distance + (to.rank < natural.rank ? Cost.Spread : 0)
  return Cost.Demotion + distance
}
