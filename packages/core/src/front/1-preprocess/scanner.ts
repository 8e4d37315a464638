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

/** In Shift-JIS, 0x5C can be the second byte of a character. Read as `\`, it would add the next line to a comment. */
const TRAIL_BYTE_AT_LINE_END = /(?<=[\u0080-\uffff])\\(?=[ \t]*[\r\n])/g
/** Stands for the bytes of a file that were not UTF-8. */
const REPLACEMENT = '\uFFFD'

export function withoutTrailBytes(source: string): string {
  return source.includes(REPLACEMENT) ? source.replace(TRAIL_BYTE_AT_LINE_END, REPLACEMENT) : source
}

/** Some tools end a text with the terminator of a C string, or with the end-of-file mark of DOS. */
export function withoutEndMarks(source: string): string {
  const last = source[source.length - 1]
  return last === '\0' || last === '\x1a' ? source.slice(0, -1) : source
}

/** Cuts one text into tokens. It allocates nothing for a token but the text of a literal. */
export class Scanner {
  readonly source: string
  /** Where the last token starts. */
  start = 0
  /** Just past the last token. */
  offset = 0
  /** Of the last token, unless it is a punctuator. */
  text = ''
  /** Of the last word. */
  hash = 0
  /** Whether the last token is the first of its line. */
  startsLine = true
  /** In a directive, the end of the line is the end. */
  stopsAtLineEnd = false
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
    this.hash = hash
    this.offset = at
    return word.kind
  }

  /** The text of the last token, whose kind this is. */
  spelling(kind: Token): string {
    if (kind === Token.End) return ''
    return isPunctuator(kind) ? spellPunctuator(kind) : this.text
  }

  private codeAt(offset: number): number {
    return offset < this.source.length ? this.source.charCodeAt(offset) : 0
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
