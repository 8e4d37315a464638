import type { HostOptions } from '../../api/host-options.ts'
import type { SourceOptions, Stage } from '../../api/options.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import { LIMITS } from '../../diagnostics/limits.ts'
import { DEFAULT_FILE_NAME, type Reporter } from '../../diagnostics/reporter.ts'
import { type Span, WHOLE_FILE } from '../../diagnostics/span.ts'
import { dialectOf } from '../../hlsl/dialect.ts'
import { describeBadCharacter } from './characters.ts'
import { type LooseToken, looseToken } from './locations.ts'
import { predefinedValue } from './predefined.ts'
import { TokenStream } from './token-stream.ts'
import { Token } from './token.ts'

/** What `__SHADER_TARGET_STAGE` stands for where the options name no stage. */
export interface StageAssumption {
  readonly stage: Stage
  /** Set if the shader asks, so that its text may depend on the assumption. */
  isUsed: boolean
}

/** What every part of the preprocessor shares during one compile. */
export class Context {
  readonly options: SourceOptions & HostOptions
  readonly reporter: Reporter
  readonly stream: TokenStream
  readonly expandsBeforePasting: boolean
  /** The next value of `__COUNTER__`. */
  counter = 0
  /** Work done, in tokens, beside the tokens that reached the stream. */
  private spent = 0
  private readonly assumption: StageAssumption | undefined

  constructor(options: SourceOptions, reporter: Reporter, assumption: StageAssumption | undefined) {
    this.expandsBeforePasting = options.legacyMacroExpansion ?? dialectOf(options).expandsBeforePasting
    this.assumption = assumption
    this.options = options
    this.reporter = reporter
    this.stream = new TokenStream(options.fileName ?? DEFAULT_FILE_NAME)
    reporter.locator = this.stream
    reporter.includes = this.stream.includes
  }

  predefinedValue(name: string): number | undefined {
    const { options, assumption } = this
    if (name !== '__SHADER_TARGET_STAGE' || options.stage !== undefined) return predefinedValue(name, options)
    const value = predefinedValue(name, { ...options, stage: assumption?.stage ?? 'fragment' })
    if (value === undefined) return undefined
    if (assumption === undefined) {
      this.reporter.fail('entry-point', `the file tests '${name}', so preprocessing it needs the stage`, WHOLE_FILE)
    }
    assumption.isUsed = true
    return value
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
