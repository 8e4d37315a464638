/** The parser for an editor: it makes up what a statement lacks, so that the rest of the statement is kept. */
import type { CompileOptions } from '../../api/options.ts'
import type { Position } from '../../diagnostics/span.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import type { TokenStream } from '../../front/1-preprocess/token-stream.ts'
import { spellPunctuator, Token } from '../../front/1-preprocess/token.ts'
import { addDeclaration } from '../../front/2-parse/declarations.ts'
import { LegacySamplers } from '../../front/2-parse/legacy-samplers.ts'
import { simpleName } from '../../front/2-parse/names.ts'
import { ABANDON, Parser } from '../../front/2-parse/parser.ts'
import { parseItems } from '../../front/2-parse/recovery.ts'
import type { Declaration, Expression } from '../../front/2-parse/syntax.ts'
import type { FaultLog } from './fault-log.ts'

export interface Parsed {
  readonly declarations: Declaration[]
  /** The first `}` that closes nothing. What follows may be the rest of a function. */
  readonly strayBrace: Position | undefined
  /** By the last token of braces that are never closed, the innermost `{` of those. */
  readonly openBraces: ReadonlyMap<Position, Position>
}

/** Repairs take no token, so this many in one place mean that the parser is going round in a circle. */
const MOST_REPAIRS_IN_PLACE = 12

export function isBoundary(kind: Token): boolean {
  return kind === Token.Semicolon || kind === Token.LeftBrace || kind === Token.RightBrace || kind === Token.End
}

/** The first token after the `;` or brace before `position`. */
export function statementStart(kinds: Uint8Array, position: Position): Position {
  let start = position
  while (start > 0 && !isBoundary(kinds[start - 1])) start--
  return start
}

export function statementEnd(kinds: Uint8Array, position: Position): Position {
  let end = position
  while (!isBoundary(kinds[end])) end++
  return end
}

export function parseLeniently(stream: TokenStream, options: CompileOptions, log: FaultLog): Parsed {
  const p = new RepairingParser(stream, log)
  if (dialectOf(options).samplesWithLegacySamplers) p.legacySamplers = new LegacySamplers(stream, options.dx9 ?? false)
  p.defersBodies = !options.checkAll
  const { kinds, scopes } = p
  const { current, enclosing } = scopes
  // The parser splits a `>>` in place.
  const original = kinds.slice()
  const declarations: Declaration[] = []
  let strayBrace: Position | undefined
  let itemStart = 0

  const parseFrom = (position: Position): boolean => {
    Object.assign(p, { at: position, depth: 0, chainDepth: 0, templateOwner: undefined })
    Object.assign(scopes, { current, enclosing })
    return log.completes(() =>
      parseItems(p, declarations, () => {
        itemStart = p.at
        addDeclaration(p, declarations)
      }),
    )
  }

  /** Reads the declaration that was given up again, as if the file ended before the statement at fault. */
  const salvage = (): Position => {
    const { length } = log.faults
    const cut = startOfDeclaration(stream, log.faults[length - 1].start)
    if (cut <= itemStart) return Math.min(statementEnd(kinds, itemStart) + 1, stream.length - 1)
    kinds.set(original.subarray(itemStart, p.at), itemStart)
    kinds[cut] = Token.End
    parseFrom(itemStart)
    kinds[cut] = original[cut]
    log.faults.length = length
    return cut
  }

  for (let next = 0; kinds[next] !== Token.End && !log.isExhausted;) {
    if (!parseFrom(next)) next = log.isExhausted ? next : salvage()
    else if (kinds[p.at] === Token.End) break
    else {
      strayBrace ??= p.at
      next = p.at + 1
    }
  }
  return { declarations, strayBrace, openBraces: p.openBraces }
}

/** What stands on the line above may be a half-typed statement, unless it is an attribute or a `template<…>`. */
function startOfDeclaration(stream: TokenStream, position: Position): Position {
  const { kinds } = stream
  const first = statementStart(kinds, position)
  for (let at = position - 1; at > first; at--) {
    const isContinued = kinds[at - 1] === Token.RightBracket || kinds[at - 1] === Token.Greater
    if (!isContinued && stream.startsLine(at)) return at
  }
  return first
}

class RepairingParser extends Parser {
  readonly openBraces = new Map<Position, Position>()
  private repairedAt: Position = -1
  private repairsInPlace = 0
  private rewoundTo: Position = -1

  override missingExpression(): Expression {
    this.repair('an expression')
    return simpleName('', this.at - 1)
  }

  override expectIdentifier(what: string): string {
    const before = this.kinds[this.at - 1]
    if (this.kinds[this.at] === Token.Identifier || before !== Token.Dot) return super.expectIdentifier(what)
    this.repair(what)
    return ''
  }

  override expect(kind: Token): Position {
    if (this.kinds[this.at] === kind || (kind !== Token.Semicolon && kind !== Token.Colon)) return super.expect(kind)
    this.repair(`'${spellPunctuator(kind)}'`)
    return this.at - 1
  }

  override close(kind: Token, open: Position): Position {
    const { kinds } = this
    if (kinds[this.at] === kind) return this.at++
    const what = `'${spellPunctuator(kind)}'`
    if (kind === Token.Greater) this.expected(what)
    this.repair(what)
    const isBody = kind === Token.RightBrace && kinds[this.at] === Token.End
    if (isBody && !this.openBraces.has(this.at - 1)) this.openBraces.set(this.at - 1, open)
    const closer = this.findCloser(kind)
    if (closer !== undefined) this.at = closer + 1
    return this.at - 1
  }

  override endStatement(): Position {
    const { kinds, stream } = this
    if (kinds[this.at] === Token.Semicolon) return this.at++
    if (this.tookNextLinesType()) this.rewoundTo = --this.at
    if (this.at > 0 && this.endsLine()) {
      this.countRepair()
      this.reporter.error('syntax', `expected ';' after '${stream.spelling(this.at - 1)}'`, this.at - 1)
      return this.at - 1
    }
    this.repair("';'")
    while (!isBoundary(kinds[this.at]) && !this.endsLine()) this.at++
    if (kinds[this.at] === Token.LeftBrace) throw ABANDON
    this.accept(Token.Semicolon)
    return this.at - 1
  }

  override expected(what: string): never {
    this.abandon('syntax', `expected ${what} ${this.describePlace()}`, this.at)
  }

  private endsLine(): boolean {
    const kind = this.kinds[this.at]
    if (kind === Token.End || kind === Token.RightBrace) return true
    return kind >= Token.Identifier && this.stream.startsLine(this.at)
  }

  /** As where `v.` stands above `float x = 1;`. */
  private tookNextLinesType(): boolean {
    const { kinds, at } = this
    const isDeclaration = kinds[at] === Token.Identifier && kinds[at - 1] === Token.Identifier
    const followsOperator = kinds[at - 2] >= Token.Comma && kinds[at - 2] <= Token.Equal
    const isOpen = followsOperator || kinds[at - 2] === Token.LeftParen || kinds[at - 2] === Token.Return
    return isDeclaration && isOpen && at - 1 > this.rewoundTo && this.stream.startsLine(at - 1)
  }

  /** The bracket of this kind that closes the open one, if the statement has it. */
  private findCloser(closer: Token): Position | undefined {
    const { kinds } = this
    for (let at = this.at, depth = 0; ; at++) {
      if (kinds[at] === closer && depth-- === 0) return at
      if (isBoundary(kinds[at])) return undefined
      if (kinds[at] === closer - 1) depth++
    }
  }

  private repair(what: string): void {
    this.reporter.error('syntax', `expected ${what} ${this.describePlace()}`, this.at)
    this.countRepair()
  }

  private countRepair(): void {
    this.repairsInPlace = this.at === this.repairedAt ? this.repairsInPlace + 1 : 0
    this.repairedAt = this.at
    if (this.repairsInPlace > MOST_REPAIRS_IN_PLACE) throw ABANDON
  }
}
