import type { SourceOptions } from '../../api/options.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import { DEFAULT_FILE_NAME, type Reporter } from '../../diagnostics/reporter.ts'
import type { Span } from '../../diagnostics/span.ts'
import { describeBadCharacter } from './characters.ts'
import { type Inclusion, type LooseToken, looseToken } from './locations.ts'
import { Scanner } from './scanner.ts'
import { TokenStream } from './token-stream.ts'
import { Token } from './token.ts'

/** Reads the tokens of one inclusion of a file. */
export class Reader {
  readonly inclusion: Inclusion
  readonly scanner: Scanner

  constructor(inclusion: Inclusion) {
    this.inclusion = inclusion
    this.scanner = new Scanner(inclusion.file.text)
  }

  read(): LooseToken {
    const { scanner } = this
    const previousEnd = scanner.offset
    const kind = scanner.next()
    return this.lastToken(kind, scanner.start > previousEnd)
  }

  /** The token that the scanner has just passed. */
  lastToken(kind: Token, followsSpace: boolean): LooseToken {
    const { scanner } = this
    const location = this.inclusion.base + scanner.start
    return looseToken(kind, scanner.spelling(kind), location, undefined, followsSpace)
  }

  /** The rest of a directive. A comment that is never closed is left for the main loop to report. */
  readLine(): LooseToken[] {
    const tokens: LooseToken[] = []
    let token = this.read()
    for (; token.kind !== Token.End && token.kind !== Token.UnclosedComment; token = this.read()) tokens.push(token)
    this.scanner.offset = this.scanner.start
    return tokens
  }
}

/** What every part of the preprocessor shares during one compile. */
export class Context {
  readonly options: SourceOptions
  readonly reporter: Reporter
  readonly stream: TokenStream
  /** FXC and glslang expand an argument before they paste it. C and DXC do not. */
  readonly expandsBeforePasting: boolean
  /** The next value of `__COUNTER__`. */
  counter = 0
  /** Work done, in tokens, beside the tokens that reached the stream. */
  private spent = 0

  constructor(options: SourceOptions, reporter: Reporter, expectedTokens: number, expandsBeforePasting: boolean) {
    this.expandsBeforePasting = expandsBeforePasting
    this.options = options
    this.reporter = reporter
    this.stream = new TokenStream(options.fileName ?? DEFAULT_FILE_NAME, expectedTokens)
    reporter.locator = this.stream
    reporter.includes = this.stream.includes
  }

  span(first: LooseToken, last: LooseToken = first): Span {
    return { start: this.stream.mark(first), end: this.stream.mark(last) }
  }

  error(code: ErrorCode, message: string, first: LooseToken, last?: LooseToken): void {
    this.reporter.error(code, message, this.span(first, last))
  }

  fail(code: ErrorCode, message: string, first: LooseToken, last?: LooseToken): never {
    this.reporter.fail(code, message, this.span(first, last))
  }

  /** For an `Invalid` or `UnclosedComment` token that is part of the code. */
  reportInvalid(token: LooseToken): void {
    if (token.kind === Token.UnclosedComment) {
      const opening = looseToken(token.kind, '/*', token.location, undefined, false)
      this.fail('unterminated', "this comment is never closed; end it with '*/'", opening)
    }
    const first = token.text[0]
    if (first === '"') this.error('unterminated', 'this string has no closing quote on its line', token)
    else if (first === "'") this.error('unterminated', 'this character literal has no closing quote', token)
    else this.error('bad-character', describeBadCharacter(token.text), token)
  }

  spend(tokens: number, at: LooseToken): void {
    this.spent += tokens
    if (this.spent + this.stream.length <= LIMITS.tokens) return
    this.fail('limit-exceeded', `the shader grows past ${LIMITS.tokens} tokens with its macros and includes`, at)
  }
}
