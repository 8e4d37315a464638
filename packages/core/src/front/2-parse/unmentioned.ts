/**
 * Most of what headers declare is named by nothing that the shader needs. So their plainest declarations are passed
 * over, and read at the end of the file only if their name stands in text that was read.
 */
import type { Position, Span } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import { calledNames } from './bodies.ts'
import { ABANDON, type Parser } from './parser.ts'
import type { NameTable } from './scopes.ts'
import type { Declaration, UnmentionedSyntax } from './syntax.ts'
import { skimDeclaration } from './skim.ts'

/** It holds a place in its list, until the declaration itself takes that. */
class PassedOver implements UnmentionedSyntax {
  readonly kind = 'unmentioned'
  readonly start: Position
  readonly end: Position
  readonly name: string
  isMentioned = false
  private readonly parser: Parser
  private readonly scope: NameTable
  private readonly depth: number
  private readonly list: Declaration[]
  private readonly index: number

  constructor(parser: Parser, name: string, end: Position, list: Declaration[]) {
    this.start = parser.at
    this.end = end
    this.name = name
    this.parser = parser
    this.scope = parser.scopes.current
    this.depth = parser.depth
    this.list = list
    this.index = list.length
  }

  calledNames(): string[] {
    return calledNames(this.parser, this.start, this.end)
  }

  replace(parse: () => Declaration): void {
    this.parser.goBack(this.start, this.scope, this.depth)
    try {
      this.list[this.index] = parse()
    } catch (thrown) {
      if (thrown !== ABANDON) throw thrown
    }
  }
}

export class PassedDeclarations {
  private readonly parser: Parser
  /** In the order of the file. */
  private readonly all: PassedOver[] = []
  /** Those whose name has not been met. Overloads, and members of different structs, share one. */
  private readonly unmentioned = new Map<string, PassedOver[]>()

  constructor(parser: Parser) {
    this.parser = parser
  }

  /** False, with nothing read, for a declaration that must be read where it stands. */
  passOver(list: Declaration[], isMember: boolean): boolean {
    const p = this.parser
    const outline = p.defersBodies && p.stream.isIncluded(p.at) ? skimDeclaration(p, isMember) : undefined
    if (outline === undefined || !p.stream.isIncluded(p.at, outline.end)) return false
    const passed = new PassedOver(p, outline.name, outline.end, list)
    list.push(passed)
    this.all.push(passed)
    const namesakes = this.unmentioned.get(passed.name)
    if (namesakes === undefined) this.unmentioned.set(passed.name, [passed])
    else namesakes.push(passed)
    p.at = passed.end + 1
    p.scopes.clock.now = passed.end
    return true
  }

  /** At the end of the file. `wanted` has the names that count as mentioned, though no token spells them. */
  readMentioned(wanted: readonly string[], parse: () => Declaration): void {
    if (this.all.length === 0) return
    const read: Span[] = []
    let start = 0
    for (const passed of this.all) {
      if (start < passed.start) read.push({ start, end: passed.start - 1 })
      start = passed.end + 1
    }
    read.push({ start, end: this.parser.at })
    for (const name of wanted) this.mention(name, read)
    for (let i = 0; i < read.length; i++) this.mentionAllIn(read[i], read)
    for (const passed of this.all) if (passed.isMentioned) passed.replace(parse)
  }

  private mentionAllIn({ start, end }: Span, read: Span[]): void {
    const p = this.parser
    for (let at = start; at <= end; at++) {
      if (p.kinds[at] === Token.Identifier) this.mention(p.textAt(at), read)
    }
  }

  private mention(name: string, read: Span[]): void {
    const namesakes = this.unmentioned.get(name)
    if (namesakes === undefined) return
    this.unmentioned.delete(name)
    for (const passed of namesakes) {
      passed.isMentioned = true
      read.push(passed)
    }
  }
}
