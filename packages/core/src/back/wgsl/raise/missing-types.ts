/**
 * Takes 16-bit integers and 64-bit numbers out of a module whose buffers are already raised. The former do all that they
 * do in HLSL. The latter are only moved, reinterpreted and converted.
 */
import { type Instruction, Space } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import { rewriteModule, walkModule } from '../../../ir/rewrite.ts'
import { F32, F64, I32, scalarOf, type ScalarType, type Type, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import { HelperFunctions } from '../../../passes/helper-functions.ts'
import { isWgslScalar, refuseScalar } from '../support.ts'
import type { Target } from '../target.ts'
import { DOUBLE_TO_FLOAT, holderOf, scalarIn, TWO_WORDS, wordsOf, wrapTo16Bits } from './held-scalars.ts'

const MAY_OVERFLOW = [Op.Add, Op.Subtract, Op.Multiply, Op.Divide, Op.Negate, Op.Not, Op.Abs, Op.ShiftLeft, Op.Subgroup]
const MOVES = [Op.Variable, Op.Access, Op.Load, Op.Store, Op.Call, Op.Return, Op.Construct, Op.Extract, Op.Insert]

/** That of a scalar, a vector or a matrix. */
function missingScalarOf(type: Type): ScalarType | undefined {
  const isNumeric = type.kind === 'scalar' || type.kind === 'vector' || type.kind === 'matrix'
  return isNumeric && !isWgslScalar(scalarOf(type)) ? scalarOf(type) : undefined
}

export function replaceMissingTypes(target: Target): void {
  new Replacer(target).run()
}

class Replacer {
  private readonly target: Target
  private readonly functions: HelperFunctions
  private readonly types = new Map<Type, Type>()
  private readonly constants = new Map<Instruction, Instruction>()

  constructor(target: Target) {
    this.target = target
    this.functions = new HelperFunctions(target.builder)
  }

  run(): void {
    const { module, builder } = this.target
    const formerOperandTypes = new Map<Instruction, Type[]>()
    const changes = ({ type }: Instruction): boolean => this.typeFor(type) !== type
    walkModule(module, (instruction) => {
      const { operands } = instruction
      if (!changes(instruction) && !operands.some(changes)) return
      formerOperandTypes.set(
        instruction,
        operands.map(({ type }) => type),
      )
    })

    for (const global of module.globals) {
      global.pointer.type = this.typeFor(global.pointer.type)
      global.initializer &&= this.constantFor(global.initializer)
    }
    for (const constant of module.specConstants) constant.type = this.typeFor(constant.type)
    for (const each of module.functions) {
      each.returnType = this.typeFor(each.returnType)
      for (const parameter of each.parameters) parameter.type = this.typeFor(parameter.type)
    }
    rewriteModule(builder, (instruction) => {
      const operandTypes = formerOperandTypes.get(instruction)
      return operandTypes && this.replace(instruction, operandTypes)
    })
  }

  private typeFor(type: Type): Type {
    let held = this.types.get(type)
    if (held === undefined) this.types.set(type, (held = this.createType(type)))
    return held
  }

  private createType(type: Type): Type {
    const { types } = this.target.module
    if (type.kind === 'scalar') return holderOf(type)
    if (type.kind === 'struct') {
      const members = type.members.map((member) => ({ ...member, type: this.typeFor(member.type) }))
      return members.every((member, i) => member.type === type.members[i].type)
        ? type
        : types.struct(type.name, members)
    }
    if (type.kind !== 'vector' && type.kind !== 'matrix' && type.kind !== 'array') return type
    const element = this.typeFor(type.element)
    if (element === type.element) return type
    const isVector = type.kind === 'vector' && element.kind === 'scalar'
    return isVector ? vectorOf(element, type.length) : types.array(element, type.length)
  }

  private constantFor(constant: Instruction): Instruction {
    if (!isConstant(constant.op) || this.typeFor(constant.type) === constant.type) return constant
    let held = this.constants.get(constant)
    if (held === undefined) this.constants.set(constant, (held = this.createConstant(constant)))
    return held
  }

  private createConstant({ op, type, operands, data }: Instruction): Instruction {
    const { constants } = this.target.module
    const held = this.typeFor(type)
    if (op === Op.Constant && held.kind === 'scalar') return constants.scalar(held, data as number)
    const parts = operands.map((part) => this.constantFor(part))
    if (op === Op.Constant) {
      const bytes = new DataView(new ArrayBuffer(8))
      if (type === F64) bytes.setFloat64(0, data as number, true)
      else bytes.setBigUint64(0, data as bigint, true)
      parts.push(...[0, 4].map((offset) => constants.uint(bytes.getUint32(offset, true))))
    }
    return constants.composite(held, parts)
  }

  private replace(instruction: Instruction, operandTypes: Type[]): Instruction | undefined {
    const { builder } = this.target
    const { op, type, operands, data, at } = instruction
    operands.forEach((operand, i) => (operands[i] = this.constantFor(operand)))
    instruction.type = this.typeFor(type)
    const components = (): Instruction[] => operands.flatMap((operand, i) => this.split(operand, operandTypes[i]))
    const from = operandTypes.length > 0 ? operandTypes[0] : type

    if (op === Op.Bitcast) {
      const words = wordsOf(builder, components(), scalarOf(from))
      return this.join(type, (i) => scalarIn(builder, words, scalarOf(type), i))
    }
    const wide = [type, ...operandTypes].map(missingScalarOf).find((scalar) => scalar?.bits === 64)
    if (wide === undefined) {
      if (op === Op.Convert) return this.convertInteger(operands[0], scalarOf(type))
      const mayBeLonger = MAY_OVERFLOW.includes(op) || (op === Op.Load && operands[0].space === Space.Input)
      if (missingScalarOf(type) === undefined || !mayBeLonger) return undefined
      builder.block.push(instruction)
      return wrapTo16Bits(builder, instruction)
    }
    if (op === Op.Shuffle || (op === Op.Construct && type.kind === 'vector')) {
      const parts = components()
      return this.join(type, (i) => parts[op === Op.Shuffle ? (data as number[])[i] : i])
    }
    if (op === Op.Convert && type.kind !== 'matrix') {
      const parts = components()
      const convert = (i: number): Instruction | undefined => this.convertWide(parts[i], scalarOf(from), scalarOf(type))
      return this.join(type, (i) => convert(i) ?? refuseScalar(this.target, wide, at))
    }
    if (MOVES.includes(op) || (op === Op.Select && from.kind === 'scalar')) return undefined
    return refuseScalar(this.target, wide, at)
  }

  private split(value: Instruction, formerType: Type): Instruction[] {
    if (formerType.kind === 'scalar') return [value]
    return Array.from({ length: widthOf(formerType) }, (_, i) => this.target.builder.extract(value, i))
  }

  private join(formerType: Type, componentAt: (index: number) => Instruction): Instruction {
    const parts = Array.from({ length: widthOf(formerType) }, (_, i) => componentAt(i))
    return parts.length === 1 ? parts[0] : this.target.builder.construct(this.typeFor(formerType), parts)
  }

  /** From or to a 16-bit integer. */
  private convertInteger(value: Instruction, to: ScalarType): Instruction {
    const { builder } = this.target
    const converted = builder.convert(value, holderOf(to) as ScalarType)
    return isWgslScalar(to) ? converted : wrapTo16Bits(builder, converted)
  }

  private convertWide(value: Instruction, from: ScalarType, to: ScalarType): Instruction | undefined {
    const { builder } = this.target
    if (from === F64 && to === F32) return this.functions.call(DOUBLE_TO_FLOAT, [value])
    if (from.class === 'float' || to.class === 'float') return undefined
    if (from.bits === 64) return to.bits === 64 ? value : this.convertInteger(builder.extract(value, 0), to)
    const { constants } = builder
    const high = value.type === I32 ? builder.binary(Op.ShiftRight, value, constants.int(31)) : constants.uint(0)
    return builder.construct(TWO_WORDS, [builder.convert(value, U32), builder.convert(high, U32)])
  }
}
