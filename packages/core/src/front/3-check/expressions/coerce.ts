/** Putting conversions into the tree: implicit ones, and casts. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { canConvert, isTruncation } from '../../../hlsl/types/conversions.ts'
import { isHeapEntry } from '../../../hlsl/types/heaps.ts'
import { BOOL, DOUBLE, INT64, type NumericType } from '../../../hlsl/types/numeric.ts'
import { isBlockObject } from '../../../hlsl/types/objects.ts'
import { pathToBase } from '../../../hlsl/types/structs.ts'
import { holdsOpaque, leafCount, numericOf, sameType, type Type, typeName } from '../../../hlsl/types/types.ts'
import { toScalar } from '../../../ir/scalars.ts'
import { type Checker, errorAt } from '../checker.ts'
import type { Expression } from '../tree.ts'
import { callConversionOperator } from './calls.ts'
import { constantAt } from './constants.ts'
import { takeFromHeap } from './heaps.ts'
import { leavesMatch } from './initializers.ts'
import { keepLargeLiterals, widenLiterals } from './literals.ts'

/** Converts as an assignment does. */
export function coerce(checker: Checker, node: Expression, to: Type): Expression {
  const from = node.type
  if (from === to) return node
  // A single number converts to any numeric type, and nearly every conversion is of one.
  if (from.kind === 'numeric' && from.size === 1 && to.kind === 'numeric') return convertNumber(node, to, to, node)
  return coerceOther(checker, node, to)
}

function coerceOther(checker: Checker, node: Expression, to: Type): Expression {
  const from = node.type
  if (from.kind === 'error' || to.kind === 'error') return errorAt(node)
  if (!canConvert(from, to)) return callConversionOperator(checker, node, to) ?? refuse(checker, node, to, 'convert')
  if (isHeapEntry(from) && to.kind === 'object') return takeFromHeap(checker, node, to)
  if (isTruncation(from, to)) {
    checker.warn('implicit-truncation', `'${typeName(from)}' is cut down to '${typeName(to)}'`, node)
  }
  return convert(node, to, node)
}

function refuse(checker: Checker, node: Expression, to: Type, verb: string): Expression {
  const from = node.type
  if (from.kind === 'void') {
    return checker.error('type-mismatch', `this is 'void', so it gives no '${typeName(to)}'`, node)
  }
  let hint = ''
  if (from.kind === 'numeric' && to.kind === 'numeric' && from.size < to.size) hint = ': it has too few components'
  else if (verb !== 'cast' && canCast(from, to)) hint = ' without a cast'
  return checker.error('type-mismatch', `cannot ${verb} '${typeName(from)}' to '${typeName(to)}'${hint}`, node)
}

export function cast(checker: Checker, operand: Expression, to: Type, span: Span): Expression {
  if (operand.type.kind === 'error' || to.kind === 'error') return errorAt(span)
  const userDefined = callConversionOperator(checker, operand, to)
  if (userDefined !== undefined) return userDefined
  if (isHeapEntry(operand.type) && to.kind !== 'void') return coerce(checker, operand, to)
  if (canConvert(operand.type, to)) return convert(operand, to, span)
  const source = contentsOf(operand)
  if (!canCast(source.type, to)) return refuse(checker, source, to, 'cast')
  if (leafCount(to) > LIMITS.flattenedSize) return reportTooLargeToBuild(checker, to, span)
  return convert(source, to, span)
}

export function reportTooLargeToBuild(checker: Checker, type: Type, span: Span): Expression {
  const message = `'${typeName(type)}' has more than ${LIMITS.flattenedSize} scalars, too many to build one by one`
  return checker.error('limit-exceeded', message, span)
}

function canCast(from: Type, to: Type): boolean {
  if (to.kind === 'void') return true
  if (from.kind === 'void' || from.kind === 'string' || to.kind === 'string' || to.kind === 'object') return false
  if (from.kind === 'spirv' || to.kind === 'spirv') return leavesMatch([from], to)
  if ((to.kind === 'array' && to.length === 0) || (to.kind === 'struct' && !to.isComplete)) return false
  if (numericOf(from)?.size === 1) return true
  if (from.kind === 'numeric' && to.kind === 'numeric' && from.shape === to.shape) return canConvert(from, to)
  if (leafCount(from) < leafCount(to)) return false
  return (!holdsOpaque(from) && !holdsOpaque(to)) || leavesMatch([from], to)
}

/** Makes a conversion that is known to be allowed. */
export function convert(node: Expression, to: Type, span: Span): Expression {
  if (sameType(node.type, to)) return node
  const source = to.kind === 'object' ? node : contentsOf(node)
  const from = source.type
  if (from === to) return source
  const { start, end } = span
  const bases = from.kind === 'struct' ? pathToBase(from, to) : undefined
  if (bases !== undefined) {
    return bases.reduce<Expression>(
      (object, field) => ({ kind: 'field', type: field.type, start, end, object, field }),
      source,
    )
  }
  const target = numericOf(to)
  if (target !== undefined) return convertNumber(source, to, target, span)
  return { kind: 'convert', type: to, start, end, operand: source }
}

/** `to` is `target`, or an enum that is computed in it. */
function convertNumber(source: Expression, to: Type, target: NumericType, span: Span): Expression {
  const from = source.type
  const { start, end } = span
  if (source.kind === 'constant' && isExact(source.value, from, target)) {
    const value = target.isLiteral ? Number(source.value) : toScalar(target, source.value)
    if (target.shape === 'scalar') return constantAt(span, to, value)
    return { kind: 'convert', type: to, start, end, operand: constantAt(source, target.scalar, value) }
  }
  if (from.kind === 'numeric' && from.isLiteral && !target.isLiteral) {
    if (source.kind === 'conditional' && from.size === 1 && target.size === 1) {
      // Each side is converted at its full precision.
      const whenTrue = convert(source.whenTrue, to, source.whenTrue)
      return { ...source, type: to, whenTrue, whenFalse: convert(source.whenFalse, to, source.whenFalse) }
    }
    if (target.bits === 64) widenLiterals(source, target.isInteger ? INT64 : DOUBLE)
    if (from.isInteger) keepLargeLiterals([source])
  }
  return { kind: 'convert', type: to, start, end, operand: source }
}

/** A float outside an integer's range is left to the constant folder, which knows what the GPU makes of it. */
function isExact(value: number | bigint, from: Type, to: NumericType): boolean {
  return (
    !to.isInteger || numericOf(from)?.class !== 'float' || Number(toScalar(to, value)) === Math.trunc(Number(value))
  )
}

/** A `ConstantBuffer<T>` as its `T`; anything else as it is. */
export function contentsOf(node: Expression): Expression {
  const { type, start, end } = node
  if (type.kind !== 'object' || !isBlockObject(type.traits)) return node
  return { kind: 'contents', type: type.element, start, end, object: node }
}

/** The `bool` that an `if` or a loop tests. */
export function coerceCondition(checker: Checker, node: Expression): Expression {
  if (node.type.kind === 'numeric' && node.type.size > 1 && !checker.dialect.testsVectors) {
    const message = `a condition must be a scalar, not '${node.type.name}'; use any() or all()`
    return checker.error('vector-condition', message, node)
  }
  return coerce(checker, node, BOOL)
}
