import type { TextTarget } from '../target.ts'
import type { Statement } from './statements.ts'

/** Turns statements into indented lines. */
export class Layout {
  readonly lines: string[] = []
  private readonly target: TextTarget
  private readonly ifHead: (condition: string) => string
  private readonly levelsOfElse: number

  /** `levelsOfElse` is the depth that each `else if` adds. */
  constructor(target: TextTarget, ifHead: (condition: string) => string, levelsOfElse = 1) {
    this.target = target
    this.levelsOfElse = levelsOfElse
    this.ifHead = ifHead
  }

  /** Appends the lines, and gives the depth of the statements as browsers count it. */
  block(block: Statement[], indent: string): number {
    let deepest = 0
    for (const statement of block) deepest = Math.max(deepest, this.statement(statement, indent) + 1)
    return deepest
  }

  private statement(statement: Statement, indent: string): number {
    const { lines, target } = this
    if (statement.kind === 'simple') {
      lines.push(target.mark(`${indent}${statement.text};`, statement.at))
      return 0
    }
    const inner = `${indent}  `
    if (statement.kind === 'compound') {
      lines.push(target.mark(`${indent}${statement.head} {`, statement.at))
      const depth = this.block(statement.body, inner) + 1
      lines.push(target.mark(`${indent}}${statement.tail}`, statement.at))
      return depth
    }

    const { branches, otherwise } = statement
    let depth = 0
    branches.toReversed().forEach(({ condition, body, at }, i) => {
      lines.push(target.mark(`${indent}${i === 0 ? '' : '} else '}${this.ifHead(condition)} {`, at))
      depth = Math.max(depth, this.block(body, inner) + i * this.levelsOfElse + 1)
    })
    if (otherwise.length > 0) lines.push(target.mark(`${indent}} else {`, branches[0].at))
    depth = Math.max(depth, this.block(otherwise, inner) + branches.length * this.levelsOfElse)
    lines.push(target.mark(`${indent}}`, statement.at))
    return depth
  }
}
