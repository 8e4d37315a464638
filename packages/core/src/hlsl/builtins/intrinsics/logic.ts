/** Intrinsics of bools. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { EmitContext } from '../../emit/context.ts'
import { hasRows } from '../../emit/values.ts'
import { BOOL, type NumericType } from '../../types/numeric.ts'
import type { BuiltinCall, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { ANYTHING } from '../domains.ts'
import { anyOrAll } from '../emit.ts'
import { byRow, type Form, input, pure, resolved, type Table } from '../rows.ts'
import { resolveRow } from '../signature.ts'

export function logicIntrinsics(): Table {
  return {
    any: quantifier(Op.Any),
    all: quantifier(Op.All),
    and: pure('bool*(bool*, bool*)', undefined, byRow(Op.And)),
    or: pure('bool*(bool*, bool*)', undefined, byRow(Op.Or)),
    select: resolveSelect,
  }
}

function quantifier(op: Op.Any | Op.All): Form {
  return pure('bool(bool*)', undefined, (context, { values, builtin }) =>
    quantify(context, op, values[0], builtin.parameters[0].type as NumericType),
  )
}

/** `any` or `all` of bools in the shape of `type`. */
export function quantify(
  context: EmitContext,
  op: Op.Any | Op.All,
  bools: Instruction,
  type: NumericType,
): Instruction {
  const { builder } = context
  if (!hasRows(type)) return anyOrAll(builder, op, bools)
  let joined = builder.extract(bools, 0)
  for (let row = 1; row < type.rows; row++) {
    joined = builder.binary(op === Op.Any ? Op.Or : Op.And, joined, builder.extract(bools, row))
  }
  return anyOrAll(builder, op, joined)
}

function resolveSelect(name: string, request: BuiltinRequest): BuiltinResolution {
  const { argumentTypes } = request
  const type = argumentTypes[1]
  if (argumentTypes.length === 3 && type.kind !== 'numeric' && type.kind !== 'void' && type.kind !== 'string') {
    return resolved(name, type, [input(BOOL), input(type), input(type)], selectWhole)
  }
  const expand = byRow((builder, [condition, whenTrue, whenFalse]) => builder.select(condition, whenTrue, whenFalse))
  return resolveRow(name, pure('T(bool*, T, T)', ANYTHING, expand), request)
}

function selectWhole({ builder }: EmitContext, { values }: BuiltinCall): Instruction {
  const [condition, whenTrue, whenFalse] = values
  if (condition.op === Op.Constant) return condition.data === 1 ? whenTrue : whenFalse
  const chosen = builder.variable(whenTrue.type)
  builder.branch(
    condition,
    builder.nested(() => builder.store(chosen, whenTrue)),
    builder.nested(() => builder.store(chosen, whenFalse)),
  )
  return builder.load(chosen)
}
