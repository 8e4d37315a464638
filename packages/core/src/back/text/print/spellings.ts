import { Op } from '../../../ir/ops.ts'

export type Spellings = Partial<Record<Op, string>>

let operators: Spellings | undefined
let functions: Spellings | undefined

export function binaryOperator(op: Op): string | undefined {
  operators ??= {
    [Op.Add]: '+',
    [Op.Subtract]: '-',
    [Op.Multiply]: '*',
    [Op.Scale]: '*',
    [Op.MatrixProduct]: '*',
    [Op.Divide]: '/',
    [Op.Remainder]: '%',
    [Op.And]: '&',
    [Op.Or]: '|',
    [Op.Xor]: '^',
    [Op.ShiftLeft]: '<<',
    [Op.ShiftRight]: '>>',
    [Op.Equal]: '==',
    [Op.NotEqual]: '!=',
    [Op.Less]: '<',
    [Op.LessEqual]: '<=',
    [Op.Greater]: '>',
    [Op.GreaterEqual]: '>=',
  }
  return operators[op]
}

/** For the operations that are a function of the same operands, with one name in both languages. */
export function commonFunction(op: Op): string | undefined {
  functions ??= {
    [Op.Any]: 'any',
    [Op.All]: 'all',
    [Op.Transpose]: 'transpose',
    [Op.Determinant]: 'determinant',
    [Op.Dot]: 'dot',
    [Op.Abs]: 'abs',
    [Op.Sign]: 'sign',
    [Op.Min]: 'min',
    [Op.Max]: 'max',
    [Op.Clamp]: 'clamp',
    [Op.Floor]: 'floor',
    [Op.Ceil]: 'ceil',
    [Op.Trunc]: 'trunc',
    [Op.Fract]: 'fract',
    [Op.Sqrt]: 'sqrt',
    [Op.Step]: 'step',
    [Op.SmoothStep]: 'smoothstep',
    [Op.Length]: 'length',
    [Op.Distance]: 'distance',
    [Op.Cross]: 'cross',
    [Op.Normalize]: 'normalize',
    [Op.Reflect]: 'reflect',
    [Op.Refract]: 'refract',
    [Op.Radians]: 'radians',
    [Op.Degrees]: 'degrees',
    [Op.Sin]: 'sin',
    [Op.Cos]: 'cos',
    [Op.Tan]: 'tan',
    [Op.Asin]: 'asin',
    [Op.Acos]: 'acos',
    [Op.Atan]: 'atan',
    [Op.Sinh]: 'sinh',
    [Op.Cosh]: 'cosh',
    [Op.Tanh]: 'tanh',
    [Op.Pow]: 'pow',
    [Op.Exp]: 'exp',
    [Op.Exp2]: 'exp2',
    [Op.Log]: 'log',
    [Op.Log2]: 'log2',
  }
  return functions[op]
}
