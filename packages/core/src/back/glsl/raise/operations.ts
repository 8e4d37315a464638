/** Rewrites the operations that GLSL lacks, or leaves undefined where Direct3D does not. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op, usesImage } from '../../../ir/ops.ts'
import type { Derivative } from '../../../ir/payloads.ts'
import { constantComponents, rewriteModule } from '../../../ir/rewrite.ts'
import { BOOL, I32, scalarOf, U32, withScalar } from '../../../ir/types.ts'
import { HelperFunctions } from '../../../passes/helper-functions.ts'
import { classify, insert, selectByCall } from '../../text/expansions.ts'
import { callHelper, type NumericHelperName } from '../helpers.ts'
import type { Target } from '../target.ts'
import { Samplers } from './samplers.ts'
import { raiseImageOperation } from './texture-calls.ts'

const BIT_HELPERS: Partial<Record<Op, NumericHelperName>> = {
  [Op.BitCount]: 'bitCount',
  [Op.BitReverse]: 'reverseBits',
  [Op.FindLowBit]: 'lowestBit',
  [Op.FindHighBit]: 'highestBit',
}

export function raiseOperations(target: Target): void {
  const samplers = new Samplers(target)
  const functions = new HelperFunctions(target.builder)
  rewriteModule(target.builder, (instruction) => {
    if (target.builtinCalls.has(instruction)) return undefined
    return usesImage(instruction.op)
      ? raiseImageOperation(target, samplers, instruction)
      : raise(target, functions, instruction)
  })
}

function raise(target: Target, functions: HelperFunctions, instruction: Instruction): Instruction | undefined {
  const { builder } = target
  const { op, type, operands } = instruction
  const [first, second, third] = operands
  switch (op) {
    case Op.Insert:
      return insert(builder, instruction)
    case Op.Select:
      return type.kind === 'struct' || type.kind === 'array' ? selectByCall(functions, instruction) : undefined
    case Op.And:
    case Op.Or:
    case Op.Xor:
      return scalarOf(type) === BOOL ? logical(builder, instruction) : undefined
    case Op.Remainder:
      return scalarOf(type) === U32 ? undefined : callHelper(target, op, 'remainder', operands)
    case Op.Abs:
      return scalarOf(type) === U32 ? first : undefined
    case Op.Sign:
      return scalarOf(type) === U32 ? builder.binary(Op.Min, first, builder.constants.splat(type, 1)) : undefined
    case Op.Clamp:
      return ascend(second, third) ? undefined : builder.binary(Op.Min, builder.binary(Op.Max, first, second), third)
    case Op.SmoothStep:
      return ascend(first, second) ? undefined : callHelper(target, op, 'smoothstep', operands)
    case Op.Fma:
      return builder.binary(Op.Add, builder.binary(Op.Multiply, first, second), third)
    case Op.IsNan:
    case Op.IsInf:
      return classify(builder, instruction)
    case Op.Frexp:
      return frexp(builder, instruction)
    case Op.Derivative: {
      const { axis } = instruction.data as Derivative
      if (axis === 'y') return callHelper(target, op, 'ddy', operands)
      return target.call(op, axis === 'x' ? 'dFdx' : 'fwidth', type, operands)
    }
    default:
      return BIT_HELPERS[op] === undefined ? undefined : countBits(target, instruction)
  }
}

function ascend(low: Instruction, high: Instruction): boolean {
  const highs = constantComponents(high)
  return highs !== undefined && (constantComponents(low)?.every((each, i) => each < highs[i]) ?? false)
}

/** GLSL's logical operators take no vectors. */
function logical(builder: Builder, { op, type, operands }: Instruction): Instruction | undefined {
  if (op === Op.Xor) return builder.append(Op.NotEqual, type, operands)
  if (type === BOOL) return undefined
  const words = withScalar(type, U32)
  const converted = operands.map((operand) => builder.append(Op.Convert, words, [operand]))
  return builder.append(Op.Convert, type, [builder.append(op, words, converted)])
}

function countBits(target: Target, { op, type, operands: [value] }: Instruction): Instruction {
  const { builder } = target
  let bits = value
  if (op === Op.FindHighBit && scalarOf(value.type) === I32) {
    const sign = builder.binary(Op.ShiftRight, value, builder.constants.splat(value.type, 31))
    bits = builder.binary(Op.Xor, value, sign)
  }
  return builder.convert(callHelper(target, op, BIT_HELPERS[op]!, [builder.convert(bits, U32)]), scalarOf(type))
}

/** Numbers too small to be normal count as zero, as they do in Direct3D. */
function frexp(builder: Builder, { type, operands: [value] }: Instruction): Instruction {
  const words = withScalar(value.type, U32)
  const word = (bits: number): Instruction => builder.constants.splat(words, bits)
  const bits = builder.bitcast(value, words)
  const field = builder.binary(Op.And, builder.binary(Op.ShiftRight, bits, word(23)), word(0xff))
  const isZero = builder.compare(Op.Equal, field, word(0))
  const scaled = builder.binary(Op.Or, builder.binary(Op.And, bits, word(0x807fffff)), word(0x3f000000))
  const exponent = builder.select(isZero, word(0), builder.binary(Op.Subtract, field, word(126)))
  const fraction = builder.select(isZero, value, builder.bitcast(scaled, value.type))
  return builder.construct(type, [fraction, builder.convert(exponent, I32)])
}
