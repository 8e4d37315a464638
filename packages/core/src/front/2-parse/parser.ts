import type { ErrorCode } from '../../diagnostics/codes.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Position, Where } from '../../diagnostics/span.ts'
import { abbreviate } from '../1-preprocess/literals.ts'
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { spellPunctuator, Token } from '../1-preprocess/token.ts'
import { DatedMap } from './dated-map.ts'
import type { LegacySamplers } from './legacy-samplers.ts'
import { type Entry, type NameTable, Scopes, VALUE } from './scopes.ts'
import type { Expression, FunctionSyntax } from './syntax.ts'
import type { PassedDeclarations } from './unmentioned.ts'

/** Thrown once an error is recorded, and caught by the list of statements or declarations that is being read. */
export const ABANDON: unique symbol = Symbol('abandon')

/** Shared by every node that has none of something. The tree is never changed. */
export const NONE: readonly never[] = []

/** The parser's place in the tokens, and what it has learnt. The grammar is in the files beside this one. */
export class Parser {
  readonly stream: TokenStream
  readonly kinds: Uint8Array
  readonly reporter: Reporter
  readonly scopes = new Scopes()
  at: Position = 0
  /** Whether the body of a function in an included file is left for later. */
  defersBodies = false
  /** Undefined where every declaration is read. */
  passed: PassedDeclarations | undefined = undefined
  /** Levels of recursion. */
  depth = 0
  /** Further levels of the tree, from the `else if` chains that are open. */
  chainDepth = 0
  /** What the name that `skipName` last passed means. */
  skipped: Entry = VALUE
  /** While the subject of a `template<…>` is read, the scope that takes its name. */
  templateOwner: NameTable | undefined = undefined
  /** The names of all function templates, since the parser does not know the type before a dot. */
  readonly functionTemplates = new DatedMap<true>(this.scopes.clock)
  /** Functions that are declared within a function. They belong to the enclosing namespace. */
  readonly localPrototypes: FunctionSyntax[] = []
  legacySamplers: LegacySamplers | undefined = undefined
  /** Of the expressions that were long enough to be measured. */
  heights: Map<object, number> | undefined = undefined

  constructor(stream: TokenStream, reporter: Reporter) {
    this.stream = stream
    this.kinds = stream.kinds
    this.reporter = reporter
  }

  textAt(position: Position): string {
    return this.stream.runs.textAt(position)
  }

  /** To something that was left for later. It sees the names that it would have seen then. */
  goBack(at: Position, scope: NameTable, depth: number): void {
    this.at = this.scopes.clock.now = at
    this.scopes.current = scope
    this.depth = depth
  }

  accept(kind: Token): boolean {
    if (this.kinds[this.at] !== kind) return false
    this.at++
    return true
  }

  /** Returns the position of the punctuator. */
  expect(kind: Token): Position {
    if (this.kinds[this.at] !== kind) this.expected(`'${spellPunctuator(kind)}'`)
    return this.at++
  }

  /** Expects the bracket that matches the one at `open`. */
  close(kind: Token, open: Position): Position {
    if (this.kinds[this.at] === kind) return this.at++
    const notes = [{ message: `to match this '${this.stream.spelling(open)}'`, where: open }]
    const message = `expected '${spellPunctuator(kind)}' ${this.describePlace()}`
    if (this.kinds[this.at] === Token.End) this.reporter.fail('syntax', message, this.at, notes)
    this.reporter.error('syntax', message, this.at, notes)
    throw ABANDON
  }

  /** A semicolon that is missing at the end of a line is reported there, and parsing goes on as if it were not. */
  endStatement(): Position {
    const { at, kinds, stream } = this
    if (kinds[at] === Token.Semicolon) return this.at++
    const isAtEnd = kinds[at] === Token.End || kinds[at] === Token.RightBrace
    if (!isAtEnd && !(kinds[at] >= Token.Identifier && stream.startsLine(at))) this.expected("';'")
    this.reporter.error(
      'syntax',
      `expected ';' after '${abbreviate(stream.spelling(at - 1))}'`,
      stream.markAfter(at - 1),
    )
    return at - 1
  }

  isWord(text: string, at: Position = this.at): boolean {
    return this.kinds[at] >= Token.Identifier && this.textAt(at) === text
  }

  /** Returns the text of the identifier. */
  expectIdentifier(what: string): string {
    const kind = this.kinds[this.at]
    if (kind === Token.Identifier) return this.textAt(this.at++)
    if (kind < Token.Identifier || this.stream.startsLine(this.at)) this.expected(what)
    return this.abandon('syntax', `expected ${what}, but '${this.textAt(this.at)}' is a keyword`, this.at)
  }

  expected(what: string): never {
    const message = `expected ${what} ${this.describePlace()}`
    if (this.kinds[this.at] === Token.End) this.reporter.fail('syntax', message, this.at)
    this.abandon('syntax', message, this.at)
  }

  /** An editor's parser gives a stand-in here, and reads on. */
  missingExpression(): Expression {
    return this.expected('an expression')
  }

  abandon(code: ErrorCode, message: string, where: Where): never {
    this.reporter.error(code, message, where)
    throw ABANDON
  }

  /** Paired with `depth--`. */
  descend(): void {
    if (++this.depth <= LIMITS.nesting) return
    this.reporter.fail('limit-exceeded', `the code is nested more than ${LIMITS.nesting} levels deep`, this.at)
  }

  protected describePlace(): string {
    if (this.kinds[this.at] === Token.End) return 'at the end of the file'
    return `before '${abbreviate(this.stream.spelling(this.at))}'`
  }
}
