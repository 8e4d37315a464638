/** Questions about the tokens ahead. None of them moves the parser or reports an error. */
import { LIMITS } from '../../diagnostics/limits.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import { contextualModifier } from './modifier-words.ts'
import type { Parser } from './parser.ts'
import { type Entry, Meaning } from './scopes.ts'

/** Bounds the cost of asking about `a < b, a < b, …`. A longer list is found only after a known template. */
const LONGEST_GUESSED_ARGUMENTS = 64

/** `__decltype(x)` is read as a name whose one template argument is `x`. */
export const DECLTYPE = '__decltype'

export function startsDecltype(p: Parser, at: Position): boolean {
  const { kinds } = p
  return kinds[at + 1] === Token.LeftParen && kinds[at] === Token.Identifier && p.textAt(at) === DECLTYPE
}

export function isTypeKeyword(kind: Token): boolean {
  return kind >= Token.Qualifier && kind <= Token.Typename
}

/** Just past the name at `at`, with its qualifiers and the arguments of its templates. Sets `p.skipped`. */
export function skipName(p: Parser, at: Position): Position {
  const { kinds, scopes } = p
  let entry = kinds[at] === Token.ColonColon ? scopes.findGlobal(p.textAt(++at)) : scopes.find(p.textAt(at))
  for (;;) {
    const text = p.textAt(at++)
    if (kinds[at] === Token.Less && isTemplate(entry)) at = skipAngles(p, at, true) ?? at
    if (kinds[at] !== Token.ColonColon || kinds[at + 1] !== Token.Identifier) break
    entry = scopes.findMember(entry, text, p.textAt(++at))
  }
  p.skipped = entry
  return at
}

export function isTemplate({ meaning }: Entry): boolean {
  return meaning === Meaning.TypeTemplate || meaning === Meaning.FunctionTemplate
}

/** Just past the `>` that closes the `<` at `open`, if what is between can be template arguments. */
export function skipAngles(p: Parser, open: Position, isCertain: boolean): Position | undefined {
  const { kinds } = p
  let angles = 0
  let brackets = 0
  for (let at = open; angles <= LIMITS.nesting && (isCertain || at < open + LONGEST_GUESSED_ARGUMENTS); at++) {
    const kind = kinds[at]
    if (kind === Token.End || kind === Token.Semicolon || kind === Token.LeftBrace) break
    if (kind === Token.LeftParen || kind === Token.LeftBracket) brackets++
    else if (kind === Token.RightParen || kind === Token.RightBracket) {
      if (--brackets < 0) break
    } else if (brackets > 0) continue
    else if (kind === Token.Less) angles += at === open || kinds[at - 1] === Token.Identifier ? 1 : 0
    else if (kind === Token.Greater || kind === Token.ShiftRight) {
      angles -= kind === Token.Greater ? 1 : 2
      if (angles <= 0) return angles === 0 ? at + 1 : at
    } else if (!isCertain && (kind === Token.AmpAmp || kind === Token.PipePipe || kind === Token.Question)) break
  }
  return undefined
}

function startsName(kinds: Uint8Array, at: Position): boolean {
  return kinds[at] === Token.Identifier || (kinds[at] === Token.ColonColon && kinds[at + 1] === Token.Identifier)
}

/** Whether a type stands at `at` by itself, and not as the start of an expression such as `float(1)`. */
export function isTypeAlone(p: Parser, at: Position): boolean {
  const { kinds } = p
  if (kinds[at] === Token.Signedness) return kinds[at + 1] !== Token.LeftParen && kinds[at + 2] !== Token.LeftParen
  if (!startsName(kinds, at)) return isTypeKeyword(kinds[at])
  if (isContextualModifier(p, at) || startsDecltype(p, at)) return true
  const next = kinds[skipName(p, at)]
  return p.skipped.meaning >= Meaning.Type && next !== Token.LeftParen && next !== Token.ColonColon
}

/** Whether the parenthesis at `p.at` opens a cast. `(a) b` is one even where `a` is unknown, since it is nothing else. */
export function startsCast(p: Parser): boolean {
  const { kinds } = p
  const at = p.at + 1
  if (isTypeAlone(p, at)) return true
  if (kinds[at] !== Token.Identifier) return false
  const end = kinds[at + 1] === Token.ColonColon ? skipName(p, at) : at + 1
  if (kinds[end] !== Token.RightParen) return false
  const next = kinds[end + 1]
  return (next === Token.Identifier || next === Token.Number) && !p.stream.startsLine(end + 1)
}

/** Whether the `<` at `open`, after a name that is no known template, opens arguments: no comparison takes a type. */
export function opensTypeArguments(p: Parser, open: Position): boolean {
  return isTypeAlone(p, open + 1) && skipAngles(p, open, true) !== undefined
}

/** `a b` declares `b` even where `a` is unknown, so that the checker can say that it is no type. */
export function startsDeclaration(p: Parser): boolean {
  const { kinds, at } = p
  if (kinds[at] === Token.Signedness) return isTypeAlone(p, at)
  if (!startsName(kinds, at)) return isTypeKeyword(kinds[at])
  const next = kinds[at + 1]
  if (kinds[at] === Token.Identifier && next !== Token.Less && next !== Token.ColonColon) {
    return next >= Token.Identifier || startsDecltype(p, at)
  }
  let end: Position | undefined = skipName(p, at)
  if (kinds[end] === Token.Less) end = skipAngles(p, end, false)
  if (end !== undefined && kinds[end] === Token.ColonColon && kinds[end + 1] === Token.Identifier) end += 2
  return end !== undefined && (kinds[end] === Token.Identifier || kinds[end] === Token.Qualifier)
}

/** Whether the identifier at `at` is a word such as `sample` or `point` that here qualifies a type. */
export function isContextualModifier(p: Parser, at: Position): boolean {
  const { kinds } = p
  const next = kinds[at + 1]
  if (next < Token.Identifier && next !== Token.LeftBracket) return false
  if (contextualModifier(p.textAt(at)) === undefined) return false
  if (next === Token.LeftBracket) return kinds[at + 2] === Token.LeftBracket
  if (next !== Token.Identifier || p.scopes.find(p.textAt(at)).meaning < Meaning.Type) return true
  // The user has a type of this name, so it is that type unless another follows.
  const afterNext = kinds[at + 2]
  return afterNext >= Token.Identifier || afterNext === Token.Less || afterNext === Token.ColonColon
}
