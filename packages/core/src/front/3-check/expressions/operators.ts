import type { Span } from '../../../diagnostics/span.ts'
import { canConvert } from '../../../hlsl/types/conversions.ts'
import {
  BOOL,
  commonScalar,
  commonShape,
  INT,
  LITERAL_INT,
  type NumericType,
  UINT,
} from '../../../hlsl/types/numeric.ts'
import { holdsObjects, holdsSpirvTypes, numericOf, sameType, type Type, typeName } from '../../../hlsl/types/types.ts'
import type * as syntax from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import type { Expression } from '../tree.ts'
import { requireAssignable } from './assignable.ts'
import { callOperator } from './calls.ts'
import { coerce } from './coerce.ts'
import { constantAt } from './constants.ts'
import { checkExpression } from './expressions.ts'
import { checkInitializer } from './initializers.ts'
import { foldLiterals, isLiteralConstant, keepLargeLiterals, literalInteger } from './literals.ts'

type OperatorKind = 'arithmetic' | 'bitwise' | 'shift' | 'comparison' | 'logical'

const OPERATOR_KINDS: Record<syntax.BinaryOperator, OperatorKind> = {
  '+': 'arithmetic',
  '-': 'arithmetic',
  '*': 'arithmetic',
  '/': 'arithmetic',
  '%': 'arithmetic',
  '&': 'bitwise',
  '|': 'bitwise',
  '^': 'bitwise',
  '<<': 'shift',
  '>>': 'shift',
  '==': 'comparison',
  '!=': 'comparison',
  '<': 'comparison',
  '<=': 'comparison',
  '>': 'comparison',
  '>=': 'comparison',
  '&&': 'logical',
  '||': 'logical',
}

export function checkUnary(checker: Checker, node: syntax.UnarySyntax): Expression {
  const { operator, start, end } = node
  const given = checkExpression(checker, node.operand)
  const own = numericOf(given.type)
  const isPointerSum = given.type.kind === 'pointer' && operator !== '!'
  if (own === undefined || isPointerSum || (operator === '~' && own.class === 'float')) {
    return callOperator(checker, operator, [given], node) ?? refuseOperands(checker, operator, [given], node)
  }
  if (isLiteralConstant(given) && (operator === '-' || operator === '~')) {
    if (own !== LITERAL_INT) return constantAt(node, own, -given.value)
    if (operator === '-' && typeof given.value === 'number') return constantAt(node, own, 0 - given.value)
    return constantAt(node, own, literalInteger(operator === '-' ? -BigInt(given.value) : ~BigInt(given.value)))
  }
  const type = operator === '!' ? own.withScalar(BOOL) : own.class === 'bool' ? own.withScalar(INT) : own
  const operand = coerce(checker, given, type)
  return operator === '+' ? operand : { kind: 'unary', type, start, end, operator, operand }
}

export function checkIncrement(checker: Checker, node: syntax.IncrementSyntax): Expression {
  const { isPrefix, start, end } = node
  const target = checkExpression(checker, node.operand)
  const { type } = target
  if (type.kind !== 'numeric' || (type.class === 'bool' && !checker.dialect.incrementsBools)) {
    return refuseOperands(checker, node.operator, [target], node)
  }
  if (!requireAssignable(checker, target)) return errorAt(node)
  return { kind: 'increment', type, start, end, operator: node.operator === '++' ? '+' : '-', isPrefix, target }
}

export function checkBinary(checker: Checker, node: syntax.BinarySyntax): Expression {
  const { operator, start, end } = node
  const first = checkExpression(checker, node.left)
  const second = checkExpression(checker, node.right)
  if (isLiteralConstant(first) && isLiteralConstant(second)) {
    const folded = foldLiterals(operator, first, second)
    if (folded !== undefined) return folded
  }
  const operandType = operationType(operator, first, second)
  if (operandType === undefined) return checkNonNumericBinary(checker, node, first, second)
  const left = coerce(checker, first, operandType)
  const right = coerce(checker, second, operandType)
  const isComparison = OPERATOR_KINDS[operator] === 'comparison'
  if (isComparison && operandType.isLiteral) keepLargeLiterals([left, right])
  if ((operator === '&&' || operator === '||') && checker.dialect.shortCircuits) {
    if (operandType.size === 1) return { kind: 'shortCircuit', type: operandType, start, end, operator, left, right }
    return refuseVectorCondition(checker, operator, operandType, operator === '&&' ? 'and(a, b)' : 'or(a, b)', node)
  }
  const type = isComparison ? operandType.withScalar(BOOL) : operandType
  return { kind: 'binary', type, start, end, operator, left, right }
}

function checkNonNumericBinary(
  checker: Checker,
  node: syntax.BinarySyntax,
  left: Expression,
  right: Expression,
): Expression {
  const { operator, start, end } = node
  const call = callOperator(checker, operator, [left, right], node)
  if (call !== undefined) return call
  if (!checker.dialect.comparesAggregates || !comparesWhole(operator, left.type, right.type)) {
    return refuseOperands(checker, operator, [left, right], node)
  }
  return { kind: 'binary', type: BOOL, start, end, operator, left, right }
}

/** glslang compares structs and arrays as wholes. */
function comparesWhole(operator: syntax.BinaryOperator, a: Type, b: Type): boolean {
  const isPlainAggregate = (a.kind === 'struct' || a.kind === 'array') && !holdsObjects(a) && !holdsSpirvTypes(a)
  return (operator === '==' || operator === '!=') && isPlainAggregate && sameType(a, b)
}

/** The type that both operands are converted to, if the built-in operator takes them. */
function operationType(operator: syntax.BinaryOperator, left: Expression, right: Expression): NumericType | undefined {
  const kind = OPERATOR_KINDS[operator]
  const a = numericOf(left.type)
  if (a === right.type && kind === 'arithmetic' && a.class !== 'bool') return a
  const b = numericOf(right.type)
  if ((left.type.kind === 'pointer' || right.type.kind === 'pointer') && kind !== 'logical') return undefined
  const shape = a !== undefined && b !== undefined ? commonShape(a, b) : undefined
  if (a === undefined || b === undefined || shape === undefined) return undefined
  if (kind === 'logical') return shape.withScalar(BOOL)
  let scalar = commonScalar(a, b)
  if ((kind === 'bitwise' || kind === 'shift') && scalar.class === 'float') return undefined
  if (kind === 'shift') scalar = a.isLiteral && !b.isLiteral ? (b.scalar === UINT ? UINT : INT) : a.scalar
  const keepsBool = kind === 'bitwise' || operator === '==' || operator === '!='
  return shape.withScalar(scalar === BOOL && !keepsBool ? INT : scalar)
}

function refuseOperands(checker: Checker, operator: string, operands: Expression[], span: Span): Expression {
  if (operands.some(({ type }) => type.kind === 'error')) return errorAt(span)
  const types = operands.map(({ type }) => `'${typeName(type)}'`).join(' and ')
  const hasMatrix = operands.some(({ type }) => type.kind === 'numeric' && type.shape === 'matrix')
  let hint = operator === '*' && hasMatrix ? "; '*' works per component, and mul(a, b) is the matrix product" : ''
  if (operands.some(({ type }) => type.kind === 'pointer')) hint = "; cast a pointer to 'uint64_t' for its address"
  return checker.error('bad-operand', `'${operator}' cannot take ${types}${hint}`, span)
}

function refuseVectorCondition(
  checker: Checker,
  operator: string,
  type: NumericType,
  instead: string,
  span: Span,
): Expression {
  const message = `in HLSL 2021 '${operator}' tests a scalar, not '${type.name}'; use ${instead}, or set hlslVersion to 2018`
  return checker.error('vector-condition', message, span)
}

export function checkAssignment(checker: Checker, node: syntax.AssignmentSyntax): Expression {
  const { operator, start, end } = node
  const target = checkExpression(checker, node.target)
  const { type } = target
  let value: Expression
  if (operator === undefined) {
    value = checkInitializer(checker, node.value, type)
  } else {
    const given = checkExpression(checker, node.value)
    const operands = [target, given]
    const common = type.kind === 'numeric' ? operationType(operator, target, given) : undefined
    if (common === undefined || type.kind !== 'numeric') {
      const spelling = `${operator}=`
      return callOperator(checker, spelling, operands, node) ?? refuseOperands(checker, spelling, operands, node)
    }
    value = coerce(checker, given, type.withScalar(common))
  }
  if (!requireAssignable(checker, target)) return errorAt(node)
  return { kind: 'assignment', type, start, end, operator, target, value }
}

export function checkConditional(checker: Checker, node: syntax.ConditionalSyntax): Expression {
  const { start, end } = node
  const tested = checkExpression(checker, node.condition)
  const first = checkExpression(checker, node.whenTrue)
  const second = checkExpression(checker, node.whenFalse)
  let type = first.type
  if (!sameType(type, second.type)) {
    const a = numericOf(type)
    const b = numericOf(second.type)
    const shape = a !== undefined && b !== undefined ? commonShape(a, b) : undefined
    if (shape !== undefined) type = shape.withScalar(commonScalar(a!, b!))
    else if (a === undefined && type.kind !== 'error' && canConvert(type, second.type)) type = second.type
    else if (a !== undefined || !canConvert(second.type, type))
      return refuseOperands(checker, '?:', [first, second], node)
  }
  if (type.kind === 'error' || type.kind === 'string') return refuseOperands(checker, '?:', [first, second], node)
  let conditionType = BOOL
  if (tested.type.kind === 'numeric' && tested.type.size > 1) {
    if (checker.dialect.shortCircuits) {
      return refuseVectorCondition(checker, '?:', tested.type, 'select(condition, a, b)', tested)
    }
    const shape = type.kind === 'numeric' ? commonShape(type, tested.type) : undefined
    if (shape === undefined) return refuseOperands(checker, '?:', [tested, first], node)
    type = shape.withScalar(type as NumericType)
    conditionType = shape.withScalar(BOOL)
  }
  const condition = coerce(checker, tested, conditionType)
  const whenTrue = coerce(checker, first, type)
  const whenFalse = coerce(checker, second, type)
  const shortCircuits = checker.dialect.shortCircuits || type.kind === 'void'
  return { kind: 'conditional', type, start, end, condition, whenTrue, whenFalse, shortCircuits }
}
