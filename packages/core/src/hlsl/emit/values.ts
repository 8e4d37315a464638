/** Taking values apart and putting them together, by their HLSL types. */
import type { Instruction } from '../../ir/module.ts'
import type * as ir from '../../ir/types.ts'
import { mapList } from '../../lists.ts'
import type { NumericType } from '../types/numeric.ts'
import type { EmitContext } from './context.ts'

/** Whether the IR holds it as rows, in a matrix or an array, and not as one scalar or vector. */
export function hasRows(type: NumericType): boolean {
  return type.rows > 1 && type.columns > 1
}

/**
 * Applies an operation on scalars or vectors to operands of one shape, row by row where they are matrices.
 * `result` is the type of the whole result.
 */
export function mapRows(
  context: EmitContext,
  result: NumericType,
  operands: Instruction[],
  operation: (operands: Instruction[]) => Instruction,
): Instruction {
  if (!hasRows(result)) return operation(operands)
  const { builder } = context
  const rows: Instruction[] = []
  for (let row = 0; row < result.rows; row++) {
    rows.push(operation(mapList(operands, (operand) => builder.extract(operand, row))))
  }
  return builder.construct(context.irType(result), rows)
}

/** The component at `index`, counted row by row. */
export function componentOf(context: EmitContext, value: Instruction, type: NumericType, index: number): Instruction {
  const { builder } = context
  if (!hasRows(type)) return builder.extract(value, index)
  return builder.extract(builder.extract(value, Math.floor(index / type.columns)), index % type.columns)
}

/** The scalars of a value, row by row. */
export function componentsOf(context: EmitContext, value: Instruction, type: NumericType): Instruction[] {
  const { builder } = context
  const rowCount = hasRows(type) ? type.rows : 1
  const scalars: Instruction[] = []
  for (let row = 0; row < rowCount; row++) {
    const vector = rowCount === 1 ? value : builder.extract(value, row)
    for (let i = 0; i < type.size / rowCount; i++) scalars.push(builder.extract(vector, i))
  }
  return scalars
}

/** The inverse of `componentsOf`. The scalars already have the right type. */
export function fromComponents(context: EmitContext, type: NumericType, scalars: Instruction[]): Instruction {
  const { builder } = context
  if (!hasRows(type)) return builder.vector(scalars)
  const rows: Instruction[] = []
  for (let at = 0; at < type.size; at += type.columns) rows.push(builder.vector(scalars.slice(at, at + type.columns)))
  return builder.construct(context.irType(type), rows)
}

export function irScalarOf(context: EmitContext, type: NumericType): ir.ScalarType {
  return context.irType(type.scalar) as ir.ScalarType
}
