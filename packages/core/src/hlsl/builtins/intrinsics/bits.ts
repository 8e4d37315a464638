/** Counting and reinterpreting bits. The IR counts only in 32 bits, so other widths are widened or split. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import {
  F16,
  F32,
  F64,
  I16,
  I32,
  scalarOf,
  type ScalarType,
  U16,
  U32,
  vectorOf,
  withScalar,
} from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { componentsOf, fromComponents } from '../../emit/values.ts'
import type { NumericType } from '../../types/numeric.ts'
import type { BuiltinCall } from '../builtin.ts'
import { BITS_16, BITS_32, INTEGERS } from '../domains.ts'
import { compareWith, mapComponents, withNumber } from '../emit.ts'
import { byRow, type Expansion, pure, type Table } from '../rows.ts'

export function bitIntrinsics(): Table {
  return {
    countbits: pure('uint*(T)', INTEGERS, byRow(countBits)),
    firstbitlow: pure('uint*(T)', INTEGERS, byRow(findLowBit)),
    firstbithigh: pure('uint*(T)', INTEGERS, byRow(findHighBit)),
    reversebits: pure('T(T)', INTEGERS, byRow(reverseBits)),

    asfloat: pure('float*(T)', BITS_32, reinterpretAs(F32)),
    asint: pure('int*(T)', BITS_32, reinterpretAs(I32)),
    asuint: [
      pure('uint*(T)', BITS_32, reinterpretAs(U32)),
      { signature: 'void(double*, out uint*, out uint*)', expand: splitDoubles },
    ],
    asdouble: pure('double*(uint*, uint*)', undefined, byRow(joinDoubles)),
    asfloat16: pure('float16_t*(T)', BITS_16, reinterpretAs(F16)),
    asint16: pure('int16_t*(T)', BITS_16, reinterpretAs(I16)),
    asuint16: pure('uint16_t*(T)', BITS_16, reinterpretAs(U16)),
  }
}

function reinterpretAs(scalar: ScalarType): Expansion {
  return byRow((builder, operands) => builder.bitcast(operands[0], withScalar(operands[0].type, scalar)))
}

/** Up to 32 bits of an integer, with zeros above. */
function lowWord(builder: Builder, x: Instruction): Instruction {
  return builder.convert(scalarOf(x.type) === I16 ? builder.convert(x, U16) : x, U32)
}

function highWord(builder: Builder, x: Instruction): Instruction {
  return builder.convert(withNumber(builder, Op.ShiftRight, x, 32), U32)
}

function countBits(builder: Builder, [x]: Instruction[]): Instruction {
  const low = builder.unary(Op.BitCount, lowWord(builder, x))
  if (scalarOf(x.type).bits < 64) return low
  return builder.binary(Op.Add, low, builder.unary(Op.BitCount, highWord(builder, x)))
}

/** Setting bit 5 adds 32 to a position, and leaves the -1 for none as it is. */
function positionInHighWord(builder: Builder, op: Op, word: Instruction): Instruction {
  return withNumber(builder, Op.Or, builder.unary(op, word), 32)
}

function findLowBit(builder: Builder, [x]: Instruction[]): Instruction {
  const low = builder.unary(Op.FindLowBit, lowWord(builder, x))
  if (scalarOf(x.type).bits < 64) return low
  return builder.binary(Op.Min, low, positionInHighWord(builder, Op.FindLowBit, highWord(builder, x)))
}

function findHighBit(builder: Builder, [x]: Instruction[]): Instruction {
  const scalar = scalarOf(x.type)
  const isSigned = scalar.class === 'int'
  if (scalar.bits < 64) {
    return builder.convert(builder.unary(Op.FindHighBit, builder.convert(x, isSigned ? I32 : U32)), U32)
  }
  const bits = isSigned ? builder.binary(Op.Xor, x, withNumber(builder, Op.ShiftRight, x, 63)) : x
  const high = highWord(builder, bits)
  return builder.select(
    compareWith(builder, Op.Equal, high, 0),
    builder.unary(Op.FindHighBit, lowWord(builder, bits)),
    positionInHighWord(builder, Op.FindHighBit, high),
  )
}

function reverseBits(builder: Builder, [x]: Instruction[]): Instruction {
  const scalar = scalarOf(x.type)
  if (scalar.bits === 32) return builder.unary(Op.BitReverse, x)
  const low = builder.unary(Op.BitReverse, lowWord(builder, x))
  if (scalar.bits === 16) return builder.convert(withNumber(builder, Op.ShiftRight, low, 16), scalar)
  const high = builder.convert(builder.unary(Op.BitReverse, highWord(builder, x)), scalar)
  return builder.binary(Op.Or, withNumber(builder, Op.ShiftLeft, builder.convert(low, scalar), 32), high)
}

function joinDoubles(builder: Builder, [lows, highs]: Instruction[]): Instruction {
  return mapComponents(builder, lows, (low, i) =>
    builder.bitcast(builder.vector([low, builder.extract(highs, i)]), F64),
  )
}

function splitDoubles(context: EmitContext, { values, places, builtin }: BuiltinCall): undefined {
  const { builder } = context
  const doubles = componentsOf(context, values[0], builtin.parameters[0].type as NumericType)
  const pairs = doubles.map((double) => builder.bitcast(double, vectorOf(U32, 2)))
  for (const half of [0, 1]) {
    const words = pairs.map((pair) => builder.extract(pair, half))
    places[half + 1].store(fromComponents(context, builtin.parameters[1].type as NumericType, words))
  }
}
