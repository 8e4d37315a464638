import { describe, expect, test } from 'vitest'
import { Builder } from '../builder.ts'
import { Module } from '../module.ts'
import { Op } from '../ops.ts'
import { F16, F32, F64, I16, I32, I64, matrixOf, U32, U64, vectorOf } from '../types.ts'

const builder = new Builder(new Module('compute'))
const { constants } = builder
const floats = (...values) => builder.vector(values.map((value) => constants.float(value)))
const unknown = (type) => builder.load(builder.variable(type))
const apply = (op, type, values) =>
  builder.emit(
    op,
    type,
    values.map((value) => constants.scalar(type, value)),
  )

describe('constants', () => {
  test.each([
    ['Add', I16, [32767, 1], -32768],
    ['Add', F32, [16777216, 1], 16777216],
    ['Add', F16, [2048, 1], 2048],
    ['Multiply', U32, [0xffffffff, 0xffffffff], 1],
    ['Multiply', U64, [1n << 63n, 2n], 0n],
    ['Divide', I32, [-7, 2], -3],
    ['Remainder', I32, [-7, 2], -1],
    ['Remainder', F32, [-7.5, 2], -1.5],
    ['ShiftRight', I32, [-8, 1], -4],
    ['ShiftRight', U32, [0x80000000, 31], 1],
    ['ShiftRight', I64, [-8n, 1n], -4n],
    ['RoundEven', F32, [-2.5], -2],
    ['Min', F32, [NaN, 3], 3],
    ['FindHighBit', I32, [-1], -1],
    ['FindHighBit', U32, [0xffffffff], 31],
    ['FindLowBit', U32, [0], 0xffffffff],
  ])('%s folds, case %#', (op, type, values, expected) => {
    expect(apply(Op[op], type, values).data).toBe(expected)
  })

  test.each([
    ['Divide', I32, [1, 0]],
    ['Divide', F32, [1, 0]],
    ['Divide', I32, [-2147483648, -1]],
    ['Sqrt', F32, [-1]],
    ['Pow', F32, [-2, 2.5]],
    ['Log', F32, [0]],
  ])('%s is left to the GPU where it is undefined, case %#', (op, type, values) => {
    expect(apply(Op[op], type, values).op).toBe(Op[op])
  })

  test('a float that is out of range saturates', () => {
    expect(builder.convert(constants.float(1e20), I32).data).toBe(2147483647)
    expect(builder.convert(constants.float(-1), U32).data).toBe(0)
    expect(builder.convert(constants.float(1e30), U64).data).toBe((1n << 64n) - 1n)
  })

  test('a 64-bit integer is rounded to a float only once', () => {
    expect(builder.convert(constants.scalar(U64, (1n << 60n) + (1n << 36n) + 1n), F32).data).toBe(2 ** 60 + 2 ** 37)
  })

  test('a bitcast may change the width, but never makes a NaN', () => {
    expect(builder.bitcast(builder.vector([constants.uint(0), constants.uint(0x3ff00000)]), F64).data).toBe(1)
    expect(builder.bitcast(constants.uint(0x7fc00001), F32).op).toBe(Op.Bitcast)
  })

  test('a matrix multiplies by its columns', () => {
    const matrix = builder.construct(matrixOf(vectorOf(F32, 3), 2), [floats(1, 2, 3), floats(4, 5, 6)])
    expect(builder.emit(Op.MatrixProduct, vectorOf(F32, 3), [matrix, floats(1, 10)])).toBe(floats(41, 52, 63))
    expect(builder.emit(Op.MatrixProduct, vectorOf(F32, 2), [floats(1, 10, 100), matrix])).toBe(floats(321, 654))
  })

  test('an index that is out of range gives zero', () => {
    expect(builder.emit(Op.ExtractDynamic, F32, [floats(1, 2), constants.int(5)]).data).toBe(0)
  })
})

describe('values that are not known', () => {
  test('adding zero is dropped for integers, but not for floats', () => {
    const integer = unknown(I32)
    expect(builder.binary(Op.Add, constants.int(0), integer)).toBe(integer)
    expect(builder.binary(Op.Add, unknown(F32), constants.float(0)).op).toBe(Op.Add)
  })

  test('a vector that is taken apart and put together is itself', () => {
    const vector = unknown(vectorOf(F32, 3))
    expect(builder.vector([0, 1, 2].map((i) => builder.extract(vector, i)))).toBe(vector)
    expect(builder.swizzle(builder.swizzle(vector, [1, 2, 0]), [2, 0, 1])).toBe(vector)
  })

  test('a component is found through constructors and inserts', () => {
    const [pair, first, second] = [unknown(vectorOf(F32, 2)), unknown(F32), unknown(F32)]
    const vector = builder.insert(builder.construct(vectorOf(F32, 3), [pair, first]), 0, second)
    expect(builder.extract(vector, 2)).toBe(first)
    expect(builder.extract(vector, 0)).toBe(second)
  })
})
