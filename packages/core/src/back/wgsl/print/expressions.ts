import { type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { Namer } from '../../text/names.ts'
import { Angles, call, type Expression, primary, unary } from '../../text/print/syntax.ts'
import { ValueWriter } from '../../text/print/values.ts'
import type { Target } from '../target.ts'
import { WgslLiterals } from './literals.ts'
import { WGSL_VOCABULARY } from './reserved.ts'
import { WGSL_FUNCTIONS } from './spellings.ts'
import { TypeNames } from './type-names.ts'

export class ExpressionWriter extends ValueWriter {
  readonly types: TypeNames
  readonly literals: WgslLiterals

  constructor(target: Target) {
    super(target, new Namer(WGSL_VOCABULARY))
    this.types = new TypeNames(target, this.namer)
    this.literals = new WgslLiterals(this.types, this.namer)
  }

  override of(value: Instruction): Expression {
    return isPointerParameter(value) ? unary('*', super.of(value)) : super.of(value)
  }

  protected ownForm({ op, type, operands }: Instruction): Expression | undefined {
    if (op === Op.Bitcast) return this.call(`bitcast<${this.types.of(type)}>`, operands)
    if (op === Op.Select) return this.call('select', operands.toReversed())
    const callee = WGSL_FUNCTIONS[op]
    return callee === undefined ? undefined : this.call(callee, operands)
  }

  protected call(callee: string, operands: Instruction[]): Expression {
    const parts = operands.map((operand) => this.argument(operand))
    // In `f(a < b, c > d)`, WGSL would take `<b, c>` for template arguments.
    let closesTemplate = false
    for (let i = parts.length - 1; i >= 0; i--) {
      const { text, angles } = parts[i]
      if (closesTemplate && angles & Angles.Opening) parts[i] = primary(`(${text})`)
      if (angles & Angles.Closing) closesTemplate = true
    }
    return call(callee, parts)
  }

  private argument(value: Instruction): Expression {
    if (value.space === Space.None) return this.of(value)
    return isPointerParameter(value) ? super.of(value) : unary('&', this.of(value))
  }
}

function isPointerParameter({ op, space }: Instruction): boolean {
  return op === Op.Parameter && space !== Space.None
}
