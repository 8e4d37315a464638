import { type Block, type Instruction, type IrFunction, Space } from '../../../ir/module.ts'
import { isComparison, isConstant, Op, readsTexels } from '../../../ir/ops.ts'
import type { SwitchCases } from '../../../ir/payloads.ts'
import { BOOL, type ScalarType } from '../../../ir/types.ts'
import { Schedule } from '../../text/schedule.ts'
import type { Target } from '../target.ts'
import type { ExpressionWriter } from './expressions.ts'
import { binaryOperator } from './spellings.ts'
import { compound, cutChain, Exit, exitsOf, ifElse, layOut, type Simple, simple, type Statement } from './statements.ts'
import { postfix } from './syntax.ts'

const DEEPEST_STATEMENT = 126
const LONGEST_CHAIN = 24
const LONGEST_SIGNATURE = 100

interface Declaration {
  readonly variable: Instruction
  readonly name: string
  readonly statement: Statement
  /** The namer's mark from just before it. */
  readonly scope: number
}

export class FunctionWriter {
  private readonly target: Target
  private readonly values: ExpressionWriter
  private readonly schedule: Schedule
  /** The latest, which a loop that follows at once may take as its initialiser. */
  private declaration: Declaration | undefined
  /** Assignments and calls, which can stand in the head of a `for`. */
  private readonly updates = new Set<Statement>()

  private returnsValue = false

  constructor(target: Target, values: ExpressionWriter) {
    this.target = target
    this.values = values
    this.schedule = new Schedule(target)
  }

  write(source: IrFunction): string {
    const { namer, types } = this.values
    namer.startFunction()
    this.returnsValue = source.returnType.kind !== 'void'
    const signature = this.signature(source)
    const body = this.block(source.body)
    const last = body.at(-1)
    if (!this.returnsValue) {
      if (last?.kind === 'simple' && last.exits === Exit.Return) body.pop()
    } else if (exitsOf(body) & Exit.Next) {
      body.push(simple(`return ${types.of(source.returnType)}()`, Exit.Return))
    }
    const lines = [`${signature} {`]
    if (layOut(body, '  ', lines) > DEEPEST_STATEMENT) {
      this.target.fail(`'${source.name}' nests its statements more deeply than WebGPU allows; split it up`, source.at)
    }
    return `${lines.join('\n')}\n}`
  }

  private signature(source: IrFunction): string {
    const { target, values } = this
    const parameters = source.parameters.map((parameter) => {
      const name = this.name(parameter, 'argument')
      const type = values.types.of(parameter.type)
      return `${target.attributes.get(parameter) ?? ''}${name}: ${parameter.space === Space.None ? type : `ptr<function, ${type}>`}`
    })
    const attributes = source === target.module.entry ? target.resultAttributes : ''
    const result = source.returnType.kind === 'void' ? '' : ` -> ${attributes}${values.types.of(source.returnType)}`
    const head = `fn ${values.functionNames.get(source)!}`
    const line = `${head}(${parameters.join(', ')})${result}`
    if (line.length <= LONGEST_SIGNATURE || parameters.length === 0) return line
    return `${head}(\n${parameters.map((parameter) => `  ${parameter},\n`).join('')})${result}`
  }

  private name(value: Instruction, fallback: string): string {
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
      this.statement(instruction, output)
      const last = output.at(-1)
      if (last === undefined) continue
      const mayGrow = isElse && output.length === 1 && instruction === block.at(-1)
      if (last.kind === 'if' && last.branches.length > LONGEST_CHAIN && !mayGrow) {
        output.splice(-1, 1, ...cutChain(last, LONGEST_CHAIN, this.values.namer.local('unmatched')))
      }
      if ((last.exits & Exit.Next) === 0) break
    }
    return output
  }

  private statement(instruction: Instruction, output: Statement[]): void {
    const { values, schedule } = this
    const { op, operands, type } = instruction
    switch (op) {
      case Op.Variable:
        if (schedule.initializerOf(instruction) !== undefined) return
        return void output.push(simple(`var ${this.name(instruction, 'value')}: ${values.types.of(type)}`))
      case Op.If:
        return this.branch(instruction, output)
      case Op.Switch:
        return void output.push(this.switch(instruction))
      case Op.Loop:
        return this.loop(instruction, output)
      case Op.Break:
        return void output.push(simple('break', Exit.Break))
      case Op.Continue:
        return void output.push(simple('continue', Exit.Continue))
      case Op.Return:
        return void output.push(
          simple(operands.length > 0 ? `return ${values.of(operands[0]).text}` : 'return', Exit.Return),
        )
      case Op.Discard:
        return void output.push(simple('discard'))
      default:
        output.push(
          op === Op.Store && !this.target.builtinCalls.has(instruction)
            ? this.store(instruction)
            : this.evaluation(instruction),
        )
    }
  }

  private update(text: string): Statement {
    const statement = simple(text)
    this.updates.add(statement)
    return statement
  }

  private evaluation(instruction: Instruction): Statement {
    const { text } = this.values.compute(instruction)
    if (!this.schedule.isUsed(instruction)) return this.update(text)
    return simple(`let ${this.name(instruction, nameFor(instruction))} = ${text}`)
  }

  private store(store: Instruction): Statement {
    const { values, schedule } = this
    const [pointer, value] = store.operands
    if (schedule.initializerOf(pointer) !== store) return this.update(this.assignment(pointer, value))

    const isLet = schedule.isAssignedOnce(pointer)
    const isZeroed =
      !isLet &&
      value.type.kind !== 'scalar' &&
      value.type.kind !== 'vector' &&
      isConstant(value.op) &&
      values.literals.isZero(value)
    const rest = isZeroed ? `: ${values.types.of(value.type)}` : ` = ${values.of(value).text}`
    const scope = values.namer.openScope()
    const name = this.name(pointer, 'value')
    const statement = simple(`${isLet ? 'let' : 'var'} ${name}${rest}`)
    this.declaration = { variable: pointer, name, statement, scope }
    return statement
  }

  private assignment(pointer: Instruction, value: Instruction): string {
    const { values, schedule } = this
    const reference = values.of(pointer)
    const [left, right] = value.operands
    const operator = schedule.isInlined(value) && value.type !== BOOL ? binaryOperator(value.op) : undefined
    const isCompound =
      operator !== undefined &&
      !isComparison(value.op) &&
      left.op === Op.Load &&
      values.of(left).text === reference.text
    if (!isCompound) return `${reference.text} = ${values.of(value).text}`
    const isStep = (operator === '+' || operator === '-') && right.op === Op.Constant && right.data === 1
    if (isStep && value.type.kind === 'scalar' && value.type.class !== 'float')
      return postfix(reference, operator + operator).text
    return `${reference.text} ${operator}= ${values.of(right).text}`
  }

  private branch({ operands: [condition], blocks }: Instruction, output: Statement[]): void {
    const { values } = this
    const isInverted = blocks[0].length === 0 && blocks[1].length > 0
    const { text } = isInverted ? values.negationOf(condition) : values.of(condition)
    output.push(
      isInverted
        ? ifElse(text, this.block(blocks[1]))
        : ifElse(text, this.block(blocks[0]), this.block(blocks[1], true)),
    )
  }

  private switch({ operands: [selector], blocks, data }: Instruction): Statement {
    const { values, defaultIndex } = data as SwitchCases
    const head = `switch ${this.values.of(selector).text}`
    let exits = Exit.None
    const cases = blocks.flatMap((block, i) => {
      const labels = values[i].map(
        (value) => this.values.literals.scalar(selector.type as ScalarType, Number(value)).text,
      )
      if (i === defaultIndex) labels.push('default')
      if (labels.length === 0) return []
      const body = this.block(block.at(-1)?.op === Op.Break ? block.slice(0, -1) : block)
      exits |= exitsOf(body)
      return compound(labels[0] === 'default' ? 'default:' : `case ${labels.join(', ')}:`, body)
    })
    if (defaultIndex < 0) cases.push(compound('default:', []))
    if (defaultIndex < 0 || exits & Exit.Break) exits = (exits & ~Exit.Break) | Exit.Next
    return compound(head, cases, exits)
  }

  /** The statements of a loop's condition or continuing block, and the condition that ends it, if one does. */
  private guarded(block: Block): [Statement[], Instruction | undefined] {
    const last = block.at(-1)
    if (last?.op !== Op.BreakUnless) return [this.statements(block), undefined]
    const [condition] = last.operands
    return [
      this.statements(block.slice(0, -1)),
      condition.op === Op.Constant && condition.data === 1 ? undefined : condition,
    ]
  }

  private loop(loop: Instruction, output: Statement[]): void {
    const { values } = this
    const counter = this.declaration?.statement === output.at(-1) ? this.declaration : undefined
    let scope = values.namer.openScope()
    const [preamble, condition] = this.guarded(loop.blocks[0])
    const isPlainTest = condition !== undefined && preamble.length === 0
    if (condition !== undefined && !isPlainTest)
      preamble.push(ifElse(values.negationOf(condition).text, [simple('break', Exit.Break)]))
    const test = isPlainTest ? values.of(condition).text : ''
    let body = preamble.concat(this.statements(loop.blocks[1]))
    const bodyExits = exitsOf(body)
    const [continuing, repeats] = this.guarded(bodyExits & (Exit.Next | Exit.Continue) ? loop.blocks[2] : [])

    let exits = bodyExits & Exit.Return
    if (isPlainTest || repeats !== undefined || bodyExits & Exit.Break) exits |= Exit.Next
    if (exits === Exit.None || (exits === Exit.Return && this.returnsValue)) {
      // WGSL rejects a loop that has no way out, and Firefox a function with a result that ends in a loop.
      body.unshift(ifElse('false', [simple('break', Exit.Break)]))
      exits |= Exit.Next
    }

    let head = isPlainTest ? `while ${test}` : 'loop'
    const [update] = continuing
    if (repeats === undefined && continuing.length === 1 && update.kind === 'simple' && this.updates.has(update)) {
      const isOwn =
        counter !== undefined &&
        update.text.startsWith(counter.name) &&
        !this.schedule.isUsedAfter(counter.variable, loop)
      if (isOwn) scope = counter.scope
      head = `for (${isOwn ? (output.pop() as Simple).text : ''}; ${test}; ${update.text})`
    } else if (repeats === undefined && (bodyExits & Exit.Continue) === 0) {
      body = body.concat(continuing)
    } else if (repeats !== undefined || continuing.length > 0) {
      if (isPlainTest) body.unshift(ifElse(values.negationOf(condition).text, [simple('break', Exit.Break)]))
      if (repeats !== undefined) continuing.push(simple(`break if ${values.negationOf(repeats).text}`))
      body.push(compound('continuing', continuing))
      head = 'loop'
    }
    values.namer.closeScope(scope)
    output.push(compound(head, body, exits))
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
