/** Recovers declarations, assignments, chains of `if` and the forms of loops from the IR. A language spells them. */
import { type Position, WHOLE_FILE } from '../../../diagnostics/span.ts'
import type { Block, Instruction, IrFunction } from '../../../ir/module.ts'
import { isComparison, isConstant, Op, readsTexels } from '../../../ir/ops.ts'
import type { SwitchCases } from '../../../ir/payloads.ts'
import { BOOL, type ScalarType, type Type } from '../../../ir/types.ts'
import { rootOf } from '../../../ir/walk.ts'
import { appendAll } from '../../../lists.ts'
import { Schedule } from '../schedule.ts'
import type { TextTarget } from '../target.ts'
import { binaryOperator } from './spellings.ts'
import { breakIf, cutChain, Exit, exitsOf, ifElse, type Simple, simple, type Statement, update } from './statements.ts'
import { postfix } from './syntax.ts'
import type { ValueWriter } from './values.ts'

const LONGEST_CHAIN = 24

export interface Case {
  readonly labels: string[]
  readonly isDefault: boolean
  /** It does not end in `break`. */
  readonly body: Statement[]
}

export interface Switch {
  readonly selector: string
  /** One of them is the default. */
  readonly cases: Case[]
  readonly exits: Exit
  readonly at: Position
}

export interface Loop {
  /** The condition before each round, where it is one expression. */
  readonly test: Instruction | undefined
  readonly body: Statement[]
  /** Where it is a `for`: the declaration of its own counter, if it has one, and the step after each round. */
  readonly initializer: Simple | undefined
  readonly step: Simple | undefined
  /** What else runs after each round, and after `continue`. */
  readonly continuing: Statement[]
  /** The condition after each round. */
  readonly repeats: Instruction | undefined
  readonly exits: Exit
  readonly at: Position
}

interface Declaration {
  readonly variable: Instruction
  readonly statement: Simple
  /** The namer's mark from just before it. */
  readonly scope: number
}

export abstract class BodyWriter<Target extends TextTarget, Values extends ValueWriter> {
  protected readonly target: Target
  protected readonly values: Values
  protected readonly schedule: Schedule
  /** The latest, which a loop that follows at once may take as its initialiser. */
  private latest: Declaration | undefined
  private functionAt = WHOLE_FILE

  constructor(target: Target, values: Values) {
    this.target = target
    this.values = values
    this.schedule = new Schedule(target)
  }

  /** With no `value`, the variable starts as zero. */
  protected abstract declaration(name: string, type: Type, value: string | undefined, isMutable: boolean): string
  /** Whether a variable that starts as this aggregate of zeros is better declared with no value. */
  protected abstract omitsZero(type: Type, isMutable: boolean): boolean
  protected abstract zeroOf(type: Type): string
  protected abstract spellSwitch(recovered: Switch): Statement
  protected abstract spellLoop(recovered: Loop): Statement

  /** The parameters must have their names by now. */
  protected body({ body, returnType, at }: IrFunction): Statement[] {
    this.functionAt = at
    const statements = this.block(body)
    const last = statements.at(-1)
    if (returnType.kind === 'void') {
      if (last?.kind === 'simple' && last.exits === Exit.Return) statements.pop()
    } else if (exitsOf(statements) & Exit.Next) {
      statements.push(simple(`return ${this.zeroOf(returnType)}`, at, Exit.Return))
    }
    return statements
  }

  protected name(value: Instruction, fallback: string): string {
    return this.values.setName(value, this.values.namer.local(value.name || fallback))
  }

  private block(block: Block, isElse = false): Statement[] {
    const { namer } = this.values
    const scope = namer.openScope()
    const statements = this.statements(block, isElse)
    namer.closeScope(scope)
    return statements
  }

  /** An `else` that is one `if` leaves its chain whole, for the `if` that owns it to extend. */
  private statements(block: Block, isElse = false): Statement[] {
    const output: Statement[] = []
    for (const instruction of block) {
      if (this.schedule.isInlined(instruction)) continue
      const statement = this.statement(instruction, output)
      if (statement === undefined) continue
      const mayGrow = isElse && output.length === 0 && instruction === block.at(-1)
      if (statement.kind === 'if' && statement.branches.length > LONGEST_CHAIN && !mayGrow) {
        const flag = this.values.namer.local('unmatched')
        output.push(simple(this.declaration(flag, BOOL, 'false', true), statement.at))
        output.push(...cutChain(statement, LONGEST_CHAIN, flag))
      } else {
        output.push(statement)
      }
      if ((statement.exits & Exit.Next) === 0) break
    }
    return output
  }

  /** A loop may take the last of the statements `before` it. */
  private statement(instruction: Instruction, before: Statement[]): Statement | undefined {
    const { op, operands, type } = instruction
    const at = this.positionOf(instruction)
    switch (op) {
      case Op.Variable:
        if (this.schedule.initializerOf(instruction) !== undefined) return undefined
        return simple(this.declaration(this.name(instruction, 'value'), type, undefined, true), at)
      case Op.If:
        return this.branch(instruction)
      case Op.Switch:
        return this.switch(instruction)
      case Op.Loop:
        return this.loop(instruction, before)
      case Op.Break:
        return simple('break', at, Exit.Break)
      case Op.Continue:
        return simple('continue', at, Exit.Continue)
      case Op.Return:
        return simple(operands.length > 0 ? `return ${this.values.of(operands[0]).text}` : 'return', at, Exit.Return)
      case Op.Discard:
        return simple('discard', at)
      default:
        if (op === Op.Store && !this.target.builtinCalls.has(instruction)) return this.store(instruction, at)
        return this.evaluation(instruction)
    }
  }

  /** The code that hands on an entry point's result has its function's position, but may hold what a `return` computed. */
  private positionOf({ at, operands }: Instruction): Position {
    if (!this.target.isMapped || (at !== this.functionAt && at !== WHOLE_FILE)) return at
    for (const operand of operands) {
      const inner = this.schedule.isInlined(operand) ? this.positionOf(operand) : this.functionAt
      if (inner !== this.functionAt) return inner
    }
    return this.functionAt
  }

  private evaluation(instruction: Instruction): Statement {
    const { text } = this.values.compute(instruction)
    if (!this.schedule.isUsed(instruction)) return update(text, instruction)
    const name = this.name(instruction, nameFor(instruction))
    return simple(this.declaration(name, instruction.type, text, false), instruction.at)
  }

  private store(store: Instruction, at: Position): Statement {
    const { values, schedule } = this
    const [variable, value] = store.operands
    if (schedule.initializerOf(variable) !== store) return update(this.assignment(variable, value), store, at)

    const isMutable = !schedule.isAssignedOnce(variable) || this.target.mutableVariables.has(variable)
    const isAggregate = value.type.kind !== 'scalar' && value.type.kind !== 'vector'
    const isZeroed = isAggregate && isConstant(value.op) && values.literals.isZero(value)
    const text = isZeroed && this.omitsZero(value.type, isMutable) ? undefined : values.of(value).text
    const scope = values.namer.openScope()
    const statement = simple(this.declaration(this.name(variable, 'value'), value.type, text, isMutable), at)
    this.latest = { variable, statement, scope }
    return statement
  }

  private assignment(pointer: Instruction, value: Instruction): string {
    const { values } = this
    const reference = values.of(pointer)
    const operator = this.compoundOperator(pointer, value)
    if (operator === undefined) return `${reference.text} = ${values.of(value).text}`
    const right = value.operands[1]
    const isInteger = value.type.kind === 'scalar' && value.type.class !== 'float'
    const isStep = (value.op === Op.Add || value.op === Op.Subtract) && right.op === Op.Constant && right.data === 1
    if (isStep && isInteger) return postfix(reference, operator + operator).text
    return `${reference.text} ${operator}= ${values.of(right).text}`
  }

  /** The `+` of `x += y`, where the value is such an operation on what the pointer holds. */
  private compoundOperator(pointer: Instruction, value: Instruction): string | undefined {
    const { schedule, target } = this
    const left = value.operands.at(0)
    if (left?.op !== Op.Load || value.type === BOOL || isComparison(value.op)) return undefined
    if (!schedule.isInlined(value) || !schedule.isInlined(left)) return undefined
    if (target.builtinCalls.has(value) || target.builtinCalls.has(left)) return undefined
    return this.values.areAlike(left.operands[0], pointer) ? binaryOperator(value.op) : undefined
  }

  private branch({ operands: [condition], blocks: [whenTrue, whenFalse], at }: Instruction): Statement {
    const { values } = this
    if (whenTrue.length === 0 && whenFalse.length > 0) {
      return ifElse({ condition: values.negationOf(condition).text, body: this.block(whenFalse), at })
    }
    return ifElse({ condition: values.of(condition).text, body: this.block(whenTrue), at }, this.block(whenFalse, true))
  }

  private switch({ operands: [selector], blocks, data, at }: Instruction): Statement {
    const { values, defaultIndex } = data as SwitchCases
    const { literals } = this.values
    const { text } = this.values.of(selector)
    const cases: Case[] = []
    let exits = Exit.None
    blocks.forEach((block, i) => {
      const labels = values[i].map((value) => literals.scalar(selector.type as ScalarType, Number(value)).text)
      const isDefault = i === defaultIndex
      if (labels.length === 0 && !isDefault) return
      const body = this.block(block.at(-1)?.op === Op.Break ? block.slice(0, -1) : block)
      exits |= exitsOf(body)
      cases.push({ labels, isDefault, body })
    })
    if (defaultIndex < 0) cases.push({ labels: [], isDefault: true, body: [] })
    if (defaultIndex < 0 || exits & Exit.Break) exits = (exits & ~Exit.Break) | Exit.Next
    return this.spellSwitch({ selector: text, cases, exits, at })
  }

  /** The statements of a loop's condition or continuing block, and the condition that ends it, if one does. */
  private guarded(block: Block): [Statement[], Instruction | undefined] {
    const last = block.at(-1)
    if (last?.op !== Op.BreakUnless) return [this.statements(block), undefined]
    const [condition] = last.operands
    const isAlwaysTrue = condition.op === Op.Constant && condition.data === 1
    return [this.statements(block.slice(0, -1)), isAlwaysTrue ? undefined : condition]
  }

  private loop(loop: Instruction, before: Statement[]): Statement {
    const { values } = this
    const { blocks, at } = loop
    const counter = this.latest?.statement === before.at(-1) ? this.latest : undefined
    let scope = values.namer.openScope()
    const [preamble, condition] = this.guarded(blocks[0])
    const test = preamble.length === 0 ? condition : undefined
    if (condition !== undefined && test === undefined) preamble.push(breakIf(values.negationOf(condition).text, at))
    const body = preamble.concat(this.statements(blocks[1]))
    const bodyExits = exitsOf(body)
    const [continuing, repeats] = this.guarded(bodyExits & (Exit.Next | Exit.Continue) ? blocks[2] : [])
    let exits = bodyExits & Exit.Return
    if (test !== undefined || repeats !== undefined || bodyExits & Exit.Break) exits |= Exit.Next

    const only = repeats === undefined && continuing.length === 1 ? continuing[0] : undefined
    const step = only?.kind === 'simple' && only.update !== undefined ? (continuing.pop() as Simple) : undefined
    let initializer: Simple | undefined
    if (step !== undefined && counter !== undefined && this.countsAlone(counter.variable, step.update!, loop)) {
      initializer = before.pop() as Simple
      scope = counter.scope
    }
    if (repeats === undefined && (bodyExits & Exit.Continue) === 0) appendAll(body, continuing.splice(0))
    const statement = this.spellLoop({ test, body, initializer, step, continuing, repeats, exits, at })
    values.namer.closeScope(scope)
    return statement
  }

  /** The step changes the variable, and nothing needs that after the loop. */
  private countsAlone(variable: Instruction, step: Instruction, loop: Instruction): boolean {
    return step.op === Op.Store && rootOf(step.operands[0]) === variable && !this.schedule.isUsedAfter(variable, loop)
  }
}

/** For a value that the source did not name. */
function nameFor({ op, operands }: Instruction): string {
  if (op === Op.Call || op === Op.Atomic || op === Op.Frexp) return 'result'
  if (op === Op.ImageSize) return 'size'
  if (readsTexels(op)) return 'texel'
  if (op !== Op.Load) return 'value'
  const [base, index] = operands[0].operands
  return (base?.type.kind === 'struct' ? base.type.members[index.data as number].name : operands[0].name) || 'value'
}
