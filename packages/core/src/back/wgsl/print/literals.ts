import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F16, type ScalarType } from '../../../ir/types.ts'
import type { Namer } from '../../text/names.ts'
import { call, type Expression, Precedence, primary } from './syntax.ts'
import type { TypeNames } from './type-names.ts'

const LARGEST_FLOAT = 3.4028234663852886e38
/** From here on, an unsigned number is more likely a mask than a count. */
const SMALLEST_HEXADECIMAL = 0x1000000

/** Spells constants. An `i32` or `f32` has no suffix, since those are what WGSL's abstract numbers become. */
export class Literals {
  readonly helpers: string[] = []
  private readonly types: TypeNames
  private readonly namer: Namer
  private readonly known = new Map<Instruction, Expression>()
  private readonly zeros = new Map<Instruction, boolean>()
  private fromBits: string | undefined

  constructor(types: TypeNames, namer: Namer) {
    this.types = types
    this.namer = namer
  }

  of(constant: Instruction): Expression {
    let literal = this.known.get(constant)
    if (literal === undefined) this.known.set(constant, (literal = this.spell(constant)))
    return literal
  }

  isZero(constant: Instruction): boolean {
    if (constant.op === Op.Constant) return Object.is(constant.data, 0)
    let isZero = this.zeros.get(constant)
    if (isZero === undefined) this.zeros.set(constant, (isZero = constant.operands.every((part) => this.isZero(part))))
    return isZero
  }

  scalar(type: ScalarType, value: number): Expression {
    const typeName = this.types.of(type)
    if (!Number.isFinite(value)) return type === F16 ? call(typeName, [this.nonFinite(value)]) : this.nonFinite(value)
    const text = scalarText(type, value)
    return { text, precedence: text.startsWith('-') ? Precedence.Unary : Precedence.Primary }
  }

  private spell(constant: Instruction): Expression {
    const { type, operands, data } = constant
    if (type.kind === 'scalar') return this.scalar(type, data as number)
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
    const infinity = value > 0 ? '0x7f800000u' : '0xff800000u'
    return call(this.fromBits, [primary(Number.isNaN(value) ? '0x7fc00000u' : infinity)])
  }
}

function scalarText(type: ScalarType, value: number): string {
  switch (type.class) {
    case 'bool':
      return value === 0 ? 'false' : 'true'
    case 'int':
      return String(value)
    case 'uint':
      return value < SMALLEST_HEXADECIMAL ? `${value}u` : `0x${value.toString(16)}u`
    case 'float':
      // Tint rounds a half towards zero, so it needs every digit.
      return type === F16 ? `${decimal(value)}h` : decimal(shortestFloat(value))
  }
}

/** The number of fewest digits that rounds to the same 32-bit float. */
function shortestFloat(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 24) return value
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits))
    if (Math.fround(candidate) === value && Math.abs(candidate) <= LARGEST_FLOAT) return candidate
  }
  return value
}

function decimal(value: number): string {
  if (Object.is(value, -0)) return '-0.0'
  if (Math.abs(value) >= 1e10) return value.toExponential().replace('+', '')
  const text = String(value)
  return Number.isInteger(value) ? `${text}.0` : text
}
