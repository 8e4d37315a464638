/** Rewrites that keep every value, but stray too far from the source for the builder to make them. */
import type { Builder } from '../ir/builder.ts'
import { uniformValue } from '../ir/fold.ts'
import type { Instruction } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import type { Payload } from '../ir/payloads.ts'
import { scalarOf, type Type } from '../ir/types.ts'
import { regroupVector } from './regroup-vector.ts'

export function peephole(
  builder: Builder,
  op: Op,
  type: Type,
  operands: Instruction[],
  data: Payload,
): Instruction | undefined {
  switch (op) {
    case Op.Construct:
    case Op.Insert:
    case Op.Shuffle:
      return type.kind === 'vector' ? regroupVector(builder, op, type, operands, data) : undefined
    case Op.Select:
      return simplifySelect(builder, operands[0], operands[1], operands[2])
    case Op.Not:
      return invertComparison(builder, operands[0])
    case Op.Equal:
    case Op.NotEqual:
      return compareSelect(builder, op, operands[0], operands[1])
    case Op.Convert:
    case Op.Bitcast:
      return convertSelect(builder, op, type, operands[0])
    case Op.Add:
      return simplifyAdd(builder, operands[0], operands[1])
    case Op.Subtract:
      return operands[1].op === Op.Negate ? builder.binary(Op.Add, operands[0], operands[1].operands[0]) : undefined
    case Op.Multiply:
      return simplifyMultiply(builder, operands[0], operands[1])
    case Op.And:
    case Op.Or:
      return operands[0] === operands[1] ? operands[0] : combineConstants(builder, op, operands[0], operands[1])
    default:
      return undefined
  }
}

function simplifySelect(
  builder: Builder,
  condition: Instruction,
  whenTrue: Instruction,
  whenFalse: Instruction,
): Instruction | undefined {
  if (condition.op === Op.Not) return builder.select(condition.operands[0], whenFalse, whenTrue)
  if (whenTrue.op === Op.Select && whenTrue.operands[0] === condition) {
    return builder.select(condition, whenTrue.operands[1], whenFalse)
  }
  if (whenFalse.op === Op.Select && whenFalse.operands[0] === condition) {
    return builder.select(condition, whenTrue, whenFalse.operands[2])
  }
  if (whenTrue.type !== condition.type) return undefined
  if (whenFalse === condition || uniformValue(whenFalse) === 0) return builder.binary(Op.And, condition, whenTrue)
  if (whenTrue === condition || uniformValue(whenTrue) === 1) return builder.binary(Op.Or, condition, whenFalse)
  return undefined
}

function invertComparison(builder: Builder, comparison: Instruction): Instruction | undefined {
  const { op, operands } = comparison
  if (op < Op.Equal || op > Op.GreaterEqual) return undefined
  if (op <= Op.NotEqual) return builder.compare(op === Op.Equal ? Op.NotEqual : Op.Equal, operands[0], operands[1])
  // With a NaN, both an ordering and its opposite are false.
  if (scalarOf(operands[0].type).class === 'float') return undefined
  return builder.compare(Op.Less + Op.GreaterEqual - op, operands[0], operands[1])
}

function selectsConstants(value: Instruction): boolean {
  return value.op === Op.Select && isConstant(value.operands[1].op) && isConstant(value.operands[2].op)
}

/** A bool that went through a number, as `(c ? 1 : 0) != 0`. */
function compareSelect(builder: Builder, op: Op, left: Instruction, right: Instruction): Instruction | undefined {
  if (!selectsConstants(left) || !isConstant(right.op)) return undefined
  const [condition, whenTrue, whenFalse] = left.operands
  return builder.select(condition, builder.compare(op, whenTrue, right), builder.compare(op, whenFalse, right))
}

function convertSelect(builder: Builder, op: Op, type: Type, value: Instruction): Instruction | undefined {
  if (!selectsConstants(value) || scalarOf(type).bits !== scalarOf(value.type).bits) return undefined
  const [condition, whenTrue, whenFalse] = value.operands
  return builder.select(condition, builder.emit(op, type, [whenTrue]), builder.emit(op, type, [whenFalse]))
}

function simplifyAdd(builder: Builder, left: Instruction, right: Instruction): Instruction | undefined {
  if (right.op === Op.Negate) return builder.binary(Op.Subtract, left, right.operands[0])
  if (left.op === Op.Negate) return builder.binary(Op.Subtract, right, left.operands[0])
  return combineConstants(builder, Op.Add, left, right)
}

function simplifyMultiply(builder: Builder, left: Instruction, right: Instruction): Instruction | undefined {
  const { type } = left
  if (type.kind !== 'vector' || type.element.class !== 'float') {
    return combineConstants(builder, Op.Multiply, left, right)
  }
  if (isSplat(right)) return builder.emit(Op.Scale, type, [left, right.operands[0]])
  return isSplat(left) ? builder.emit(Op.Scale, type, [right, left.operands[0]]) : undefined
}

function isSplat(vector: Instruction): boolean {
  if (vector.op !== Op.Construct) return false
  const parts = vector.operands
  for (let i = 1; i < parts.length; i++) if (parts[i] !== parts[0]) return false
  return parts[0].type.kind === 'scalar'
}

/** `(x + 1) + 2` is `x + 3`, but only for integers. */
function combineConstants(builder: Builder, op: Op, left: Instruction, right: Instruction): Instruction | undefined {
  if (left.op !== op || !isConstant(right.op) || !isConstant(left.operands[1].op)) return undefined
  if (scalarOf(left.type).class === 'float') return undefined
  return builder.binary(op, left.operands[0], builder.binary(op, left.operands[1], right))
}
