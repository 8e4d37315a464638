/** Numbers with no suffix. Among themselves they compute in 64 bits, and only then take a type from their context. */
import { with16Bits } from '../../../hlsl/types/names.ts'
import * as numeric from '../../../hlsl/types/numeric.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import { toScalar } from '../../../ir/scalars.ts'
import type { BinaryOperator, FloatSyntax, IntegerSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import type { ConstantExpression, Expression } from '../tree.ts'
import { constantAt } from './constants.ts'

export function checkInteger(_checker: Checker, syntax: IntegerSyntax): ConstantExpression {
  const { value, isUnsigned, isLong } = syntax
  const fitsSigned = typeof value === 'number' || BigInt.asIntN(64, value) === value
  if (!isUnsigned && !isLong && fitsSigned) return constantAt(syntax, numeric.LITERAL_INT, value)
  let type = isUnsigned || !fitsSigned ? numeric.UINT64 : numeric.INT64
  if (isUnsigned && !isLong && value <= 0xffffffff) type = numeric.UINT
  return constantAt(syntax, type, toScalar(type, value))
}

export function checkFloat(checker: Checker, syntax: FloatSyntax): ConstantExpression {
  if (syntax.suffix === '') return constantAt(syntax, numeric.LITERAL_FLOAT, syntax.value)
  let type = syntax.suffix === 'l' ? numeric.DOUBLE : numeric.FLOAT
  if (syntax.suffix === 'h') type = checker.options.enable16BitTypes ? with16Bits(numeric.HALF) : numeric.HALF
  return constantAt(syntax, type, toScalar(type, syntax.value))
}

export function isLiteralConstant(node: Expression): node is ConstantExpression & { type: NumericType } {
  return node.kind === 'constant' && node.type.kind === 'numeric' && node.type.isLiteral
}

type Operation<T> = (a: T, b: T) => T | boolean | undefined

const COMPARISONS: Partial<Record<BinaryOperator, (a: number | bigint, b: number | bigint) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
}

const FLOAT_OPERATIONS: Partial<Record<BinaryOperator, Operation<number>>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
}

const INTEGER_OPERATIONS: Partial<Record<BinaryOperator, Operation<bigint>>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? undefined : a / b),
  '%': (a, b) => (b === 0n ? undefined : a % b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << (b & 63n),
  '>>': (a, b) => a >> (b & 63n),
}

/** The result of an operator on two literals, where it has one. */
export function foldLiterals(
  operator: BinaryOperator,
  left: ConstantExpression,
  right: ConstantExpression,
): ConstantExpression | undefined {
  const isFloat = left.type === numeric.LITERAL_FLOAT || right.type === numeric.LITERAL_FLOAT
  const result = isFloat
    ? (FLOAT_OPERATIONS[operator] ?? COMPARISONS[operator])?.(Number(left.value), Number(right.value))
    : (INTEGER_OPERATIONS[operator] ?? COMPARISONS[operator])?.(BigInt(left.value), BigInt(right.value))
  const span = { start: left.start, end: right.end }
  if (result === undefined) return undefined
  if (typeof result === 'boolean') return constantAt(span, numeric.BOOL, Number(result))
  if (typeof result === 'number') return constantAt(span, numeric.LITERAL_FLOAT, result)
  return constantAt(span, numeric.LITERAL_INT, literalInteger(result))
}

export function literalInteger(value: bigint): number | bigint {
  const wrapped = BigInt.asIntN(64, value)
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped
}

/**
 * Lowering gives 32 bits to a literal type that is left. So where an expression such as `c ? 0.1 : 0.2` is wanted in
 * 64 bits, it and its literal operands take that width here.
 */
export function widenLiterals(node: Expression, wide: NumericType): void {
  const { type } = node
  if (type.kind !== 'numeric' || !type.isLiteral || type.isInteger !== wide.isInteger) return
  node.type = type.withScalar(wide)
  for (const operand of operandsOf(node)) widenLiterals(operand, wide)
}

/** An expression such as `(c ? 0x80000000 : 0) >> 4` is unsigned, where only that holds its literals. */
export function keepLargeLiterals(nodes: Expression[]): void {
  const constants: Expression[] = []
  const waiting = nodes.slice()
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    if (node.type.kind !== 'numeric' || node.type.scalar !== numeric.LITERAL_INT) continue
    if (node.kind === 'constant') constants.push(node)
    else waiting.push(...operandsOf(node))
  }
  if (typeForLiterals(constants) === numeric.UINT) for (const node of nodes) widenLiterals(node, numeric.UINT)
}

function operandsOf(node: Expression): Expression[] {
  switch (node.kind) {
    case 'swizzle':
    case 'index':
      return [node.object]
    case 'convert':
    case 'unary':
      return [node.operand]
    case 'binary':
      return [node.left, node.right]
    case 'comma':
      return [node.right]
    case 'conditional':
      return [node.whenTrue, node.whenFalse]
    default:
      return []
  }
}

/**
 * Where literals alone decide an intrinsic's type, one that no `int` holds gives them all a type that holds it, so that
 * `min(0xffffffff, 5)` is 5.
 */
export function typeForLiterals(values: readonly Expression[]): NumericType | undefined {
  let least = 0
  let most = 0
  for (let i = 0; i < values.length; i++) {
    const value = values[i]
    const { type } = value
    if (type.kind !== 'numeric' || (type.scalar !== numeric.LITERAL_INT && type.scalar !== numeric.BOOL))
      return undefined
    if (value.kind !== 'constant') continue
    least = Math.min(least, Number(value.value))
    most = Math.max(most, Number(value.value))
  }
  if (least >= -(2 ** 31) && most < 2 ** 31) return undefined
  return least >= 0 && most < 2 ** 32 ? numeric.UINT : numeric.INT64
}
