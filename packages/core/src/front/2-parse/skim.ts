/** Finds the name and the end of a declaration without parsing it, where it can matter only through that name. */
import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import type { Parser } from './parser.ts'
import { NUMERIC, VALUE } from './scopes.ts'

export interface Outline {
  readonly name: string
  readonly end: Position
}

/** With no `:` there is no semantic, and with no `struct` no type is declared. */
// prettier-ignore
const IN_PARAMETERS: ReadonlySet<Token> = new Set([
  Token.Identifier, Token.Qualifier, Token.Comma, Token.Less, Token.Greater, Token.LeftBracket, Token.RightBracket,
  Token.Equal, Token.Number, Token.Minus, Token.True, Token.False,
])

/** Nothing that is made of these, and of numeric constructors, has an effect. */
// prettier-ignore
const IN_LITERAL_VALUE: ReadonlySet<Token> = new Set([
  Token.Number, Token.True, Token.False, Token.Plus, Token.Minus, Token.Star, Token.Slash, Token.ShiftLeft, Token.Pipe,
  Token.Tilde,
])

/** For a function with a body, or a static number or array of them with a literal value. */
export function skimDeclaration(p: Parser, isMember: boolean): Outline | undefined {
  const { kinds } = p
  const type = afterQualifiers(p, p.at)
  if (kinds[type] !== Token.Identifier || kinds[type + 1] !== Token.Identifier) return undefined
  const end = kinds[type + 2] === Token.LeftParen ? endOfHelper(p, type, isMember) : endOfConstant(p, type)
  if (end === undefined) return undefined
  const name = p.textAt(type + 1)
  // A name that hides a type changes how the rest is parsed.
  return p.scopes.find(name) === VALUE ? { name, end } : undefined
}

/** A free function that takes or returns a number with no semantic is no entry point, unless it is named as one. */
function endOfHelper(p: Parser, type: Position, isMember: boolean): Position | undefined {
  const { kinds } = p
  let isHelper = isMember || isNumeric(p, type)
  let at = type + 2
  do {
    if (!isHelper && (kinds[at] === Token.LeftParen || kinds[at] === Token.Comma)) isHelper = isNumericInput(p, at + 1)
  } while (IN_PARAMETERS.has(kinds[++at]))
  if (!isHelper || kinds[at] !== Token.RightParen) return undefined
  const open = afterQualifiers(p, at + 1)
  return kinds[open] === Token.LeftBrace ? p.stream.closingBrace(open) : undefined
}

function isNumericInput(p: Parser, start: Position): boolean {
  const type = afterQualifiers(p, start)
  return p.kinds[type + 1] === Token.Identifier && isNumeric(p, type) && !hasWord(p, start, type, 'uniform')
}

function endOfConstant(p: Parser, type: Position): Position | undefined {
  const { kinds } = p
  if (!hasWord(p, p.at, type, 'static') || !isNumeric(p, type)) return undefined
  let at = type + 2
  while (kinds[at] === Token.LeftBracket || kinds[at] === Token.Number || kinds[at] === Token.RightBracket) at++
  if (kinds[at] !== Token.Equal) return undefined
  for (let depth = 0; ;) {
    const kind = kinds[++at]
    if (kind === Token.Semicolon) return depth === 0 ? at : undefined
    if (kind === Token.LeftParen || kind === Token.LeftBrace) depth++
    else if (kind === Token.RightParen || kind === Token.RightBrace) depth--
    else if (kind === Token.Comma ? depth <= 0 : !IN_LITERAL_VALUE.has(kind) && !isNumeric(p, at)) return undefined
  }
}

function afterQualifiers({ kinds }: Parser, start: Position): Position {
  let at = start
  while (kinds[at] === Token.Qualifier) at++
  return at
}

function hasWord(p: Parser, start: Position, end: Position, word: string): boolean {
  for (let at = start; at < end; at++) if (p.textAt(at) === word) return true
  return false
}

function isNumeric(p: Parser, at: Position): boolean {
  return p.kinds[at] === Token.Identifier && p.scopes.find(p.textAt(at)) === NUMERIC
}
