import { ASCII_COUNT } from './characters.ts'

/** The kinds of token. Words come last, so that one comparison tells whether a token can name a macro. */
export enum Token {
  End,
  /** A character that HLSL has no use for, or a quote that is never closed. */
  Invalid,
  UnclosedComment,
  /** The `#` that starts a line. */
  Directive,
  Number,
  String,
  Character,

  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Semicolon,
  Comma,
  Question,
  Colon,
  ColonColon,
  Dot,
  Ellipsis,
  Hash,
  HashHash,
  Tilde,
  Bang,
  PlusPlus,
  MinusMinus,

  PipePipe,
  AmpAmp,
  EqualEqual,
  BangEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  Amp,
  Pipe,
  Caret,
  ShiftLeft,
  ShiftRight,

  // In the order of the operators from Plus to ShiftRight.
  PlusEqual,
  MinusEqual,
  StarEqual,
  SlashEqual,
  PercentEqual,
  AmpEqual,
  PipeEqual,
  CaretEqual,
  ShiftLeftEqual,
  ShiftRightEqual,
  Equal,

  Identifier,
  /** A modifier that is never a name, such as `const`. Others, such as `sample`, are identifiers. */
  Qualifier,
  /** `struct`, `class` or `interface`. */
  Struct,
  Enum,
  /** `unsigned` or `signed`. */
  Signedness,
  Typename,
  /** `cbuffer` or `tbuffer`. */
  BufferBlock,
  Typedef,
  Using,
  Namespace,
  Template,
  Operator,
  StaticAssert,
  Sizeof,
  This,
  True,
  False,
  If,
  Else,
  For,
  While,
  Do,
  Switch,
  Case,
  Default,
  Break,
  Continue,
  Discard,
  Return,
}

export const TOKEN_COUNT = Token.Return + 1

/** From an arithmetic operator to its compound assignment. */
export const TO_ASSIGNMENT = Token.PlusEqual - Token.Plus

// prettier-ignore
const PUNCTUATORS: readonly string[] = [
  '(', ')', '[', ']', '{', '}', ';', ',', '?', ':', '::', '.', '...', '#', '##', '~', '!', '++', '--',
  '||', '&&', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>',
  '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<=', '>>=', '=',
]

export function isPunctuator(kind: Token): boolean {
  return kind >= Token.LeftParen && kind <= Token.Equal
}

export function spellPunctuator(kind: Token): string {
  return PUNCTUATORS[kind - Token.LeftParen]
}

let longer: Uint8Array | undefined

/** At `kind * ASCII_COUNT + code`, what a punctuator becomes with one more character. `End` stands for none. */
export function longerPunctuators(): Uint8Array {
  if (longer !== undefined) return longer
  const table = new Uint8Array((Token.Equal + 1) * ASCII_COUNT)
  for (let kind = Token.LeftParen; kind <= Token.Equal; kind++) {
    // `..` is no token, so the scanner looks for `...` itself.
    if (kind === Token.Ellipsis) continue
    const text = spellPunctuator(kind)
    const shorter = text.length === 1 ? Token.End : Token.LeftParen + PUNCTUATORS.indexOf(text.slice(0, -1))
    table[shorter * ASCII_COUNT + text.charCodeAt(text.length - 1)] = kind
  }
  return (longer = table)
}

/** Of the binary operators, in the order of their kinds. */
const PRECEDENCES: readonly number[] = [1, 2, 6, 6, 7, 7, 7, 7, 9, 9, 10, 10, 10, 5, 3, 4, 8, 8]

/** Higher binds tighter, and 0 is no binary operator. */
export function precedenceOf(kind: Token): number {
  return kind >= Token.PipePipe && kind <= Token.ShiftRight ? PRECEDENCES[kind - Token.PipePipe] : 0
}

export const KEYWORDS: Readonly<Record<string, Token>> = {
  break: Token.Break,
  case: Token.Case,
  cbuffer: Token.BufferBlock,
  class: Token.Struct,
  column_major: Token.Qualifier,
  const: Token.Qualifier,
  continue: Token.Continue,
  default: Token.Default,
  discard: Token.Discard,
  do: Token.Do,
  else: Token.Else,
  enum: Token.Enum,
  extern: Token.Qualifier,
  false: Token.False,
  for: Token.For,
  groupshared: Token.Qualifier,
  if: Token.If,
  in: Token.Qualifier,
  inline: Token.Qualifier,
  inout: Token.Qualifier,
  interface: Token.Struct,
  namespace: Token.Namespace,
  nointerpolation: Token.Qualifier,
  operator: Token.Operator,
  out: Token.Qualifier,
  return: Token.Return,
  row_major: Token.Qualifier,
  signed: Token.Signedness,
  sizeof: Token.Sizeof,
  static: Token.Qualifier,
  static_assert: Token.StaticAssert,
  _Static_assert: Token.StaticAssert,
  struct: Token.Struct,
  switch: Token.Switch,
  tbuffer: Token.BufferBlock,
  template: Token.Template,
  this: Token.This,
  true: Token.True,
  typedef: Token.Typedef,
  typename: Token.Typename,
  uniform: Token.Qualifier,
  unsigned: Token.Signedness,
  using: Token.Using,
  volatile: Token.Qualifier,
  while: Token.While,
}
