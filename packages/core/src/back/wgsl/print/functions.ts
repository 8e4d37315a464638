import { type IrFunction, Space } from '../../../ir/module.ts'
import type { Type } from '../../../ir/types.ts'
import { BodyWriter, type Loop, type Switch } from '../../text/print/bodies.ts'
import { Layout } from '../../text/print/layout.ts'
import { breakIf, compound, Exit, simple, type Statement } from '../../text/print/statements.ts'
import type { Target } from '../target.ts'
import type { ExpressionWriter } from './expressions.ts'

const DEEPEST_STATEMENT = 126
const LONGEST_SIGNATURE = 100

export class FunctionWriter extends BodyWriter<Target, ExpressionWriter> {
  private returnsValue = false

  write(source: IrFunction): string {
    this.values.namer.startFunction()
    this.returnsValue = source.returnType.kind !== 'void'
    const signature = this.signature(source)
    const layout = new Layout(this.target, (condition) => `if ${condition}`)
    if (layout.block(this.body(source), '  ') > DEEPEST_STATEMENT) {
      this.target.fail(`'${source.name}' nests its statements more deeply than WebGPU allows; split it up`, source.at)
    }
    return this.target.mark([`${signature} {`, ...layout.lines, '}'].join('\n'), source.at)
  }

  private signature(source: IrFunction): string {
    const { target, values } = this
    const parameters = source.parameters.map((parameter) => {
      const name = this.name(parameter, 'argument')
      const type = target.parameterTypes.get(parameter) ?? values.types.of(parameter.type)
      return `${target.attributes.get(parameter) ?? ''}${name}: ${parameter.space === Space.None ? type : `ptr<function, ${type}>`}`
    })
    const attributes = source === target.module.entry ? target.resultAttributes : ''
    const result = source.returnType.kind === 'void' ? '' : ` -> ${attributes}${values.types.of(source.returnType)}`
    const head = `fn ${values.functionNames.get(source)!}`
    const line = `${head}(${parameters.join(', ')})${result}`
    if (line.length <= LONGEST_SIGNATURE || parameters.length === 0) return line
    return `${head}(\n${parameters.map((parameter) => `  ${parameter},\n`).join('')})${result}`
  }

  protected declaration(name: string, type: Type, value: string | undefined, isMutable: boolean): string {
    if (value === undefined) return `var ${name}: ${this.values.types.of(type)}`
    return `${isMutable ? 'var' : 'let'} ${name} = ${value}`
  }

  protected omitsZero(_type: Type, isMutable: boolean): boolean {
    return isMutable
  }

  protected zeroOf(type: Type): string {
    return `${this.values.types.of(type)}()`
  }

  protected spellSwitch({ selector, cases, exits, at }: Switch): Statement {
    const clauses = cases.map(({ labels, isDefault, body }) => {
      const selectors = isDefault ? [...labels, 'default'] : labels
      return compound(labels.length === 0 ? 'default:' : `case ${selectors.join(', ')}:`, body, at)
    })
    return compound(`switch ${selector}`, clauses, at, exits)
  }

  protected spellLoop(loop: Loop): Statement {
    const { values } = this
    const { test, body, initializer, step, continuing, repeats, at } = loop
    let { exits } = loop
    if (exits === Exit.None || (exits === Exit.Return && this.returnsValue)) {
      // WGSL rejects a loop that has no way out, and Firefox a function with a result that ends in a loop.
      body.unshift(breakIf('false', at))
      exits |= Exit.Next
    }
    if (repeats === undefined && continuing.length === 0) {
      const condition = test === undefined ? '' : values.of(test).text
      if (step !== undefined)
        return compound(`for (${initializer?.text ?? ''}; ${condition}; ${step.text})`, body, at, exits)
      return compound(test === undefined ? 'loop' : `while ${condition}`, body, at, exits)
    }
    if (test !== undefined) body.unshift(breakIf(values.negationOf(test).text, at))
    if (repeats !== undefined) continuing.push(simple(`break if ${values.negationOf(repeats).text}`, at))
    body.push(compound('continuing', continuing, at))
    return compound('loop', body, at, exits)
  }
}
