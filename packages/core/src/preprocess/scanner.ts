import { Char, isDigit, isWordCharacter } from './characters.ts'
import { isPunctuator, spellPunctuator, TO_ASSIGNMENT, Token } from './token.ts'
import { internWord } from './words.ts'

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
        if (second === Char.Slash) {
          at = this.lineEnd(at) - 1
        } else if (second === Char.Star) {
          const close = source.indexOf('*/', at + 2)
          if (close < 0) return this.literal(Token.UnclosedComment, at, length)
          at = close + 1
        } else break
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

  private nonWord(code: number, at: number): Token {
    this.offset = at + 1
    switch (code) {
      case Char.LeftParen:
        return Token.LeftParen
      case Char.RightParen:
        return Token.RightParen
      case Char.Comma:
        return Token.Comma
      case Char.Semicolon:
        return Token.Semicolon
      case Char.LeftBracket:
        return Token.LeftBracket
      case Char.RightBracket:
        return Token.RightBracket
      case Char.LeftBrace:
        return Token.LeftBrace
      case Char.RightBrace:
        return Token.RightBrace
      case Char.Dot:
        if (isDigit(this.codeAt(at + 1))) return this.number(at)
        return this.codeAt(at + 2) === Char.Dot && this.take(Char.Dot) && this.take(Char.Dot)
          ? Token.Ellipsis
          : Token.Dot
      case Char.Equal:
        return this.take(Char.Equal) ? Token.EqualEqual : Token.Equal
      case Char.Plus:
        return this.take(Char.Plus) ? Token.PlusPlus : this.operator(Token.Plus)
      case Char.Minus:
        return this.take(Char.Minus) ? Token.MinusMinus : this.operator(Token.Minus)
      case Char.Star:
        return this.operator(Token.Star)
      case Char.Slash:
        return this.operator(Token.Slash)
      case Char.Percent:
        return this.operator(Token.Percent)
      case Char.Caret:
        return this.operator(Token.Caret)
      case Char.Amp:
        return this.take(Char.Amp) ? Token.AmpAmp : this.operator(Token.Amp)
      case Char.Pipe:
        return this.take(Char.Pipe) ? Token.PipePipe : this.operator(Token.Pipe)
      case Char.Less:
        if (this.take(Char.Less)) return this.operator(Token.ShiftLeft)
        return this.take(Char.Equal) ? Token.LessEqual : Token.Less
      case Char.Greater:
        if (this.take(Char.Greater)) return this.operator(Token.ShiftRight)
        return this.take(Char.Equal) ? Token.GreaterEqual : Token.Greater
      case Char.Bang:
        return this.take(Char.Equal) ? Token.BangEqual : Token.Bang
      case Char.Colon:
        return this.take(Char.Colon) ? Token.ColonColon : Token.Colon
      case Char.Hash:
        return this.take(Char.Hash) ? Token.HashHash : Token.Hash
      case Char.Question:
        return Token.Question
      case Char.Tilde:
        return Token.Tilde
      case Char.Quote:
        return this.quoted(Token.String, code, at)
      case Char.Apostrophe:
        return this.quoted(Token.Character, code, at)
      default:
        return isDigit(code) ? this.number(at) : this.invalid(at)
    }
  }

  private take(code: Char): boolean {
    if (this.codeAt(this.offset) !== code) return false
    this.offset++
    return true
  }

  private operator(kind: Token): Token {
    return this.take(Char.Equal) ? kind + TO_ASSIGNMENT : kind
  }

  /** Takes any suffix, so that the parser can refuse `1.0q` whole, but leaves the swizzle of `1.xxx` or `0.5.xx`. */
  private number(start: number): Token {
    let at = start
    let code = this.codeAt(at)
    while (isDigit(code)) code = this.codeAt(++at)
    const isHexadecimal = (code | Char.LowerCaseBit) === Char.LowerX
    if (code === Char.Dot) {
      code = this.codeAt(at + 1)
      if (code === Char.LowerX || code === Char.LowerR) return this.literal(Token.Number, start, at)
      at++
      if (code === Char.Hash && this.source.startsWith('#INF', at)) code = this.codeAt(++at)
    }
    while (isWordCharacter(code)) {
      const isExponent = (code | Char.LowerCaseBit) === Char.LowerE && !isHexadecimal
      code = this.codeAt(++at)
      if (isExponent && (code === Char.Plus || code === Char.Minus)) code = this.codeAt(++at)
    }
    return this.literal(Token.Number, start, at)
  }

  private quoted(kind: Token, quote: number, start: number): Token {
    const { source } = this
    let at = start + 1
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at)
      if (code === quote) return this.literal(kind, start, at + 1)
      if (code === Char.LineFeed) break
      if (code === Char.Backslash && this.codeAt(at + 1) > Char.LineFeed) at++
    }
    return this.literal(Token.Invalid, start, at)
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
