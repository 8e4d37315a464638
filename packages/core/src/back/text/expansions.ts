/** Operations that neither text language has, in terms of those that both have. */
import type { Builder } from '../../ir/builder.ts'
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { F32, partCount, U32, withScalar } from '../../ir/types.ts'
import type { HelperFunctions } from '../../passes/helper-functions.ts'

const INFINITY_BITS = 0x7f800000

export function insert(builder: Builder, { type, operands: [composite, part], data }: Instruction): Instruction {
  if (type.kind !== 'array') {
    const parts = Array.from({ length: partCount(type) }, (_, i) => (i === data ? part : builder.extract(composite, i)))
    return builder.append(Op.Construct, type, parts)
  }
  const copy = builder.variable(type)
  builder.store(copy, composite)
  builder.store(builder.access(copy, builder.constants.uint(data as number)), part)
  return builder.load(copy)
}

/** For what the language cannot choose between in an expression. */
export function selectByCall(functions: HelperFunctions, { type, operands }: Instruction): Instruction {
  const name = `select_${type.kind === 'struct' ? type.name : type.kind}`
  const parameterNames = ['when_false', 'when_true', 'condition']
  return functions.call({ name, parameterNames, emit: selectByBranch }, operands.toReversed())
}

function selectByBranch(builder: Builder, [whenFalse, whenTrue, condition]: Instruction[]): Instruction {
  const chosen = builder.variable(whenTrue.type, 'chosen')
  builder.store(chosen, whenFalse)
  builder.branch(
    condition,
    builder.nested(() => builder.store(chosen, whenTrue)),
  )
  return builder.load(chosen)
}

/** By the bits, since a driver may assume that no float is infinite or NaN. */
export function classify(builder: Builder, { op, type, operands }: Instruction): Instruction {
  const words = withScalar(type, U32)
  const bits = builder.bitcast(builder.convert(operands[0], F32), words)
  const magnitude = builder.binary(Op.And, bits, builder.constants.splat(words, 0x7fffffff))
  return builder.compare(
    op === Op.IsNan ? Op.Greater : Op.Equal,
    magnitude,
    builder.constants.splat(words, INFINITY_BITS),
  )
}
