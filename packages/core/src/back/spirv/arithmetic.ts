import type { Instruction } from '../../ir/module.ts'
import { isArithmetic, Op } from '../../ir/ops.ts'
import { BOOL, scalarOf, type Type, U16, U32, U64, widthOf, withScalar } from '../../ir/types.ts'
import { Decoration, Glsl, Opcode } from './numbers.generated.ts'
import { columnOf, coreOpcode, extendedOperation } from './operations.ts'
import type { Writer } from './writer.ts'

export function writeArithmetic(writer: Writer, instruction: Instruction): void {
  const { op, operands } = instruction
  const scalar = scalarOf(operands[0].type).class
  if (op === Op.Remainder && scalar === 'int') return writeSignedRemainder(writer, instruction)
  if (op === Op.Sign && scalar === 'uint') return writeUnsignedSign(writer, instruction)

  const column = columnOf(scalar)
  const opcode = op === Op.Scale || op === Op.MatrixProduct ? productOpcode(instruction) : coreOpcode(op, column)
  if (opcode !== Opcode.Nop) {
    writer.define(instruction, opcode)
  } else {
    const operation = extendedOperation(op, column)
    if (operation === 0) throw new Error(`operation ${op} of the IR has no form in SPIR-V`)
    writer.defineExtended(instruction, operation)
  }
  writer.addOperands(operands)
  if (writer.module.preciseAt !== undefined && scalar === 'float' && canContract(op)) {
    writer.decorate(writer.id(instruction), Decoration.NoContraction)
  }
}

const OTHER_CONTRACTIBLE = [Op.Negate, Op.Scale, Op.MatrixProduct, Op.Dot, Op.Fma]

function canContract(op: Op): boolean {
  return isArithmetic(op) || OTHER_CONTRACTIBLE.includes(op)
}

function productOpcode({ op, operands }: Instruction): Opcode {
  const startsWithVector = operands[0].type.kind === 'vector'
  if (op === Op.Scale) return startsWithVector ? Opcode.VectorTimesScalar : Opcode.MatrixTimesScalar
  if (startsWithVector) return Opcode.VectorTimesMatrix
  return operands[1].type.kind === 'vector' ? Opcode.MatrixTimesVector : Opcode.MatrixTimesMatrix
}

/** Vulkan leaves `OpSRem` undefined for negative operands. */
function writeSignedRemainder(writer: Writer, instruction: Instruction): void {
  const { type, operands } = instruction
  const dividend = writer.id(operands[0])
  const divisor = writer.id(operands[1])
  const quotient = writer.temporary(Opcode.SDiv, type, dividend, divisor)
  writer.define(instruction, Opcode.ISub, dividend, writer.temporary(Opcode.IMul, type, divisor, quotient))
}

/** The lesser of the value and one. */
function writeUnsignedSign(writer: Writer, instruction: Instruction): void {
  const { type, operands } = instruction
  const allBits = writer.temporary(Opcode.Not, type, writer.constants.null(type))
  const one = writer.temporary(Opcode.SNegate, type, allBits)
  writer.defineExtended(instruction, Glsl.UMin)
  writer.addOperands(operands)
  writer.code.add(one)
}

export function writeConvert(writer: Writer, instruction: Instruction): void {
  const from = scalarOf(instruction.operands[0].type)
  const to = scalarOf(instruction.type)
  let value = writer.id(instruction.operands[0])
  let opcode: Opcode
  if (from === to) opcode = Opcode.CopyObject
  else if (from.class === 'float' && to.class === 'float') opcode = Opcode.FConvert
  else if (from.class === 'float') opcode = to.class === 'int' ? Opcode.ConvertFToS : Opcode.ConvertFToU
  else if (to.class === 'float') opcode = from.class === 'int' ? Opcode.ConvertSToF : Opcode.ConvertUToF
  else if (from.bits === to.bits) opcode = Opcode.Bitcast
  else if (from.class === 'int') opcode = Opcode.SConvert
  else if (to.class === 'uint') opcode = Opcode.UConvert
  else {
    // Only `OpUConvert` extends with zeros, and its result has to be unsigned.
    const unsigned = { 1: U32, 16: U16, 32: U32, 64: U64 }[to.bits]
    value = writer.temporary(Opcode.UConvert, withScalar(instruction.type, unsigned), value)
    opcode = Opcode.Bitcast
  }
  writer.define(instruction, opcode, value)
}

/** Before SPIR-V 1.4, a select needs one bool for each component. */
export function widenCondition(writer: Writer, condition: number, selected: Type): number {
  if (writer.minor >= 4 || selected.kind !== 'vector') return condition
  const id = writer.temporary(Opcode.CompositeConstruct, withScalar(selected, BOOL))
  for (let i = 0; i < widthOf(selected); i++) writer.code.add(condition)
  return id
}

export function writeSelect(writer: Writer, instruction: Instruction): void {
  const { type, operands } = instruction
  const given = writer.id(operands[0])
  const condition = operands[0].type === BOOL ? widenCondition(writer, given, type) : given
  writer.define(instruction, Opcode.Select, condition, writer.id(operands[1]), writer.id(operands[2]))
}
