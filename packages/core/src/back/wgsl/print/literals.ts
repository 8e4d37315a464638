import type { Instruction } from '../../../ir/module.ts'
import { F16, type ScalarType } from '../../../ir/types.ts'
import type { Namer } from '../../text/names.ts'
import { Literals } from '../../text/print/literals.ts'
import { nonFiniteBits, numberLiteral } from '../../text/print/numbers.ts'
import { call, type Expression } from '../../text/print/syntax.ts'
import type { TypeNames } from './type-names.ts'

/** Spells constants. An `i32` or `f32` has no suffix, since those are what WGSL's abstract numbers become. */
export class WgslLiterals extends Literals {
  readonly helpers: string[] = []
  private readonly types: TypeNames
  private readonly namer: Namer
  private fromBits: string | undefined

  constructor(types: TypeNames, namer: Namer) {
    super()
    this.types = types
    this.namer = namer
  }

  scalar(type: ScalarType, value: number): Expression {
    const typeName = this.types.of(type)
    if (!Number.isFinite(value)) return type === F16 ? call(typeName, [this.nonFinite(value)]) : this.nonFinite(value)
    return numberLiteral(type, value)
  }

  protected composite(constant: Instruction): Expression {
    const { type, operands } = constant
    let parts = operands
    if (type.kind !== 'vector') parts = this.isZero(constant) ? [] : operands
    else if (operands.every((part) => part === operands[0])) parts = [operands[0]]
    return call(
      this.types.of(type),
      parts.map((part) => this.of(part)),
    )
  }

  /** A function hides the bits from WGSL's evaluation of constants, which would reject them. */
  private nonFinite(value: number): Expression {
    if (this.fromBits === undefined) {
      this.fromBits = this.namer.global('float_from_bits')
      this.helpers.push(`fn ${this.fromBits}(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}`)
    }
    return call(this.fromBits, [nonFiniteBits(value)])
  }
}
