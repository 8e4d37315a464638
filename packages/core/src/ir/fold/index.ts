/** The compiler's one constant folder, and the rewrites that give the same value with fewer instructions. */
import { denseTable } from '../../lists.ts'
import type { Builder } from '../builder.ts'
import type { Instruction } from '../module.ts'
import { isConstant, isFormula, Op, OP_COUNT } from '../ops.ts'
import type { Payload, Scalar } from '../payloads.ts'
import { scalarOf, type Type } from '../types.ts'
import { foldConstruct, foldExtract, foldExtractDynamic, foldInsert, foldShuffle } from './composite.ts'
import { evaluate } from './constant.ts'
import { multiplyOut } from './power.ts'

type Folder = (builder: Builder, type: Type, operands: Instruction[], data: Payload, op: Op) => Instruction | undefined

const FOLDERS = denseTable<Folder>(OP_COUNT, foldArithmetic, {
  [Op.Construct]: foldConstruct,
  [Op.Extract]: foldExtract,
  [Op.ExtractDynamic]: foldExtractDynamic,
  [Op.Insert]: foldInsert,
  [Op.Shuffle]: foldShuffle,
  [Op.Select]: foldSelect,
  [Op.Pow]: foldPower,
})

/** The value of a pure operation, where one is known or a simpler one can be emitted. `operands` is not kept. */
export function fold(
  builder: Builder,
  op: Op,
  type: Type,
  operands: Instruction[],
  data: Payload,
): Instruction | undefined {
  if (!isFormula(op)) return undefined
  return FOLDERS[op](builder, type, operands, data, op)
}

function foldArithmetic(
  builder: Builder,
  type: Type,
  operands: Instruction[],
  _data: Payload,
  op: Op,
): Instruction | undefined {
  let constantCount = 0
  for (let i = 0; i < operands.length; i++) if (isConstant(operands[i].op)) constantCount++
  if (constantCount === operands.length) return evaluate(builder.constants, op, type, operands)
  const first = operands[0]
  if (operands.length === 1) return foldUnary(builder, op, type, first)
  if (constantCount === 0 || operands.length > 2) return undefined
  const second = operands[1]
  if (isConstant(second.op)) return foldIdentity(op, first, second)
  return isCommutative(op) ? foldIdentity(op, second, first) : undefined
}

function foldPower(builder: Builder, type: Type, operands: Instruction[]): Instruction | undefined {
  return multiplyOut(builder, operands[0], operands[1]) ?? foldArithmetic(builder, type, operands, undefined, Op.Pow)
}

function isCommutative(op: Op): boolean {
  switch (op) {
    case Op.Add:
    case Op.Multiply:
    case Op.And:
    case Op.Or:
    case Op.Xor:
    case Op.Equal:
    case Op.NotEqual:
    case Op.Dot:
      return true
    default:
      return false
  }
}

/** The value of a constant scalar, or of a constant vector whose components are all the same. */
function uniformValue(value: Instruction): Scalar | undefined {
  if (value.op === Op.Constant) return value.data as Scalar
  if (value.op !== Op.ConstantComposite || value.type.kind !== 'vector') return undefined
  const parts = value.operands
  for (let i = 1; i < parts.length; i++) if (parts[i] !== parts[0]) return undefined
  return parts[0].data as Scalar
}

function foldUnary(builder: Builder, op: Op, type: Type, operand: Instruction): Instruction | undefined {
  if (op === Op.Bitcast || op === Op.Convert) {
    if (operand.type === type) return operand
    return op === Op.Bitcast && operand.op === op ? builder.bitcast(operand.operands[0], type) : undefined
  }
  const undoesItself = op === Op.Negate || op === Op.Not || op === Op.Transpose
  return undoesItself && operand.op === op ? operand.operands[0] : undefined
}

/** An operation whose right operand leaves the left as it is, or decides the result alone. */
function foldIdentity(op: Op, value: Instruction, constant: Instruction): Instruction | undefined {
  const uniform = uniformValue(constant)
  if (uniform === undefined) return undefined
  const number = Number(uniform)
  if (number !== 0 && number !== 1) return undefined
  const scalarClass = scalarOf(constant.type).class
  if (scalarClass === 'bool') {
    if (op === Op.And) return number === 1 ? value : constant
    if (op === Op.Or) return number === 1 ? constant : value
    if (op === Op.Equal) return number === 1 ? value : undefined
    return (op === Op.NotEqual || op === Op.Xor) && number === 0 ? value : undefined
  }
  if (number === 1) return op === Op.Multiply || op === Op.Divide || op === Op.Scale ? value : undefined
  // Adding 0 to a float changes -0, and multiplying by it does not get rid of a NaN.
  if (scalarClass === 'float') return op === Op.Subtract && Object.is(number, 0) ? value : undefined
  switch (op) {
    case Op.Add:
    case Op.Subtract:
    case Op.Or:
    case Op.Xor:
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return value
    case Op.Multiply:
    case Op.And:
      return constant
    default:
      return undefined
  }
}

function foldSelect(builder: Builder, type: Type, operands: Instruction[]): Instruction | undefined {
  const condition = operands[0]
  const whenTrue = operands[1]
  const whenFalse = operands[2]
  if (whenTrue === whenFalse) return whenTrue
  if (!isConstant(condition.op)) return undefined
  const uniform = uniformValue(condition)
  if (uniform !== undefined) return uniform === 1 ? whenTrue : whenFalse
  const width = condition.operands.length
  const components = condition.operands.map((part, i) => (part.data === 1 ? i : width + i))
  return builder.emit(Op.Shuffle, type, [whenTrue, whenFalse], components)
}
