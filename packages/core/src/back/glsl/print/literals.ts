import type { Instruction } from '../../../ir/module.ts'
import type { ScalarType } from '../../../ir/types.ts'
import { Literals } from '../../text/print/literals.ts'
import { nonFiniteBits, numberLiteral } from '../../text/print/numbers.ts'
import { call, type Expression, primary } from '../../text/print/syntax.ts'
import type { GlslTypeNames } from './type-names.ts'

export class GlslLiterals extends Literals {
  private readonly types: GlslTypeNames

  constructor(types: GlslTypeNames) {
    super()
    this.types = types
  }

  scalar(type: ScalarType, value: number): Expression {
    return Number.isFinite(value) ? numberLiteral(type, value) : call('uintBitsToFloat', [nonFiniteBits(value)])
  }

  /** Of the constructor of a composite. */
  argumentsOf(constant: Instruction): Expression[] {
    const { type, operands } = constant
    if (type.kind === 'matrix' && this.isZero(constant)) return [primary('0.0')]
    const isSplat = type.kind === 'vector' && operands.every((part) => part === operands[0])
    const parts = (isSplat ? operands.slice(0, 1) : operands).map((part) => this.of(part))
    return this.types.argumentsOf(type, parts)
  }

  protected composite(constant: Instruction): Expression {
    return call(this.types.of(constant.type), this.argumentsOf(constant))
  }
}
