/**
 * `EvaluateAttribute…` and `GetAttributeAtVertex` are later traced back to an input, which works only through constant
 * indices. So where an array is indexed at run time, each element is read, and one of the results is chosen.
 */
import type { Place } from '../../hlsl/emit/place.ts'
import { mapRows } from '../../hlsl/emit/values.ts'
import type { NumericType } from '../../hlsl/types/numeric.ts'
import type { Type } from '../../hlsl/types/types.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { BuiltinCallExpression, Expression } from '../3-check/tree.ts'
import { lowerPlace, lowerValue } from './expressions.ts'
import type { Lowering } from './lowering.ts'
import { swizzlePlace } from './places/swizzle-place.ts'

type Step = Expression & { kind: 'field' | 'swizzle' | 'index' }

export function readsInput({ builtin: { name } }: BuiltinCallExpression): boolean {
  return name.startsWith('EvaluateAttribute') || name === 'GetAttributeAtVertex'
}

export function lowerInputRead(context: Lowering, call: BuiltinCallExpression): Instruction {
  const { builder } = context
  const { builtin } = call
  const steps: Step[] = []
  let root = call.arguments[0]
  for (; root.kind === 'field' || root.kind === 'swizzle' || root.kind === 'index'; root = root.object) steps.push(root)
  steps.reverse()

  const whole = lowerPlace(context, root)
  const indices = steps.map((step) => (step.kind === 'index' ? lowerValue(context, step.index) : undefined))
  const rest = call.arguments.slice(1).map((argument) => lowerValue(context, argument))
  builder.at = call.start

  function read(place: Place, at: number): Instruction {
    context.requireRoom()
    if (at === steps.length) {
      const values = [place.load(), ...rest]
      return builtin.expand(context, { builtin, values, places: [], strings: [], object: undefined, span: call })!
    }
    const step = steps[at]
    if (step.kind === 'field') return read(place.field(step.field), at + 1)
    if (step.kind === 'swizzle') return read(swizzlePlace(place, step.components), at + 1)
    const index = indices[at]!
    if (index.op === Op.Constant) return read(place.element(index), at + 1)

    let chosen = read(place.element(builder.constants.int(0)), at + 1)
    for (let i = 1; i < lengthOf(place.type); i++) {
      const candidate = read(place.element(builder.constants.int(i)), at + 1)
      const isWanted = builder.compare(Op.Equal, index, builder.constants.splat(index.type, i))
      chosen = mapRows(context, call.type as NumericType, [candidate, chosen], ([a, b]) =>
        builder.select(isWanted, a, b),
      )
    }
    return chosen
  }
  return read(whole, 0)
}

function lengthOf(type: Type): number {
  if (type.kind === 'array') return type.length
  const { shape, rows, columns } = type as NumericType
  return shape === 'matrix' ? rows : columns
}
