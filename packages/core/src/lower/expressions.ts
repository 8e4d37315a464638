import { texelPlace } from '../builtins/index.ts'
import type { ConstructExpression, Expression, SubscriptExpression, SwizzleExpression } from '../check/tree.ts'
import type { Instruction } from '../ir/module.ts'
import type { ScalarType } from '../ir/types.ts'
import { Modifier } from '../parse/modifiers.ts'
import type { NumericType } from '../types/numeric.ts'
import { leafCount, type ObjectType, type Type } from '../types/types.ts'
import { lowerBuiltinCall, lowerCall } from './calls.ts'
import { assemble, convertValue, flatten, zeroOf } from './convert.ts'
import type { Lowering } from './lowering.ts'
import { assign, increment, lowerBinary, lowerConditional, lowerShortCircuit, lowerUnary } from './operators.ts'
import { elementTypeOf, type Place } from './place.ts'
import { swizzlePlace, swizzleValue } from './swizzle-place.ts'
import { hasRows } from './values.ts'
import { notePrecision, placeOfVariable } from './variables.ts'

export function lowerValue(context: Lowering, node: Expression): Instruction {
  switch (node.kind) {
    case 'variable':
    case 'field':
    case 'index':
    case 'subscript':
    case 'contents':
      return lowerPlace(context, node).load()
    case 'constant':
      return context.builder.constants.scalar(context.irType(node.type) as ScalarType, node.value)
    case 'swizzle':
      return lowerSwizzle(context, node)
    case 'binary':
      return lowerBinary(context, node)
    case 'convert': {
      const value = lowerValue(context, node.operand)
      context.builder.at = node.start
      return convertValue(context, value, node.operand.type, node.type)
    }
    case 'construct':
      return lowerConstruct(context, node)
    case 'builtinCall':
      return lowerBuiltinCall(context, node)!
    case 'call':
      return lowerCall(context, node)!
    case 'unary':
      return lowerUnary(context, node)
    case 'conditional':
      return lowerConditional(context, node)!
    case 'shortCircuit':
      return lowerShortCircuit(context, node)
    case 'assignment':
      return assign(context, node).value()
    case 'increment':
      return increment(context, node).value()
    case 'comma':
      lowerEffects(context, node.left)
      return lowerValue(context, node.right)
    default:
      return context.reporter.fail('bad-operand', 'a string is not a value that a shader can compute with', node)
  }
}

/** For an expression whose value is not wanted. It reads nothing that it need not, and may be `void`. */
export function lowerEffects(context: Lowering, node: Expression): void {
  switch (node.kind) {
    case 'assignment':
      return void assign(context, node)
    case 'increment':
      return void increment(context, node)
    case 'comma':
      lowerEffects(context, node.left)
      return lowerEffects(context, node.right)
    case 'convert':
      return lowerEffects(context, node.operand)
    case 'string':
    case 'variable':
      return
    default:
      return void lowerPlace(context, node)
  }
}

/** Any expression has a place, though that of a mere value can only be read. */
export function lowerPlace(context: Lowering, node: Expression): Place {
  switch (node.kind) {
    case 'variable':
      context.builder.at = node.start
      return placeOfVariable(context, node.variable)
    case 'field':
      if (node.field.modifiers & Modifier.Precise) notePrecision(context, node.field)
      return lowerPlace(context, node.object).field(node.field)
    case 'swizzle':
      return swizzlePlace(lowerPlace(context, node.object), node.components)
    case 'index':
      return lowerPlace(context, node.object).element(lowerValue(context, node.index))
    case 'subscript':
      return lowerSubscript(context, node)
    case 'contents':
      return lowerPlace(context, node.object)
    case 'assignment':
      return assign(context, node).target
    case 'increment':
      if (node.isPrefix) return increment(context, node).target
  }
  return context.places.value(lowerValue(context, node), node.type)
}

function lowerSwizzle(context: Lowering, { object, components }: SwizzleExpression): Instruction {
  const whole = lowerPlace(context, object)
  if (whole.storesByPart && components.length === 1) return swizzlePlace(whole, components).load()
  return swizzleValue(context, whole.load(), object.type as NumericType, components)
}

function lowerSubscript(context: Lowering, node: SubscriptExpression): Place {
  const type = node.object.type as ObjectType
  const handle = lowerValue(context, node.object)
  const level = node.level && lowerValue(context, node.level)
  const index = lowerValue(context, node.index)
  context.builder.at = node.start
  if (type.traits.family === 'texture') return texelPlace(context, handle, type, index, level)
  return context.places.bufferElement(handle, type, index)
}

function lowerConstruct(context: Lowering, { type, arguments: given, start }: ConstructExpression): Instruction {
  const values = given.map((argument) => lowerValue(context, argument))
  context.builder.at = start
  if (values.length === 0) return zeroOf(context, type)
  const partTypes = partTypesFor(type, given)
  if (partTypes !== undefined) {
    const parts = values.map((value, i) => convertValue(context, value, given[i].type, partTypes[i]))
    const isWhole = type.kind === 'numeric' && parts.length === 1
    return isWhole ? parts[0] : context.builder.construct(context.irType(type), parts)
  }
  const leaves: Instruction[] = []
  values.forEach((value, i) => flatten(context, value, given[i].type, leaves))
  return assemble(context, type, leaves)
}

/** Where the arguments are already whole parts of the result, the type of each. They then need no flattening. */
function partTypesFor(type: Type, given: Expression[]): Type[] | undefined {
  let parts: Type[]
  if (type.kind === 'numeric' && !hasRows(type)) {
    parts = given.map((argument) => type.vectorOrScalar(Math.min(leafCount(argument.type), 4) || 1))
  } else if (type.kind === 'struct') {
    if (type.slots.some((field) => field.bits !== undefined)) return undefined
    parts = type.fields.map((field) => field.type)
  } else if (type.kind === 'array' || type.kind === 'numeric') {
    if (given.length !== (type.kind === 'array' ? type.length : type.rows)) return undefined
    parts = given.map(() => elementTypeOf(type))
  } else {
    return undefined
  }
  if (parts.length !== given.length) return undefined
  let leaves = 0
  for (let i = 0; i < parts.length; i++) {
    const from = given[i].type
    const isAlike = from === parts[i] || (from.kind === 'numeric' && parts[i].kind === 'numeric')
    if (!isAlike || leafCount(from) !== leafCount(parts[i])) return undefined
    leaves += leafCount(from)
  }
  return leaves === leafCount(type) ? parts : undefined
}
