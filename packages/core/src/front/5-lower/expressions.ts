import { texelPlace } from '../../hlsl/builtins/index.ts'
import { assemble, convertValue, flatten, zeroOf } from '../../hlsl/emit/convert.ts'
import { elementTypeOf, type Place } from '../../hlsl/emit/place.ts'
import { hasRows } from '../../hlsl/emit/values.ts'
import type { NumericType } from '../../hlsl/types/numeric.ts'
import { leafCount, type ObjectType, type Type } from '../../hlsl/types/types.ts'
import type { Instruction } from '../../ir/module.ts'
import type { ScalarType } from '../../ir/types.ts'
import { mapList } from '../../lists.ts'
import type {
  CommaExpression,
  ConstructExpression,
  ContentsExpression,
  ConvertExpression,
  Expression,
  FieldExpression,
  SubscriptExpression,
  SwizzleExpression,
  VariableExpression,
} from '../3-check/tree.ts'
import { lowerBuiltinCall, lowerCall } from './calls.ts'
import type { Lowering } from './lowering.ts'
import { assign, increment, lowerBinary, lowerConditional, lowerShortCircuit, lowerUnary } from './operators.ts'
import { swizzlePlace, swizzleValue } from './places/swizzle-place.ts'
import { noteDeclaration, placeOfVariable } from './variables.ts'

type Rules<Result> = { [Node in Expression as Node['kind']]: (context: Lowering, node: Node) => Result }

const VALUE_RULES: Rules<Instruction | undefined> = {
  variable: (context, node) => variablePlace(context, node).load(),
  field: loadPlace,
  index: loadPlace,
  subscript: loadPlace,
  contents: loadPlace,
  constant: (context, { type, value }) => context.builder.constants.scalar(context.irType(type) as ScalarType, value),
  swizzle: lowerSwizzle,
  binary: lowerBinary,
  convert: lowerConversion,
  construct: lowerConstruct,
  builtinCall: lowerBuiltinCall,
  call: lowerCall,
  unary: lowerUnary,
  conditional: lowerConditional,
  shortCircuit: lowerShortCircuit,
  assignment: (context, node) => assign(context, node).value(),
  increment: (context, node) => increment(context, node).value(),
  comma: lowerComma,
  string: refuseString,
  error: refuseString,
}

export function lowerValue(context: Lowering, node: Expression): Instruction {
  return VALUE_RULES[node.kind](context, node as never)!
}

function loadPlace(context: Lowering, node: Expression): Instruction {
  return lowerPlace(context, node).load()
}

function lowerConversion(context: Lowering, { operand, type, start }: ConvertExpression): Instruction {
  const value = lowerValue(context, operand)
  context.builder.at = start
  return convertValue(context, value, operand.type, type)
}

function lowerComma(context: Lowering, { left, right }: CommaExpression): Instruction {
  lowerEffects(context, left)
  return lowerValue(context, right)
}

function refuseString(context: Lowering, node: Expression): never {
  return context.reporter.fail('bad-operand', 'a string is not a value that a shader can compute with', node)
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

const PLACE_RULES: Partial<Rules<Place>> = {
  variable: variablePlace,
  field: fieldPlace,
  swizzle: (context, { object, components }) => swizzlePlace(lowerPlace(context, object), components),
  index: (context, { object, index }) => lowerPlace(context, object).element(lowerValue(context, index)),
  subscript: lowerSubscript,
  contents: contentsPlace,
  assignment: (context, node) => assign(context, node).target,
  increment: (context, node) => (node.isPrefix ? increment(context, node).target : valuePlace(context, node)),
}

/** Any expression has a place, though that of a mere value can only be read. */
export function lowerPlace(context: Lowering, node: Expression): Place {
  return (PLACE_RULES[node.kind] ?? valuePlace)(context, node as never)
}

function valuePlace(context: Lowering, node: Expression): Place {
  return context.places.value(lowerValue(context, node), node.type)
}

function variablePlace(context: Lowering, { variable, start }: VariableExpression): Place {
  context.builder.at = start
  return placeOfVariable(context, variable)
}

function fieldPlace(context: Lowering, { object, field }: FieldExpression): Place {
  noteDeclaration(context, field)
  return lowerPlace(context, object).field(field)
}

function contentsPlace(context: Lowering, { object, start }: ContentsExpression): Place {
  if (object.type.kind !== 'pointer') return lowerPlace(context, object)
  const address = lowerValue(context, object)
  context.builder.at = start
  return context.places.bufferElement(address, object.type.target, context.builder.constants.int(0))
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
  const values = mapList(given, (argument) => lowerValue(context, argument))
  context.builder.at = start
  if (values.length === 0) return zeroOf(context, type)
  const partTypes = partTypesFor(type, given)
  if (partTypes !== undefined) {
    const parts = mapList(values, (value, i) => convertValue(context, value, given[i].type, partTypes[i]))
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
