import type { Instruction, SpecConstant } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { Scalar } from '../../ir/payloads.ts'
import { halfToBits } from '../../rounding.ts'
import { BOOL, type ScalarType, type Type, U32 } from '../../ir/types.ts'
import { Decoration, Opcode } from './numbers.generated.ts'
import type { Section } from './section.ts'
import type { Writer } from './writer.ts'

/** Scratch space for reading the bits of a float. */
let floatBits: DataView | undefined

/** Adds the one or two words of a number to the section's last instruction. */
export function addLiteral(section: Section, type: ScalarType, value: Scalar): void {
  if (type.class === 'float') return addFloat(section, type.bits, Number(value))
  if (type.bits !== 64) return section.add(Number(value))
  section.add(Number(BigInt.asUintN(32, BigInt(value))))
  section.add(Number(BigInt.asUintN(32, BigInt(value) >> 32n)))
}

function addFloat(section: Section, bits: number, value: number): void {
  if (bits === 16) return section.add(halfToBits(value))
  floatBits ??= new DataView(new ArrayBuffer(8))
  // The sign and payload of a computed NaN depend on the processor, and the output must not.
  const isNan = Number.isNaN(value)
  if (bits === 32) {
    floatBits.setFloat32(0, value)
    return section.add(isNan ? 0x7fc00000 : floatBits.getInt32(0))
  }
  floatBits.setFloat64(0, value)
  section.add(isNan ? 0 : floatBits.getInt32(4))
  section.add(isNan ? 0x7ff80000 : floatBits.getInt32(0))
}

export class ConstantWriter {
  private readonly writer: Writer
  private readonly uints = new Map<number, number>()
  private readonly nulls = new Map<Type, number>()
  private readonly zeros = new Map<Instruction, boolean>()

  constructor(writer: Writer) {
    this.writer = writer
  }

  uint(value: number): number {
    let id = this.uints.get(value)
    if (id === undefined) this.uints.set(value, (id = this.number(Opcode.Constant, U32, value)))
    return id
  }

  null(type: Type): number {
    let id = this.nulls.get(type)
    if (id === undefined) this.nulls.set(type, (id = this.emit(Opcode.ConstantNull, type)))
    return id
  }

  declare(constant: Instruction): number {
    const { op, type, data } = constant
    if (op === Op.SpecConstant) return this.declareSpecConstant(constant)
    if (op === Op.ConstantComposite) return this.declareComposite(constant)
    if (type === U32) return this.uint(data as number)
    if (type === BOOL) return this.emit(data ? Opcode.ConstantTrue : Opcode.ConstantFalse, type)
    return this.number(Opcode.Constant, type as ScalarType, data as Scalar)
  }

  private declareSpecConstant({ type, data, name }: Instruction): number {
    const { specId, defaultValue } = data as SpecConstant
    const id =
      type === BOOL
        ? this.emit(defaultValue ? Opcode.SpecConstantTrue : Opcode.SpecConstantFalse, type)
        : this.number(Opcode.SpecConstant, type as ScalarType, defaultValue)
    this.writer.name(id, name)
    this.writer.decorate(id, Decoration.SpecId, specId)
    return id
  }

  private declareComposite(constant: Instruction): number {
    const { writer } = this
    const { type, operands } = constant
    if (type.kind === 'vector' ? operands.length === 0 : this.isZero(constant)) return this.null(type)
    writer.checkLimit(operands.length, 'elements in an array value')
    for (let i = 0; i < operands.length; i++) writer.id(operands[i])
    const id = this.emit(Opcode.ConstantComposite, type)
    for (let i = 0; i < operands.length; i++) writer.declarations.add(writer.id(operands[i]))
    return id
  }

  private isZero(constant: Instruction): boolean {
    if (constant.op === Op.Constant) return Object.is(constant.data, 0) || constant.data === 0n
    let isZero = this.zeros.get(constant)
    if (isZero === undefined) {
      isZero = constant.operands.every((part) => this.isZero(part))
      this.zeros.set(constant, isZero)
    }
    return isZero
  }

  private number(opcode: Opcode, type: ScalarType, value: Scalar): number {
    const id = this.emit(opcode, type)
    addLiteral(this.writer.declarations, type, value)
    return id
  }

  private emit(opcode: Opcode, type: Type): number {
    const typeId = this.writer.types.id(type)
    const id = this.writer.newId()
    this.writer.declarations.emit(opcode, typeId, id)
    return id
  }
}
