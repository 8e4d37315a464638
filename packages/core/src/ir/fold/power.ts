/** Direct3D's compilers multiply out a small whole power, so shaders raise negative numbers this way. */
import type { Builder } from '../builder.ts'
import type { Instruction } from '../module.ts'
import { Op } from '../ops.ts'
import { constantComponents } from '../rewrite.ts'

const HIGHEST_EXPONENT = 32

/** Undefined unless the exponent is such a constant in every component. */
export function multiplyOut(builder: Builder, base: Instruction, exponent: Instruction): Instruction | undefined {
  const exponents = constantComponents(exponent)
  if (!exponents?.every((each) => Number.isInteger(each) && Math.abs(each) <= HIGHEST_EXPONENT)) return undefined
  if (new Set(exponents).size === 1) return raise(builder, base, exponents[0])
  return builder.vector(exponents.map((each, i) => raise(builder, builder.extract(base, i), each)))
}

function raise(builder: Builder, base: Instruction, exponent: number): Instruction {
  if (exponent === 1) return base
  if (exponent === 0) return builder.constants.splat(base.type, 1)
  if (exponent < 0) return builder.binary(Op.Divide, raise(builder, base, 0), raise(builder, base, -exponent))
  const root = raise(builder, base, Math.floor(exponent / 2))
  const square = builder.binary(Op.Multiply, root, root)
  return exponent % 2 === 0 ? square : builder.binary(Op.Multiply, square, base)
}
