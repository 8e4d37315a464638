import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { BOOL, F32, scalarOf, U32 } from '../../../ir/types.ts'
import type { Spellings } from '../../text/print/spellings.ts'
import { call, conditional, type Expression, postfix } from '../../text/print/syntax.ts'
import { ValueWriter } from '../../text/print/values.ts'
import { numericHelper } from '../helpers.ts'
import type { Target } from '../target.ts'
import { GlslLiterals } from './literals.ts'
import { GlslTypeNames, holdsArrays, INNER_ARRAY } from './type-names.ts'

/** Those that WGSL calls otherwise. */
const FUNCTIONS: Spellings = {
  [Op.RoundEven]: 'roundEven',
  [Op.InverseSqrt]: 'inversesqrt',
  [Op.FaceForward]: 'faceforward',
  [Op.Atan2]: 'atan',
  [Op.PackHalves]: 'packHalf2x16',
  [Op.UnpackHalves]: 'unpackHalf2x16',
}

/** For the operations that give a vector of bools, which no operator does. */
const VECTOR_TESTS: Spellings = {
  [Op.Not]: 'not',
  [Op.Equal]: 'equal',
  [Op.NotEqual]: 'notEqual',
  [Op.Less]: 'lessThan',
  [Op.LessEqual]: 'lessThanEqual',
  [Op.Greater]: 'greaterThan',
  [Op.GreaterEqual]: 'greaterThanEqual',
}

export class ExpressionWriter extends ValueWriter {
  readonly types: GlslTypeNames
  readonly literals: GlslLiterals
  private readonly target: Target

  constructor(target: Target) {
    super(target, target.namer)
    this.target = target
    this.types = new GlslTypeNames(target, this.namer)
    this.literals = new GlslLiterals(this.types)
  }

  protected ownForm(value: Instruction): Expression | undefined {
    const { op, type, operands } = value
    switch (op) {
      case Op.Access:
      case Op.Extract:
      case Op.ExtractDynamic:
        return holdsArrays(operands[0].type) ? postfix(this.commonForm(value), `.${INNER_ARRAY}`) : undefined
      case Op.Construct:
        return call(this.types.of(type), this.types.argumentsOf(type, this.all(operands)))
      case Op.Select:
        return this.select(value)
      case Op.Bitcast:
        return this.call(this.bitcast(value), operands)
      default: {
        const callee = type.kind === 'vector' && type.element === BOOL ? VECTOR_TESTS[op] : FUNCTIONS[op]
        return callee === undefined ? undefined : this.call(callee, operands)
      }
    }
  }

  protected call(callee: string, operands: Instruction[]): Expression {
    return call(callee, this.all(operands))
  }

  private all(operands: Instruction[]): Expression[] {
    return operands.map((operand) => this.of(operand))
  }

  private select({ type, operands }: Instruction): Expression {
    const [condition, whenTrue, whenFalse] = operands
    if (condition.type === BOOL) return conditional(this.of(condition), this.of(whenTrue), this.of(whenFalse))
    if (scalarOf(type) === F32) return this.call('mix', operands.toReversed())
    return this.call(numericHelper(this.target, 'select', type), operands)
  }

  private bitcast({ type, operands }: Instruction): string {
    const from = scalarOf(operands[0].type)
    const to = scalarOf(type)
    if (from === F32) return to === U32 ? 'floatBitsToUint' : 'floatBitsToInt'
    if (to === F32) return from === U32 ? 'uintBitsToFloat' : 'intBitsToFloat'
    return this.types.of(type)
  }
}
