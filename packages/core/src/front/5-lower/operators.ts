import { convertValue, fill, flatten } from '../../hlsl/emit/convert.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import { hasRows, mapRows } from '../../hlsl/emit/values.ts'
import { INT, type NumericType } from '../../hlsl/types/numeric.ts'
import { leafCount, numericOf, type Type } from '../../hlsl/types/types.ts'
import type { Block, Instruction } from '../../ir/module.ts'
import { isAddress, isComparison, isFormula, Op } from '../../ir/ops.ts'
import { scalarOf } from '../../ir/types.ts'
import { appendAll, emptyList } from '../../lists.ts'
import type {
  AssignmentExpression,
  BinaryExpression,
  ConditionalExpression,
  Expression,
  IncrementExpression,
  ShortCircuitExpression,
  UnaryExpression,
} from '../3-check/tree.ts'
import { lowerEffects, lowerPlace, lowerValue } from './expressions.ts'
import type { Lowering } from './lowering.ts'

const BINARY_OPS: Record<BinaryExpression['operator'], Op> = {
  '+': Op.Add,
  '-': Op.Subtract,
  '*': Op.Multiply,
  '/': Op.Divide,
  '%': Op.Remainder,
  '&': Op.And,
  '|': Op.Or,
  '^': Op.Xor,
  '&&': Op.And,
  '||': Op.Or,
  '<<': Op.ShiftLeft,
  '>>': Op.ShiftRight,
  '==': Op.Equal,
  '!=': Op.NotEqual,
  '<': Op.Less,
  '<=': Op.LessEqual,
  '>': Op.Greater,
  '>=': Op.GreaterEqual,
}

export function lowerUnary(context: Lowering, { operator, operand, type }: UnaryExpression): Instruction {
  const op = operator === '-' ? Op.Negate : Op.Not
  const value = lowerValue(context, operand)
  if (!hasRows(type)) return context.builder.unary(op, value)
  return mapRows(context, type, [value], ([row]) => context.builder.unary(op, row))
}

export function lowerBinary(context: Lowering, node: BinaryExpression): Instruction {
  const { operator, type } = node
  if (node.left.type.kind !== 'numeric') return compareWhole(context, node)
  const leftFactor = operator === '*' ? spreadFactor(node.left) : undefined
  const rightFactor = operator === '*' && leftFactor === undefined ? spreadFactor(node.right) : undefined
  const left = leftFactor === undefined ? lowerValue(context, node.left) : lowerFactor(context, leftFactor, type)
  const right = rightFactor === undefined ? lowerValue(context, node.right) : lowerFactor(context, rightFactor, type)
  context.builder.at = node.start
  if (leftFactor !== undefined) return context.builder.binary(Op.Scale, right, left)
  return applyBinary(context, rightFactor === undefined ? BINARY_OPS[operator] : Op.Scale, type, left, right)
}

function compareWhole(context: Lowering, { operator, left, right }: BinaryExpression): Instruction {
  const { builder } = context
  context.requireFlattenable(leafCount(left.type))
  const [a, b] = [left, right].map((side) => flatten(context, lowerValue(context, side), side.type, []))
  const isEqual = a.reduce(
    (all, leaf, i) => builder.binary(Op.And, all, builder.compare(Op.Equal, leaf, b[i])),
    builder.constants.bool(true),
  )
  return operator === '==' ? isEqual : builder.unary(Op.Not, isEqual)
}

/** The scalar in `v * s`, which the targets can multiply by without spreading it first. */
function spreadFactor(node: Expression): Expression | undefined {
  if (node.kind !== 'convert' || node.type.kind !== 'numeric') return undefined
  const isSpread = node.type.class === 'float' && node.type.size > 1 && numericOf(node.operand.type)?.size === 1
  return isSpread ? node.operand : undefined
}

function lowerFactor(context: Lowering, factor: Expression, product: NumericType): Instruction {
  return convertValue(context, lowerValue(context, factor), factor.type, product.scalar)
}

function applyBinary(
  context: Lowering,
  op: Op,
  result: NumericType,
  left: Instruction,
  right: Instruction,
): Instruction {
  if (op === Op.Scale || !hasRows(result)) return applyToRow(context, op, left, right)
  return mapRows(context, result, [left, right], ([a, b]) => applyToRow(context, op, a, b))
}

function applyToRow({ builder }: Lowering, op: Op, left: Instruction, right: Instruction): Instruction {
  if (isComparison(op)) return builder.compare(op, left, right)
  if (op !== Op.ShiftLeft && op !== Op.ShiftRight) return builder.binary(op, left, right)
  // HLSL uses only the low bits of a count, where the targets leave a large one undefined.
  const mask = builder.constants.splat(right.type, scalarOf(right.type).bits - 1)
  return builder.binary(op, left, builder.binary(Op.And, right, mask))
}

/** What an assignment stored to, and its own value, which is made only where it is wanted. */
interface Assigned {
  readonly target: Place
  value(): Instruction
}

/** The right side is evaluated first, as in DXC. */
export function assign(context: Lowering, node: AssignmentExpression): Assigned {
  const { operator, type } = node
  const factor = operator === '*' ? spreadFactor(node.value) : undefined
  const operationType = node.value.type as NumericType
  let value = factor === undefined ? lowerValue(context, node.value) : lowerFactor(context, factor, operationType)
  const target = lowerPlace(context, node.target)
  context.builder.at = node.start
  if (operator !== undefined) {
    const old = convertValue(context, target.load(), type, operationType)
    const result = applyBinary(
      context,
      factor === undefined ? BINARY_OPS[operator] : Op.Scale,
      operationType,
      old,
      value,
    )
    value = convertValue(context, result, operationType, type)
  }
  target.store(value)
  return stored(node.target, target, value)
}

export function increment(context: Lowering, node: IncrementExpression): Assigned {
  const type = node.type as NumericType
  const operationType = type.class === 'bool' ? type.withScalar(INT) : type
  const target = lowerPlace(context, node.target)
  const old = target.load()
  const one = fill(context, operationType, context.builder.constants.int(1))
  const widened = convertValue(context, old, type, operationType)
  const result = applyBinary(context, BINARY_OPS[node.operator], operationType, widened, one)
  const value = convertValue(context, result, operationType, type)
  target.store(value)
  return node.isPrefix ? stored(node.target, target, value) : { target, value: () => old }
}

/** A bit-field keeps only some of the bits that it is given. */
function stored(node: Expression, target: Place, value: Instruction): Assigned {
  const isBitField = node.kind === 'field' && node.field.bits !== undefined
  return { target, value: () => (isBitField ? target.load() : value) }
}

/** What was emitted for one side of a choice, and its value. */
interface Side {
  readonly block: Block
  readonly value: Instruction
}

function lowerSide(context: Lowering, node: Expression): Side {
  const { builder } = context
  const outer = builder.block
  const block: Block = emptyList()
  builder.block = block
  const value = lowerValue(context, node)
  builder.block = outer
  return { block, value }
}

const MOST_SPECULATED = 6

/** Whether it is cheap and harmless to run where the program would have skipped it. */
function canSpeculate({ block }: Side): boolean {
  return (
    block.length <= MOST_SPECULATED &&
    block.every(({ op, operands }) => {
      if (op === Op.Access)
        return operands[1].op === Op.Constant && (operands[0].type.kind !== 'array' || operands[0].type.length > 0)
      if (op === Op.Resource) return operands.length === 0
      return op === Op.Load || isAddress(op) || (isFormula(op) && op !== Op.ExtractDynamic)
    })
  )
}

function speculate({ builder }: Lowering, side: Side): Instruction {
  appendAll(builder.block, side.block)
  return side.value
}

export function lowerShortCircuit(context: Lowering, node: ShortCircuitExpression): Instruction {
  const { builder } = context
  const isAnd = node.operator === '&&'
  const left = lowerValue(context, node.left)
  if (left.op === Op.Constant) return (left.data === 1) === isAnd ? lowerValue(context, node.right) : left
  const right = lowerSide(context, node.right)
  if (canSpeculate(right)) return builder.binary(BINARY_OPS[node.operator], left, speculate(context, right))
  const skipped: Side = { block: emptyList(), value: builder.constants.bool(!isAnd) }
  return isAnd ? choose(context, node.type, left, right, skipped) : choose(context, node.type, left, skipped, right)
}

export function lowerConditional(context: Lowering, node: ConditionalExpression): Instruction | undefined {
  const { builder } = context
  const { type } = node
  const condition = lowerValue(context, node.condition)
  if (type.kind === 'void') {
    const whenTrue = builder.nested(() => lowerEffects(context, node.whenTrue))
    const whenFalse = builder.nested(() => lowerEffects(context, node.whenFalse))
    return void builder.branch(condition, whenTrue, whenFalse)
  }
  if (condition.op === Op.Constant && node.shortCircuits) {
    return lowerValue(context, condition.data === 1 ? node.whenTrue : node.whenFalse)
  }
  const first = lowerSide(context, node.whenTrue)
  const second = lowerSide(context, node.whenFalse)
  if (node.shortCircuits && !(canSpeculate(first) && canSpeculate(second))) {
    return choose(context, type, condition, first, second)
  }
  const whenTrue = speculate(context, first)
  const whenFalse = speculate(context, second)
  if (condition.op === Op.Constant) return condition.data === 1 ? whenTrue : whenFalse
  const numeric = numericOf(type)
  if (numeric === undefined)
    return choose(
      context,
      type,
      condition,
      { block: emptyList(), value: whenTrue },
      { block: emptyList(), value: whenFalse },
    )
  if (condition.type.kind === 'scalar') {
    return mapRows(context, numeric, [whenTrue, whenFalse], ([a, b]) => builder.select(condition, a, b))
  }
  return mapRows(context, numeric, [condition, whenTrue, whenFalse], ([test, a, b]) => builder.select(test, a, b))
}

function choose(context: Lowering, type: Type, condition: Instruction, whenTrue: Side, whenFalse: Side): Instruction {
  const { builder } = context
  const result = context.places.temporary(type)
  const outer = builder.block
  for (const { block, value } of [whenTrue, whenFalse]) {
    builder.block = block
    result.store(value)
  }
  builder.block = outer
  builder.branch(condition, whenTrue.block, whenFalse.block)
  return result.load()
}
