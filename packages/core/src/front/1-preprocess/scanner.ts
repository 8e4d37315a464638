import { ASCII_COUNT, Char, isDigit } from './characters.ts'
import { isPunctuator, longerPunctuators, spellPunctuator, Token } from './token.ts'
import { internWord } from './words.ts'

/**
 * Takes any suffix, so that the parser can refuse `1.0q` whole, but leaves the swizzle of `1.xxx` or `0.5.xx`. A valid
 * number has one signed exponent at most; the bound keeps a long run of them off the matcher's stack.
 */
const NUMBER = /\d+[xX]\w*|\d*(?:\.(?![xr])(?:#(?=INF))?)?\w*(?:(?<=[eE])[+-]\w*){0,64}/y
/** Matches the characters that cannot end a string or a character literal. */
const PLAIN_CHARACTERS = /[^"'\\\n]*/y

/** Cuts one text into tokens. It allocates nothing for a token but the text of a literal. */
export class Scanner {
  readonly source: string
  /** Where the last token starts. */
  start = 0
  /** Just past the last token. */
  offset = 0
  /** Of the last token, unless it is a punctuator. */
  text = ''
  /** Whether the last token is the first of its line. */
  startsLine = true
  /** In a directive, the end of the line is the end. */
  stopsAtLineEnd = false
  /** No block comment opens between the offset that was last asked about and this one. */
  private nextBlockComment = -1
  private readonly longer = longerPunctuators()

  constructor(source: string) {
    this.source = source
  }

  /** No character past the end is read here, since that would make the engine drop its optimised code. */
  next(): Token {
    const { source } = this
    const { length } = source
    let at = this.offset
    let startsLine = at === 0
    let code = 0
    for (; ; at++) {
      if (at >= length) return this.finish(Token.End, length, length)
      code = source.charCodeAt(at)
      if (code === Char.Space) continue
      if (code === Char.LineFeed) {
        if (this.stopsAtLineEnd) return this.finish(Token.End, at, at)
        startsLine = true
      } else if (code === Char.Slash) {
        const second = this.codeAt(at + 1)
        const isBlock = second === Char.Star
        if (!isBlock && second !== Char.Slash) break
        const close = source.indexOf(isBlock ? '*/' : '\n', at + 2)
        if (close < 0 && isBlock) return this.literal(Token.UnclosedComment, at, length)
        at = close < 0 ? length : close + (isBlock ? 1 : -1)
      } else if (code > Char.CarriageReturn ? code !== Char.ByteOrderMark : code < Char.Tab) break
    }
    this.startsLine = startsLine
    this.start = at

    const lower = code | Char.LowerCaseBit
    if ((lower < Char.LowerA || lower > Char.LowerZ) && code !== Char.Underscore) return this.nonWord(code, at)
    const start = at
    let hash = code
    while (++at < length) {
      code = source.charCodeAt(at)
      // Spelt out, because a call for each character is most of the cost of a cold compile.
      if (code >= Char.LowerA) {
        if (code > Char.LowerZ) break
      } else if (code >= Char.UpperA) {
        if (code > Char.UpperZ && code !== Char.Underscore) break
      } else if (code < Char.Zero || code > Char.Nine) break
      hash = (hash * 31 + code) & 0xffffff
    }
    const word = internWord(source, start, at, hash)
    this.text = word.text
    this.offset = at
    return word.kind
  }

  /** The text of the last token, whose kind this is. */
  spelling(kind: Token): string {
    if (kind === Token.End) return ''
    return isPunctuator(kind) ? spellPunctuator(kind) : this.text
  }

  nextIsLeftParen(): boolean {
    const { offset } = this
    const kind = this.next()
    this.offset = offset
    return kind === Token.LeftParen
  }

  /** From within a directive, whether no token follows its line. */
  isLastLine(): boolean {
    this.skipLine()
    const { offset } = this
    this.stopsAtLineEnd = false
    const kind = this.next()
    this.stopsAtLineEnd = true
    this.offset = offset
    return kind === Token.End
  }

  /** Moves to the line feed that ends this line, or to the start of a comment that is never closed. */
  skipLine(): void {
    const end = this.lineEnd(this.offset)
    if (!this.hasBlockCommentBefore(end)) {
      this.offset = end
      return
    }
    const { stopsAtLineEnd } = this
    this.stopsAtLineEnd = true
    let kind = this.next()
    while (kind !== Token.End && kind !== Token.UnclosedComment) kind = this.next()
    this.offset = this.start
    this.stopsAtLineEnd = stopsAtLineEnd
  }

  /** From within a directive, passes whole lines up to one that starts with `#`. False at the end of the text. */
  skipToDirective(): boolean {
    const { source } = this
    for (;;) {
      this.skipLine()
      if (this.codeAt(this.offset) !== Char.LineFeed) return false
      let at = this.offset + 1
      let code = this.codeAt(at)
      while (code === Char.Space || code === Char.Tab) code = this.codeAt(++at)
      this.offset = at
      if (code !== Char.Hash && !(code === Char.Slash && source.startsWith('/*', at))) continue
      const kind = this.next()
      if (kind === Token.Hash) return true
      this.offset = this.start
    }
  }

  codeAt(offset: number): number {
    return offset < this.source.length ? this.source.charCodeAt(offset) : 0
  }

  lineEnd(from: number): number {
    const end = this.source.indexOf('\n', from)
    return end < 0 ? this.source.length : end
  }

  private hasBlockCommentBefore(end: number): boolean {
    if (this.nextBlockComment < this.offset) {
      const found = this.source.indexOf('/*', this.offset)
      this.nextBlockComment = found < 0 ? this.source.length : found
    }
    return this.nextBlockComment < end
  }

  /** The longest punctuator here, or else a literal. */
  private nonWord(code: number, start: number): Token {
    const { longer } = this
    let kind = code < ASCII_COUNT ? longer[code] : Token.End
    if (kind === Token.End || kind === Token.Dot) return this.dotOrLiteral(code, start)
    for (let end = start + 1; ; end++) {
      const next = this.codeAt(end)
      const extended = next < ASCII_COUNT ? longer[kind * ASCII_COUNT + next] : Token.End
      if (extended === Token.End) return this.finish(kind, start, end)
      kind = extended
    }
  }

  private dotOrLiteral(code: number, start: number): Token {
    if (isDigit(code === Char.Dot ? this.codeAt(start + 1) : code)) return this.number(start)
    if (code === Char.Dot) {
      const isEllipsis = this.source.startsWith('...', start)
      return this.finish(isEllipsis ? Token.Ellipsis : Token.Dot, start, start + (isEllipsis ? 3 : 1))
    }
    if (code === Char.Quote) return this.quoted(Token.String, code, start)
    return code === Char.Apostrophe ? this.quoted(Token.Character, code, start) : this.invalid(start)
  }

  private number(start: number): Token {
    NUMBER.lastIndex = start
    NUMBER.test(this.source)
    return this.literal(Token.Number, start, NUMBER.lastIndex)
  }

  private quoted(kind: Token, quote: number, start: number): Token {
    let at = start + 1
    for (;;) {
      PLAIN_CHARACTERS.lastIndex = at
      PLAIN_CHARACTERS.test(this.source)
      at = PLAIN_CHARACTERS.lastIndex
      const code = this.codeAt(at)
      if (code === quote) return this.literal(kind, start, at + 1)
      if (code === Char.LineFeed || at === this.source.length) return this.literal(Token.Invalid, start, at)
      at += code === Char.Backslash && this.codeAt(at + 1) > Char.LineFeed ? 2 : 1
    }
  }

  /** A run of foreign characters is one fault. */
  private invalid(start: number): Token {
    let end = start + 1
    while (this.codeAt(end) > Char.Tilde) end++
    return this.literal(Token.Invalid, start, end)
  }

  private literal(kind: Token, start: number, end: number): Token {
    this.text = this.source.slice(start, end)
    return this.finish(kind, start, end)
  }

  private finish(kind: Token, start: number, end: number): Token {
    this.start = start
    this.offset = end
    return kind
  }
}
