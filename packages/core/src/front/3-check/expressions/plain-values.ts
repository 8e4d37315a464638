/** The values of constant expressions as JSON, for the reflection. */
import type { PlainValue } from '../../../api/effects.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import { holdsObjects, numericOf, type Type } from '../../../hlsl/types/types.ts'
import type { Checker } from '../checker.ts'
import type { Expression } from '../tree.ts'
import { constantDepth, isConstantDepth } from './constants.ts'

const DIGITS_OF_A_FLOAT = 9

/** Undefined where the expression is not constant. */
export function plainValueOf(checker: Checker, node: Expression): PlainValue | undefined {
  if (node.kind === 'string') return node.value
  if (holdsObjects(node.type) || !isConstantDepth(constantDepth(checker, node))) return undefined
  const scalars = checker.evaluate(node)
  if (scalars === undefined) return undefined

  let next = 0
  const take = (type: Type): PlainValue => {
    if (type.kind === 'array') return Array.from({ length: type.length }, () => take(type.element))
    if (type.kind === 'struct') return Object.fromEntries(type.slots.map((field) => [field.name, take(field.type)]))
    const numeric = numericOf(type)!
    if (numeric.shape === 'scalar') return plainScalar(scalars[next++], numeric)
    return Array.from({ length: numeric.size }, () => take(numeric.scalar))
  }
  return take(node.type)
}

export function plainScalar(value: number | bigint, type: NumericType): number | boolean | string {
  const number = Number(value)
  if (type.class === 'bool') return number !== 0
  if (type.isInteger) return Number.isSafeInteger(number) ? number : String(value)
  return type.bits === 32 && number !== 0 ? shortestFloat(number) : number
}

/** `0.1f` is reflected as 0.1, which packs to the same bits, and not as 0.10000000149011612. */
function shortestFloat(value: number): number {
  for (let digits = 1; digits < DIGITS_OF_A_FLOAT; digits++) {
    const rounded = Number(value.toPrecision(digits))
    if (Math.fround(rounded) === value) return rounded
  }
  return Number(value.toPrecision(DIGITS_OF_A_FLOAT))
}
