/** Computes an operation whose operands are all constants. */
import { halfFromBits, halfToBits } from '../../rounding.ts'
import type { ConstantTable } from '../constants.ts'
import type { Instruction } from '../module.ts'
import { Op } from '../ops.ts'
import type { Scalar } from '../payloads.ts'
import { partCount, partType, scalarOf, type ScalarType, type Type, widthOf } from '../types.ts'
import { evaluateGeometry } from './geometry.ts'
import { convertScalar, evaluateScalar } from './scalar.ts'

/** Undefined where the GPU's result is undefined, or a NaN, whose bits a JavaScript number does not keep. */
export function evaluate(
  constants: ConstantTable,
  op: Op,
  type: Type,
  operands: Instruction[],
): Instruction | undefined {
  const first = operands[0]
  switch (op) {
    case Op.Any:
      return constants.bool(scalarsOf(first).includes(1))
    case Op.All:
      return constants.bool(!scalarsOf(first).includes(0))
    case Op.Bitcast:
      return assemble(constants, type, reinterpret(scalarsOf(first), scalarOf(first.type), scalarOf(type)))
    case Op.PackHalves: {
      const [low, high] = scalarsOf(first) as number[]
      return Number.isNaN(low + high) ? undefined : constants.uint(halfToBits(low) | (halfToBits(high) << 16))
    }
    case Op.UnpackHalves: {
      const bits = first.data as number
      return assemble(constants, type, [halfFromBits(bits & 0xffff), halfFromBits(bits >>> 16)])
    }
    case Op.Frexp:
      return evaluateFrexp(constants, type, scalarsOf(first) as number[])
    case Op.Scale:
    case Op.MatrixProduct:
    case Op.Transpose:
    case Op.Determinant:
    case Op.Dot:
    case Op.Length:
    case Op.Distance:
    case Op.Cross:
    case Op.Normalize:
    case Op.FaceForward:
    case Op.Reflect:
    case Op.Refract:
      return assemble(constants, type, evaluateGeometry(op, operands, operands.map(scalarsOf) as number[][]))
    default:
      return evaluateEach(constants, op, type, operands, -1)
  }
}

/** `component` chooses one scalar of the operands that are vectors. */
function evaluateEach(
  constants: ConstantTable,
  op: Op,
  type: Type,
  operands: Instruction[],
  component: number,
): Instruction | undefined {
  if (type.kind === 'vector') {
    const parts: Instruction[] = []
    for (let i = 0; i < type.length; i++) {
      const part = evaluateEach(constants, op, type.element, operands, i)
      if (part === undefined) return undefined
      parts.push(part)
    }
    return constants.composite(type, parts)
  }
  if (type.kind !== 'scalar') return undefined
  const from = scalarOf(operands[0].type)
  const a = scalarAt(operands[0], component)
  const b = operands.length > 1 ? scalarAt(operands[1], component) : a
  const c = operands.length > 2 ? scalarAt(operands[2], component) : a
  const result = op === Op.Convert ? convertScalar(a, from, type) : evaluateScalar(op, from, a, b, c)
  return Number.isNaN(result) ? undefined : constants.scalar(type, result)
}

function scalarAt(constant: Instruction, component: number): Scalar {
  return (constant.op === Op.Constant ? constant : constant.operands[component]).data as Scalar
}

/** Column by column, for a matrix. */
function scalarsOf(constant: Instruction): Scalar[] {
  return constant.op === Op.Constant ? [constant.data as Scalar] : constant.operands.flatMap(scalarsOf)
}

function assemble(constants: ConstantTable, type: Type, scalars: Scalar[], start = 0): Instruction | undefined {
  if (type.kind === 'scalar') return Number.isNaN(scalars[start]) ? undefined : constants.scalar(type, scalars[start])
  const element = partType(type, 0)
  const parts: Instruction[] = []
  for (let i = 0; i < partCount(type); i++) {
    const part = assemble(constants, element, scalars, start + i * widthOf(element))
    if (part === undefined) return undefined
    parts.push(part)
  }
  return constants.composite(type, parts)
}

function reinterpret(scalars: Scalar[], from: ScalarType, to: ScalarType): Scalar[] {
  if (scalars.some(Number.isNaN)) return [NaN]
  const bytes = new DataView(new ArrayBuffer((scalars.length * from.bits) / 8))
  scalars.forEach((scalar, i) => writeScalar(bytes, (i * from.bits) / 8, from, scalar))
  const result: Scalar[] = []
  for (let offset = 0; offset < bytes.byteLength; offset += to.bits / 8) result.push(readScalar(bytes, offset, to))
  return result
}

function writeScalar(bytes: DataView, offset: number, type: ScalarType, value: Scalar): void {
  const isFloat = type.class === 'float'
  if (typeof value === 'bigint') bytes.setBigUint64(offset, value, true)
  else if (type.bits === 64) bytes.setFloat64(offset, value, true)
  else if (type.bits === 16) bytes.setUint16(offset, isFloat ? halfToBits(value) : value, true)
  else if (isFloat) bytes.setFloat32(offset, value, true)
  else bytes.setUint32(offset, value, true)
}

/** An integer comes out unsigned, and takes its sign when it becomes a constant. */
function readScalar(bytes: DataView, offset: number, type: ScalarType): Scalar {
  const isFloat = type.class === 'float'
  if (type.bits === 64) return isFloat ? bytes.getFloat64(offset, true) : bytes.getBigUint64(offset, true)
  if (type.bits === 32) return isFloat ? bytes.getFloat32(offset, true) : bytes.getUint32(offset, true)
  return isFloat ? halfFromBits(bytes.getUint16(offset, true)) : bytes.getUint16(offset, true)
}

function evaluateFrexp(constants: ConstantTable, type: Type, values: number[]): Instruction | undefined {
  if (!values.every(Number.isFinite)) return undefined
  const fractions: number[] = []
  const exponents: number[] = []
  for (let fraction of values) {
    let exponent = 0
    for (; Math.abs(fraction) >= 1; exponent++) fraction /= 2
    for (; fraction !== 0 && Math.abs(fraction) < 0.5; exponent--) fraction *= 2
    fractions.push(fraction)
    exponents.push(exponent)
  }
  const parts = [assemble(constants, partType(type, 0), fractions)!, assemble(constants, partType(type, 1), exponents)!]
  return constants.composite(type, parts)
}
