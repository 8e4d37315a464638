import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { ScalarType } from '../../ir/types.ts'
import type { Field } from '../types/types.ts'
import type { EmitContext } from './context.ts'

/** The value of a bit-field within its word, extended by its own type's sign. */
export function readBits(context: EmitContext, word: Instruction, field: Field): Instruction {
  const { builder } = context
  const { offset, width } = field.bits!
  const type = context.irType(field.type) as ScalarType
  const toTop = builder.constants.scalar(type, type.bits - offset - width)
  const toBottom = builder.constants.scalar(type, type.bits - width)
  return builder.binary(Op.ShiftRight, builder.binary(Op.ShiftLeft, builder.convert(word, type), toTop), toBottom)
}

/** The word with one bit-field replaced. */
export function writeBits(context: EmitContext, word: Instruction, field: Field, value: Instruction): Instruction {
  const { builder } = context
  const { offset, width } = field.bits!
  const type = word.type as ScalarType
  const mask = ((1n << BigInt(width)) - 1n) << BigInt(offset)
  const shifted = builder.binary(Op.ShiftLeft, builder.convert(value, type), builder.constants.scalar(type, offset))
  const kept = builder.binary(Op.And, word, builder.constants.scalar(type, ~mask))
  return builder.binary(Op.Or, kept, builder.binary(Op.And, shifted, builder.constants.scalar(type, mask)))
}
