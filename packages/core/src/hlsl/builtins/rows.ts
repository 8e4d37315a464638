/** What the tables of intrinsics and methods are made of. */
import type { Stage } from '../../api/options.ts'
import type { Builder } from '../../ir/builder.ts'
import type { Instruction } from '../../ir/module.ts'
import type { Op } from '../../ir/ops.ts'
import { mapRows } from '../emit/values.ts'
import type { NumericType } from '../types/numeric.ts'
import { type Type, typeName } from '../types/types.ts'
import type { BuiltinParameter, BuiltinRefusal, BuiltinRequest, BuiltinResolution, ResolvedBuiltin } from './builtin.ts'
import type { Domain } from './domains.ts'

export type Expansion = ResolvedBuiltin['expand']

export interface Form {
  /**
   * Such as `T(T, out T)`. A call has one generic scalar and one generic shape, found from its `in` arguments.
   * - `T` has both, and `V` too, but is never a matrix.
   * - `S` is the scalar, and `S3` a vector of it.
   * - `bool*` has the shape.
   * - Any other name is that very type.
   */
  readonly signature: string
  /** What the generic scalar may be. */
  readonly domain?: Domain
  readonly stages?: readonly Stage[]
  readonly isFoldable?: boolean
  readonly expand: Expansion
}

/** For what no signature describes. With numeric arguments, its answer must not depend on the options. */
export type Resolver = (name: string, request: BuiltinRequest) => BuiltinResolution

/** Several forms differ in their number of parameters. */
export type Row = Form | readonly Form[] | Resolver
export type Table = Record<string, Row>

/** Works on scalars or vectors, and may keep `operands`. */
export type Operation = (builder: Builder, operands: Instruction[]) => Instruction

/** A function of its arguments alone. */
export function pure(signature: string, domain: Domain | undefined, expand: Expansion): Form {
  return { signature, domain, isFoldable: true, expand }
}

/** Takes matrices row by row. An `Op` has the type of its first operand. */
export function byRow(operation: Op | Operation): Expansion {
  const apply: Operation =
    typeof operation === 'function'
      ? operation
      : (builder, operands) => builder.emit(operation, operands[0].type, operands)
  return (context, call) =>
    mapRows(context, call.builtin.returnType as NumericType, call.values, (row) => apply(context.builder, row))
}

export function input(type: Type): BuiltinParameter {
  return { type, direction: 'in' }
}

export function output(type: Type): BuiltinParameter {
  return { type, direction: 'out' }
}

export function resolved(
  name: string,
  returnType: Type,
  parameters: readonly BuiltinParameter[],
  expand: Expansion,
  isFoldable = false,
): ResolvedBuiltin {
  return { name, parameters, returnType, isFoldable, expand }
}

/** `forms` says what it takes instead. */
export function mismatch(name: string, request: BuiltinRequest, forms: string): BuiltinRefusal {
  const given = request.argumentTypes.map(typeName).join(', ')
  return { code: 'no-matching-overload', message: `'${name}' cannot take (${given}); it takes ${forms}` }
}

/** A row for what is known, and refused. */
export function unsupported(reason: string): Resolver {
  return (name) => ({ code: 'unsupported', message: `'${name}' is not supported: ${reason}` })
}
