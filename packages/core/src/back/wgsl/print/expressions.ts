import { type Instruction, type IrFunction, Space } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import { BOOL, scalarOf, type Type } from '../../../ir/types.ts'
import { Namer } from '../../text/names.ts'
import { oppositeOf } from '../raise/idioms.ts'
import type { Target } from '../target.ts'
import { Literals } from './literals.ts'
import { binaryOperator, builtinFunction } from './spellings.ts'
import { binary, call, type Expression, postfix, primary, unary } from './syntax.ts'
import { TypeNames } from './type-names.ts'

const COMPONENTS = 'xyzw'

/** Writes values. One that has been given a name is that name; any other is written out where it is used. */
export class ExpressionWriter {
  readonly namer = new Namer()
  readonly types: TypeNames
  readonly literals: Literals
  readonly functionNames = new Map<IrFunction, string>()
  private readonly target: Target
  private readonly names = new Map<Instruction, Expression>()

  constructor(target: Target) {
    this.target = target
    this.types = new TypeNames(target, this.namer)
    this.literals = new Literals(this.types, this.namer)
  }

  setName(value: Instruction, name: string): string {
    this.names.set(value, primary(name))
    return name
  }

  /** For a pointer, the reference that can be assigned to. */
  of(value: Instruction): Expression {
    const name = this.names.get(value)
    if (name === undefined) return isConstant(value.op) ? this.literals.of(value) : this.compute(value)
    return isPointerParameter(value) ? unary('*', name) : name
  }

  negationOf(condition: Instruction): Expression {
    if (!this.names.has(condition)) {
      const [left, right] = condition.operands
      if (condition.op === Op.Not) return this.of(left)
      const opposite = oppositeOf(condition)
      if (opposite !== undefined) return binary(binaryOperator(opposite)!, this.of(left), this.of(right))
    }
    return unary('!', this.of(condition))
  }

  compute(value: Instruction): Expression {
    const { op, type, operands, data } = value
    const callee = this.target.builtinCalls.get(value) ?? builtinFunction(op)
    if (callee !== undefined) return this.call(callee, operands)
    const [first, second] = operands
    switch (op) {
      case Op.Load:
        return this.of(first)
      case Op.Access:
      case Op.ExtractDynamic:
        if (second.op === Op.Constant) return this.part(first, second.data as number)
        return postfix(this.of(first), `[${this.of(second).text}]`)
      case Op.Extract:
        return this.part(first, data as number)
      case Op.Shuffle:
        return postfix(this.of(first), `.${(data as number[]).map((index) => COMPONENTS[index]).join('')}`)
      case Op.Construct:
      case Op.Convert:
        return this.call(this.types.of(type), operands)
      case Op.Bitcast:
        return this.call(`bitcast<${this.types.of(type)}>`, operands)
      case Op.Select:
        return this.call('select', operands.toReversed())
      case Op.Negate:
        return unary('-', this.of(first))
      case Op.Not:
        return unary(scalarOf(type) === BOOL ? '!' : '~', this.of(first))
      case Op.Call:
        return this.call(this.functionNames.get(data as IrFunction)!, operands)
      default:
        return binary(operatorOf(op, type), this.of(first), this.of(second))
    }
  }

  private call(callee: string, operands: Instruction[]): Expression {
    return call(
      callee,
      operands.map((operand) => this.argument(operand)),
    )
  }

  private argument(value: Instruction): Expression {
    if (value.space === Space.None) return this.of(value)
    return isPointerParameter(value) ? this.names.get(value)! : unary('&', this.of(value))
  }

  private part(composite: Instruction, index: number): Expression {
    const { type } = composite
    if (type.kind === 'struct') return postfix(this.of(composite), `.${this.types.member(type, index)}`)
    return postfix(this.of(composite), type.kind === 'vector' ? `.${COMPONENTS[index]}` : `[${index}]`)
  }
}

function isPointerParameter({ op, space }: Instruction): boolean {
  return op === Op.Parameter && space !== Space.None
}

function operatorOf(op: Op, type: Type): string {
  if (type === BOOL && op === Op.And) return '&&'
  if (type === BOOL && op === Op.Or) return '||'
  const operator = binaryOperator(op)
  if (operator === undefined) throw new Error(`Operation ${op} reached the WGSL writer`)
  return operator
}
