/** Intrinsics of numbers that share a word: halves, bytes and the two words of a sum. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F32, I16, I32, type ScalarType, U16, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import type { BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { INTEGERS } from '../domains.ts'
import { clampBetween, compareWith, like, mapComponents, reduce, vectorOfNumbers, withNumber } from '../emit.ts'
import { byRow, type Expansion, type Form, mismatch, pure, type Table } from '../rows.ts'
import { resolveRow } from '../signature.ts'
import { dotProduct } from './geometry.ts'

export function packingIntrinsics(): Table {
  return {
    f16tof32: pure('float*(uint*)', undefined, byRow(unpackHalves)),
    f32tof16: pure('uint*(float*)', undefined, byRow(packHalves)),
    D3DCOLORtoUBYTE4: pure('int4(float4)', undefined, byRow(colorToBytes)),

    unpack_s8s16: pure('int16_t4(uint)', undefined, unpackAs(I16)),
    unpack_u8u16: pure('uint16_t4(uint)', undefined, unpackAs(U16)),
    unpack_s8s32: pure('int4(uint)', undefined, unpackAs(I32)),
    unpack_u8u32: pure('uint4(uint)', undefined, unpackAs(U32)),
    pack_s8: pure('uint(S4)', INTEGERS, ({ builder }, { values }) => packBytes(builder, values[0])),
    pack_u8: pure('uint(S4)', INTEGERS, ({ builder }, { values }) => packBytes(builder, values[0])),
    pack_clamp_s8: packClamped(-128, 127),
    pack_clamp_u8: packClamped(0, 255),

    dot4add_u8packed: pure('uint(uint, uint, uint)', undefined, addDotOfBytes(U32)),
    dot4add_i8packed: pure('int(uint, uint, int)', undefined, addDotOfBytes(I32)),
    dot2add: pure('float(float2, float2, float)', undefined, byRow(addDotOfHalves)),
    msad4: pure('uint4(uint, uint2, uint4)', undefined, byRow(addMaskedDifferences)),
    AddUint64: resolveWideSum,
  }
}

function unpackHalves(builder: Builder, [words]: Instruction[]): Instruction {
  return mapComponents(builder, words, (word) =>
    builder.extract(builder.emit(Op.UnpackHalves, vectorOf(F32, 2), [word]), 0),
  )
}

function packHalves(builder: Builder, [floats]: Instruction[]): Instruction {
  return builder.emit(Op.HalfBits, vectorOf(U32, widthOf(floats.type)), [floats])
}

/** A little over 255, so that a colour made from a byte gives that byte again when it is truncated. */
const COLOR_SCALE = 255.001953

function colorToBytes(builder: Builder, [color]: Instruction[]): Instruction {
  return builder.convert(withNumber(builder, Op.Multiply, builder.swizzle(color, [2, 1, 0, 3]), COLOR_SCALE), I32)
}

/** Four components of `scalar`, whose class says whether the bytes have signs. */
function unpackBytes(builder: Builder, word: Instruction, scalar: ScalarType): Instruction {
  const wide = builder.convert(word, scalar.class === 'int' ? I32 : U32)
  const atTop = builder.binary(Op.ShiftLeft, builder.splat(wide, 4), vectorOfNumbers(builder, wide, [24, 16, 8, 0]))
  return builder.convert(withNumber(builder, Op.ShiftRight, atTop, 24), scalar)
}

function unpackAs(scalar: ScalarType): Expansion {
  return ({ builder }, { values }) => unpackBytes(builder, values[0], scalar)
}

function packBytes(builder: Builder, integers: Instruction): Instruction {
  const bytes = withNumber(builder, Op.And, builder.convert(integers, U32), 0xff)
  const shifts = vectorOfNumbers(builder, builder.constants.uint(0), [0, 8, 16, 24])
  return reduce(builder, Op.Or, builder.binary(Op.ShiftLeft, bytes, shifts))
}

function packClamped(low: number, high: number): Form {
  return pure('uint(int4)', undefined, ({ builder }, { values }) =>
    packBytes(builder, clampBetween(builder, values[0], low, high)),
  )
}

function addDotOfBytes(scalar: ScalarType): Expansion {
  return byRow((builder, [a, b, total]) => {
    const product = dotProduct(builder, unpackBytes(builder, a, scalar), unpackBytes(builder, b, scalar))
    return builder.binary(Op.Add, product, total)
  })
}

/** Halves of either width become floats, in which their products are exact. */
function addDotOfHalves(builder: Builder, [a, b, total]: Instruction[]): Instruction {
  return builder.binary(Op.Add, dotProduct(builder, a, b), total)
}

/** Compares the reference with each run of four bytes in the source. Its zero bytes do not count. */
function addMaskedDifferences(builder: Builder, [reference, source, totals]: Instruction[]): Instruction {
  const wanted = unpackBytes(builder, reference, U32)
  const isIgnored = compareWith(builder, Op.Equal, wanted, 0)
  const words = [0, 1].map((i) => unpackBytes(builder, builder.extract(source, i), U32))
  const sums = [0, 1, 2, 3].map((start) => {
    const run = builder.emit(Op.Shuffle, wanted.type, words.slice(), [start, start + 1, start + 2, start + 3])
    const gaps = builder.binary(Op.Subtract, builder.binary(Op.Max, wanted, run), builder.binary(Op.Min, wanted, run))
    return reduce(builder, Op.Add, builder.select(isIgnored, like(builder, gaps, 0), gaps))
  })
  return builder.binary(Op.Add, totals, builder.vector(sums))
}

function resolveWideSum(name: string, request: BuiltinRequest): BuiltinResolution {
  const [first] = request.argumentTypes
  if (first?.kind !== 'numeric' || first.size % 2 !== 0) return mismatch(name, request, 'two of uint2, or of uint4')
  const type = first.size === 2 ? 'uint2' : 'uint4'
  return resolveRow(name, pure(`${type}(${type}, ${type})`, undefined, byRow(addWithCarries)), request)
}

function addWithCarries(builder: Builder, [a, b]: Instruction[]): Instruction {
  const sums = builder.binary(Op.Add, a, b)
  const overflows = builder.convert(builder.compare(Op.Less, sums, a), U32)
  const carries: Instruction[] = []
  for (let i = 0; i < widthOf(a.type); i += 2) carries.push(builder.constants.uint(0), builder.extract(overflows, i))
  return builder.binary(Op.Add, sums, builder.vector(carries))
}
