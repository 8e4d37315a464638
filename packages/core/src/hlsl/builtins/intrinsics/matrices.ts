/** `mul`, `transpose` and `determinant`. The IR's columns are HLSL's rows, so the operands of each product swap. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { EmitContext } from '../../emit/context.ts'
import { componentOf, fromComponents, hasRows, mapRows } from '../../emit/values.ts'
import { commonScalar, concrete, type NumericType } from '../../types/numeric.ts'
import type { BuiltinCall, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { FLOATS, NUMBERS } from '../domains.ts'
import { input, mismatch, resolved, type Table } from '../rows.ts'
import { dotProduct } from './geometry.ts'

export function matrixIntrinsics(): Table {
  return { mul: resolveProduct, transpose: resolveTranspose, determinant: resolveDeterminant }
}

function resolveProduct(name: string, request: BuiltinRequest): BuiltinResolution {
  const [a, b] = request.argumentTypes
  if (request.argumentTypes.length !== 2 || a.kind !== 'numeric' || b.kind !== 'numeric') {
    return mismatch(name, request, 'two scalars, vectors or matrices')
  }
  const scalar = NUMBERS.choose(commonScalar(a, b))!
  if (isFactor(a, b) || isFactor(b, a)) {
    const [left, right] = [a.withScalar(scalar), b.withScalar(scalar)]
    return resolved(name, isFactor(a, b) ? right : left, [input(left), input(right)], scale, true)
  }

  // A vector is a row on the left and a column on the right. The longer of the sides that meet is cut.
  const inner = Math.min(a.columns, b.shape === 'matrix' ? b.rows : b.columns)
  const left = a.shape === 'matrix' ? scalar.matrix(a.rows, inner) : scalar.vector(inner)
  const right = b.shape === 'matrix' ? scalar.matrix(inner, b.columns) : scalar.vector(inner)
  let result = scalar
  if (a.shape === 'matrix') result = b.shape === 'matrix' ? scalar.matrix(a.rows, b.columns) : scalar.vector(a.rows)
  else if (b.shape === 'matrix') result = scalar.vector(b.columns)
  return resolved(name, result, [input(left), input(right)], multiply, true)
}

/** Whether `type` just scales `other`. A single component does, unless the two fit as matrices. */
function isFactor(type: NumericType, other: NumericType): boolean {
  if (type.shape === 'scalar') return true
  return type.size === 1 && other.shape !== 'scalar' && (hasRows(other) || (other.shape === 'vector' && other.size > 1))
}

function scale(context: EmitContext, { values, builtin }: BuiltinCall): Instruction {
  const { builder } = context
  const type = builtin.returnType as NumericType
  const [scaled, factor] = values[0].type.kind === 'scalar' ? [values[1], values[0]] : values
  if (type.class === 'float' && type.size > 1) return builder.emit(Op.Scale, scaled.type, [scaled, factor])
  const factors = builder.splat(factor, hasRows(type) ? type.columns : type.size)
  return mapRows(context, type, [scaled], ([row]) => builder.binary(Op.Multiply, row, factors))
}

function multiply(context: EmitContext, { values: [a, b], builtin }: BuiltinCall): Instruction {
  const { builder } = context
  const result = builtin.returnType as NumericType
  if (a.type.kind === 'matrix' || b.type.kind === 'matrix') {
    return builder.emit(Op.MatrixProduct, context.irType(result), [b, a])
  }
  if (result.size === 1) return dotProduct(builder, a, b)

  const left = builtin.parameters[0].type as NumericType
  const right = builtin.parameters[1].type as NumericType
  const width = right.shape === 'matrix' ? right.columns : 1
  const rows = linesOf(context, a, left, left.rows, left.columns, 1)
  const columns = linesOf(context, b, right, width, 1, width)
  const products = rows.flatMap((row) => columns.map((column) => dotProduct(builder, row, column)))
  return fromComponents(context, result, products)
}

/** The rows or columns of a value, as vectors. Both steps count components. */
function linesOf(
  context: EmitContext,
  value: Instruction,
  type: NumericType,
  count: number,
  betweenLines: number,
  withinLine: number,
): Instruction[] {
  if (count === 1) return [value]
  const lines: Instruction[] = []
  for (let line = 0; line < count; line++) {
    const scalars: Instruction[] = []
    for (let i = 0; i < type.size / count; i++) {
      scalars.push(componentOf(context, value, type, line * betweenLines + i * withinLine))
    }
    lines.push(context.builder.vector(scalars))
  }
  return lines
}

function resolveTranspose(name: string, request: BuiltinRequest): BuiltinResolution {
  const [given] = request.argumentTypes
  if (request.argumentTypes.length !== 1 || given.kind !== 'numeric') return mismatch(name, request, 'one matrix')
  const type = concrete(given)
  return resolved(name, type.matrix(type.columns, type.rows), [input(type)], transpose, true)
}

function transpose(context: EmitContext, { values, builtin }: BuiltinCall): Instruction {
  const type = builtin.parameters[0].type as NumericType
  if (!hasRows(type)) return values[0]
  const result = context.irType(builtin.returnType)
  if (type.class === 'float') return context.builder.emit(Op.Transpose, result, values)
  return context.builder.construct(result, linesOf(context, values[0], type, type.columns, 1, type.columns))
}

function resolveDeterminant(name: string, request: BuiltinRequest): BuiltinResolution {
  const [given] = request.argumentTypes
  if (request.argumentTypes.length !== 1 || given.kind !== 'numeric' || given.rows !== given.columns) {
    return mismatch(name, request, 'one square matrix')
  }
  const scalar = FLOATS.choose(given.scalar)!
  return resolved(name, scalar, [input(given.withScalar(scalar))], determinant, true)
}

function determinant(context: EmitContext, { values, builtin }: BuiltinCall): Instruction {
  if (values[0].type.kind === 'scalar') return values[0]
  return context.builder.emit(Op.Determinant, context.irType(builtin.returnType), values)
}
