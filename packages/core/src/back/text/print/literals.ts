import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ScalarType } from '../../../ir/types.ts'
import type { Expression } from './syntax.ts'

const LINE_WIDTH = 100

/** Spells each constant once. */
export abstract class Literals {
  private readonly known = new Map<Instruction, Expression>()
  private readonly zeros = new Map<Instruction, boolean>()

  abstract scalar(type: ScalarType, value: number): Expression
  protected abstract composite(constant: Instruction): Expression

  of(constant: Instruction): Expression {
    let literal = this.known.get(constant)
    if (literal === undefined) {
      const { type, data } = constant
      literal = type.kind === 'scalar' ? this.scalar(type, data as number) : this.composite(constant)
      this.known.set(constant, literal)
    }
    return literal
  }

  isZero(constant: Instruction): boolean {
    if (constant.op === Op.Constant) return Object.is(constant.data, 0)
    let isZero = this.zeros.get(constant)
    if (isZero === undefined) this.zeros.set(constant, (isZero = constant.operands.every((part) => this.isZero(part))))
    return isZero
  }
}

export function fitsOnLine({ text }: Expression): boolean {
  return text.length <= LINE_WIDTH
}

/** The items of a long table, on several lines, with no comma after the last. */
export function tableLines(items: Expression[]): string {
  const lines: string[] = []
  let line = ''
  for (const { text } of items) {
    if (line !== '' && line.length + text.length + ', ,'.length > LINE_WIDTH) {
      lines.push(line)
      line = ''
    }
    line += line === '' ? `  ${text}` : `, ${text}`
  }
  return [...lines, line].join(',\n')
}
