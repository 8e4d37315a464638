import type { Instruction, IrFunction } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import { BOOL, scalarOf, type StructType, type Type } from '../../../ir/types.ts'
import { oppositeOf } from '../idioms.ts'
import type { Namer } from '../names.ts'
import type { TextTarget } from '../target.ts'
import type { Literals } from './literals.ts'
import { binaryOperator, commonFunction } from './spellings.ts'
import { binary, type Expression, postfix, primary, unary } from './syntax.ts'

const COMPONENTS = 'xyzw'

export interface TypeSpeller {
  of(type: Type): string
  member(type: StructType, index: number): string
}

/** Writes values. One that has been given a name is that name; any other is written out where it is used. */
export abstract class ValueWriter {
  readonly functionNames = new Map<IrFunction, string>()
  readonly namer: Namer
  abstract readonly types: TypeSpeller
  abstract readonly literals: Literals
  protected readonly names = new Map<Instruction, Expression>()
  private readonly builtinCalls: ReadonlyMap<Instruction, string>

  constructor({ builtinCalls }: TextTarget, namer: Namer) {
    this.builtinCalls = builtinCalls
    this.namer = namer
  }

  /** For an operation that the language writes in its own way. */
  protected abstract ownForm(value: Instruction): Expression | undefined
  protected abstract call(callee: string, operands: Instruction[]): Expression

  setName(value: Instruction, name: string): string {
    this.names.set(value, primary(name))
    return name
  }

  /** For a pointer, the reference that can be assigned to. */
  of(value: Instruction): Expression {
    return this.names.get(value) ?? (isConstant(value.op) ? this.literals.of(value) : this.compute(value))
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
    const callee = this.builtinCalls.get(value)
    return callee === undefined ? (this.ownForm(value) ?? this.commonForm(value)) : this.call(callee, value.operands)
  }

  /** Both would be written alike. */
  areAlike(first: Instruction, second: Instruction): boolean {
    if (first === second) return true
    if (first.op !== second.op || this.names.has(first) || this.names.has(second)) return false
    if (first.op === Op.Constant) return Object.is(first.data, second.data)
    return (
      first.type === second.type &&
      areEqualPayloads(first, second) &&
      this.builtinCalls.get(first) === this.builtinCalls.get(second) &&
      first.operands.length === second.operands.length &&
      first.operands.every((operand, i) => this.areAlike(operand, second.operands[i]))
    )
  }

  protected commonForm({ op, type, operands, data }: Instruction): Expression {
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
      case Op.Negate:
        return unary('-', this.of(first))
      case Op.Not:
        return unary(scalarOf(type) === BOOL ? '!' : '~', this.of(first))
      case Op.Call:
        return this.call(this.functionNames.get(data as IrFunction)!, operands)
      default: {
        const callee = commonFunction(op)
        if (callee !== undefined) return this.call(callee, operands)
        return binary(operatorOf(op, type), this.of(first), this.of(second))
      }
    }
  }

  private part(composite: Instruction, index: number): Expression {
    const { type } = composite
    if (type.kind === 'struct') return postfix(this.of(composite), `.${this.types.member(type, index)}`)
    return postfix(this.of(composite), type.kind === 'vector' ? `.${COMPONENTS[index]}` : `[${index}]`)
  }
}

function areEqualPayloads({ op, data }: Instruction, other: Instruction): boolean {
  if (op !== Op.Shuffle) return data === other.data
  return (data as number[]).every((component, i) => component === (other.data as number[])[i])
}

function operatorOf(op: Op, type: Type): string {
  if (type === BOOL && op === Op.And) return '&&'
  if (type === BOOL && op === Op.Or) return '||'
  const operator = binaryOperator(op)
  if (operator === undefined) throw new Error(`Operation ${op} reached a printer`)
  return operator
}
