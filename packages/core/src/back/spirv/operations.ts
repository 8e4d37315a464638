/** The operations that are one SPIR-V instruction with the same operands. */
import { Op, OP_COUNT } from '../../ir/ops.ts'
import type { ScalarClass } from '../../ir/types.ts'
import { Glsl, Opcode } from './numbers.generated.ts'

/** The instruction depends on the first operand's scalars. A missing column repeats the one before it. */
type Row<Code> = readonly [op: Op, float: Code, int?: Code, uint?: Code, bool?: Code]

function coreRows(): Row<Opcode>[] {
  return [
    [Op.ExtractDynamic, Opcode.VectorExtractDynamic],
    [Op.Bitcast, Opcode.Bitcast],
    [Op.Negate, Opcode.FNegate, Opcode.SNegate],
    [Op.Not, Opcode.Not, Opcode.Not, Opcode.Not, Opcode.LogicalNot],
    [Op.Add, Opcode.FAdd, Opcode.IAdd],
    [Op.Subtract, Opcode.FSub, Opcode.ISub],
    [Op.Multiply, Opcode.FMul, Opcode.IMul],
    [Op.Divide, Opcode.FDiv, Opcode.SDiv, Opcode.UDiv],
    [Op.Remainder, Opcode.FRem, Opcode.Nop, Opcode.UMod],
    [Op.And, Opcode.BitwiseAnd, Opcode.BitwiseAnd, Opcode.BitwiseAnd, Opcode.LogicalAnd],
    [Op.Or, Opcode.BitwiseOr, Opcode.BitwiseOr, Opcode.BitwiseOr, Opcode.LogicalOr],
    [Op.Xor, Opcode.BitwiseXor, Opcode.BitwiseXor, Opcode.BitwiseXor, Opcode.LogicalNotEqual],
    [Op.ShiftLeft, Opcode.ShiftLeftLogical],
    [Op.ShiftRight, Opcode.Nop, Opcode.ShiftRightArithmetic, Opcode.ShiftRightLogical],
    [Op.Equal, Opcode.FOrdEqual, Opcode.IEqual, Opcode.IEqual, Opcode.LogicalEqual],
    [Op.NotEqual, Opcode.FUnordNotEqual, Opcode.INotEqual, Opcode.INotEqual, Opcode.LogicalNotEqual],
    [Op.Less, Opcode.FOrdLessThan, Opcode.SLessThan, Opcode.ULessThan],
    [Op.LessEqual, Opcode.FOrdLessThanEqual, Opcode.SLessThanEqual, Opcode.ULessThanEqual],
    [Op.Greater, Opcode.FOrdGreaterThan, Opcode.SGreaterThan, Opcode.UGreaterThan],
    [Op.GreaterEqual, Opcode.FOrdGreaterThanEqual, Opcode.SGreaterThanEqual, Opcode.UGreaterThanEqual],
    [Op.Any, Opcode.Any],
    [Op.All, Opcode.All],
    [Op.Transpose, Opcode.Transpose],
    [Op.Dot, Opcode.Dot],
    [Op.Abs, Opcode.Nop, Opcode.Nop, Opcode.CopyObject],
    [Op.IsNan, Opcode.IsNan],
    [Op.IsInf, Opcode.IsInf],
    [Op.BitCount, Opcode.BitCount],
    [Op.BitReverse, Opcode.BitReverse],
  ]
}

function extendedRows(): Row<Glsl>[] {
  return [
    [Op.Determinant, Glsl.Determinant],
    [Op.Abs, Glsl.FAbs, Glsl.SAbs],
    [Op.Sign, Glsl.FSign, Glsl.SSign],
    [Op.Min, Glsl.NMin, Glsl.SMin, Glsl.UMin],
    [Op.Max, Glsl.NMax, Glsl.SMax, Glsl.UMax],
    [Op.Clamp, Glsl.NClamp, Glsl.SClamp, Glsl.UClamp],
    [Op.Floor, Glsl.Floor],
    [Op.Ceil, Glsl.Ceil],
    [Op.Trunc, Glsl.Trunc],
    [Op.RoundEven, Glsl.RoundEven],
    [Op.Fract, Glsl.Fract],
    [Op.Sqrt, Glsl.Sqrt],
    [Op.InverseSqrt, Glsl.InverseSqrt],
    [Op.Fma, Glsl.Fma],
    [Op.Step, Glsl.Step],
    [Op.SmoothStep, Glsl.SmoothStep],
    [Op.Length, Glsl.Length],
    [Op.Distance, Glsl.Distance],
    [Op.Cross, Glsl.Cross],
    [Op.Normalize, Glsl.Normalize],
    [Op.FaceForward, Glsl.FaceForward],
    [Op.Reflect, Glsl.Reflect],
    [Op.Refract, Glsl.Refract],
    [Op.Frexp, Glsl.FrexpStruct],
    [Op.Radians, Glsl.Radians],
    [Op.Degrees, Glsl.Degrees],
    [Op.Sin, Glsl.Sin],
    [Op.Cos, Glsl.Cos],
    [Op.Tan, Glsl.Tan],
    [Op.Asin, Glsl.Asin],
    [Op.Acos, Glsl.Acos],
    [Op.Atan, Glsl.Atan],
    [Op.Sinh, Glsl.Sinh],
    [Op.Cosh, Glsl.Cosh],
    [Op.Tanh, Glsl.Tanh],
    [Op.Atan2, Glsl.Atan2],
    [Op.Pow, Glsl.Pow],
    [Op.Exp, Glsl.Exp],
    [Op.Exp2, Glsl.Exp2],
    [Op.Log, Glsl.Log],
    [Op.Log2, Glsl.Log2],
    [Op.FindLowBit, Glsl.FindILsb],
    [Op.FindHighBit, Glsl.FindSMsb, Glsl.FindSMsb, Glsl.FindUMsb],
    [Op.UnpackHalves, Glsl.UnpackHalf2x16],
  ]
}

const COLUMNS = 4

export function columnOf(scalar: ScalarClass): number {
  if (scalar === 'float') return 0
  if (scalar === 'int') return 1
  return scalar === 'uint' ? 2 : 3
}

function tableOf(rows: Row<number>[]): Uint16Array {
  const table = new Uint16Array(OP_COUNT * COLUMNS)
  for (const row of rows) {
    for (let column = 0; column < COLUMNS; column++) {
      table[row[0] * COLUMNS + column] = row[Math.min(column + 1, row.length - 1)]!
    }
  }
  return table
}

let core: Uint16Array | undefined
let extended: Uint16Array | undefined

/** `Nop` where there is none. */
export function coreOpcode(op: Op, column: number): Opcode {
  return (core ??= tableOf(coreRows()))[op * COLUMNS + column]
}

/** 0 where there is none. */
export function extendedOperation(op: Op, column: number): Glsl | 0 {
  return (extended ??= tableOf(extendedRows()))[op * COLUMNS + column]
}
