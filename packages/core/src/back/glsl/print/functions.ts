import type { Position } from '../../../diagnostics/span.ts'
import { type Global, type Instruction, type IrFunction, Space } from '../../../ir/module.ts'
import { isConstant, Op, standsInNoBlock } from '../../../ir/ops.ts'
import type { Type } from '../../../ir/types.ts'
import { rootOf } from '../../../ir/walk.ts'
import { BodyWriter, type Loop, type Switch } from '../../text/print/bodies.ts'
import { Layout } from '../../text/print/layout.ts'
import { fitsOnLine } from '../../text/print/literals.ts'
import {
  breakIf,
  compound,
  Exit,
  exitsOf,
  ifElse,
  type Simple,
  simple,
  type Statement,
} from '../../text/print/statements.ts'
import { primary } from '../../text/print/syntax.ts'
import type { Target } from '../target.ts'
import type { ExpressionWriter } from './expressions.ts'

/** Expressions need the rest of WebGL's 256 levels. */
const DEEPEST_STATEMENT = 170
/** An `else if` is a block with an `if` in it. */
const LEVELS_OF_ELSE = 2

export class FunctionWriter extends BodyWriter<Target, ExpressionWriter> {
  write(source: IrFunction): string {
    this.values.namer.startFunction()
    const signature = this.signature(source)
    const layout = new Layout(this.target, (condition) => `if (${condition})`, LEVELS_OF_ELSE)
    if (layout.block(this.body(source), '  ') > DEEPEST_STATEMENT) {
      this.target.fail(`'${source.name}' nests its statements more deeply than WebGL2 allows; split it up`, source.at)
    }
    return this.target.mark([`${signature} {`, ...layout.lines, '}'].join('\n'), source.at)
  }

  private signature(source: IrFunction): string {
    const { types, functionNames } = this.values
    const parameters = source.parameters.map((parameter) => {
      const name = this.name(parameter, 'argument')
      const samplerType = this.target.parameterTypes.get(parameter)
      const declarator = samplerType === undefined ? types.declarator(name, parameter.type) : `${samplerType} ${name}`
      return parameter.space === Space.None ? declarator : `inout ${declarator}`
    })
    const head = `${types.of(source.returnType)} ${functionNames.get(source)!}`
    const line = `${head}(${parameters.join(', ')})`
    return fitsOnLine(primary(line)) || parameters.length === 0 ? line : `${head}(\n  ${parameters.join(',\n  ')}\n)`
  }

  protected declaration(name: string, type: Type, value: string | undefined): string {
    const declarator = this.values.types.declarator(name, type)
    return value === undefined ? declarator : `${declarator} = ${value}`
  }

  /** WebGL clears every variable, and zeros for an array or a struct would have to be listed one by one. */
  protected omitsZero(type: Type): boolean {
    return type.kind !== 'matrix'
  }

  protected zeroOf(type: Type): string {
    return this.values.of(this.target.module.constants.splat(type, 0)).text
  }

  protected spellSwitch({ selector, cases, exits, at }: Switch): Statement {
    const clauses = cases.map(({ labels, isDefault, body }) => {
      const heads = labels.map((label) => `case ${label}:`)
      if (isDefault) heads.push('default:')
      if (exitsOf(body) & Exit.Next) body.push(simple('break', at, Exit.Break))
      return compound(heads.join(' '), body, at)
    })
    return compound(`switch (${selector})`, clauses, at, exits)
  }

  protected spellLoop(loop: Loop): Statement {
    const { values } = this
    const { test, body, initializer, step, continuing, repeats, at } = loop
    const hasWayOut = (exitsOf(body) & (Exit.Break | Exit.Return)) !== 0
    const isEndless = !hasWayOut && [test, repeats].every((each) => each === undefined || this.looksFixed(each))
    const exits = isEndless ? this.addWayOut(body, at) : loop.exits
    const condition = test && values.of(test).text
    if (repeats === undefined && continuing.every(fitsInList)) {
      const steps = step === undefined ? continuing : [step]
      if (steps.length === 0) return compound(`while (${condition ?? 'true'})`, body, at, exits)
      const head = `for (${initializer?.text ?? ''}; ${condition ?? ''}; ${steps.map(({ text }) => text).join(', ')})`
      return compound(head, body, at, exits)
    }
    if (repeats !== undefined && test === undefined && continuing.length === 0) {
      return compound('do', body, at, exits, ` while (${values.of(repeats).text});`)
    }

    if (repeats !== undefined) continuing.push(breakIf(values.negationOf(repeats).text, at))
    if ((exitsOf(body) & Exit.Continue) === 0) {
      return compound(`while (${condition ?? 'true'})`, body.concat(continuing), at, exits)
    }
    // Only the top of a loop is reached by `continue`, so what follows each round has to start the next.
    const isLater = values.namer.local('isLaterRound')
    const start: Statement[] = [ifElse({ condition: isLater, body: continuing, at })]
    if (test !== undefined) start.push(breakIf(values.negationOf(test).text, at))
    return compound(`for (bool ${isLater} = false; ; ${isLater} = true)`, start.concat(body), at, exits)
  }

  /** WebGL's compiler may take it for a constant: it knows of constants, and of a variable that nothing changes. */
  private looksFixed(condition: Instruction): boolean {
    if (condition.op !== Op.Load) return condition.op === Op.SpecConstant || this.isConstantExpression(condition)
    const root = rootOf(condition.operands[0])
    return root.op === Op.Global ? root.space === Space.Private : this.schedule.isAssignedOnce(root)
  }

  private isConstantExpression(value: Instruction): boolean {
    if (standsInNoBlock(value.op))
      return isConstant(value.op) || (value.op === Op.Global && (value.data as Global).isConstant)
    return this.schedule.isInlined(value) && value.operands.every((operand) => this.isConstantExpression(operand))
  }

  /** WebGL rejects a loop that it can see has no end, even one that never runs or that `discard` leaves. */
  private addWayOut(body: Statement[], at: Position): Exit {
    const never = this.values.namer.local('never')
    body.unshift(simple(`bool ${never} = false`, at), breakIf(never, at))
    return Exit.Next
  }
}

/** WebGL's comma takes neither an array nor a call that gives nothing. */
function fitsInList(statement: Statement): statement is Simple {
  const store = statement.kind === 'simple' ? statement.update : undefined
  return store?.op === Op.Store && store.operands[1].type.kind !== 'array' && store.operands[1].type.kind !== 'struct'
}
