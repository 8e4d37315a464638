/** The bodies of functions. Those in included files are passed over, since a shader calls few of them. */
import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import { ABANDON, type Parser } from './parser.ts'
import type { NameTable } from './scopes.ts'
import { parseBlock } from './statements.ts'
import type { BlockSyntax, ParsedBody, UnparsedBody } from './syntax.ts'

export function parseFunctionBody(p: Parser): BlockSyntax | UnparsedBody {
  const start = p.at
  const mayWait = p.defersBodies && p.stream.isIncluded(start)
  const end = mayWait ? p.stream.closingBrace(start) : undefined
  if (end === undefined || !p.stream.isIncluded(start, end)) return parseWhole(p)
  const body = new WaitingBody(p, start, end)
  p.at = end + 1
  p.scopes.clock.now = end
  return body
}

/** With the methods of its local structs. */
function parseWhole(p: Parser): BlockSyntax {
  const { defersBodies } = p
  p.defersBodies = false
  try {
    return parseBlock(p)
  } finally {
    p.defersBodies = defersBodies
  }
}

/** The names that stand before a `(` or a `<` and not after a `.` or a type: all that may be calls of free functions. */
export function calledNames(p: Parser, start: Position, end: Position): string[] {
  const { kinds } = p
  const names: string[] = []
  for (let at = start; at < end; at++) {
    if (kinds[at] !== Token.Identifier || (kinds[at + 1] !== Token.LeftParen && kinds[at + 1] !== Token.Less)) continue
    if (kinds[at - 1] !== Token.Dot && kinds[at - 1] !== Token.Identifier) names.push(p.textAt(at))
  }
  return names
}

class WaitingBody implements UnparsedBody {
  readonly kind = 'unparsed'
  readonly start: Position
  readonly end: Position
  private readonly parser: Parser
  private readonly scope: NameTable
  private readonly depth: number
  /** Null once parsing has failed. A template's body is asked for once for each instance. */
  private parsed: ParsedBody | null | undefined = undefined

  constructor(parser: Parser, start: Position, end: Position) {
    this.parser = parser
    this.start = start
    this.end = end
    this.scope = parser.scopes.current
    this.depth = parser.depth
  }

  calledNames(): string[] {
    return calledNames(this.parser, this.start, this.end)
  }

  parse(): ParsedBody | undefined {
    if (this.parsed === undefined) this.parsed = this.parseInPlace()
    return this.parsed ?? undefined
  }

  private parseInPlace(): ParsedBody | null {
    const p = this.parser
    const { errorCount } = p.reporter
    p.goBack(this.start, this.scope, this.depth)
    try {
      const block = parseWhole(p)
      const prototypes = p.localPrototypes.splice(0)
      return p.reporter.errorCount === errorCount ? { block, prototypes } : null
    } catch (thrown) {
      if (thrown !== ABANDON) throw thrown
      return null
    }
  }
}
