import { lastAtOrBefore } from '../../diagnostics/source-file.ts'
import type { Position } from '../../diagnostics/span.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import { type DeclarationHead, parseAttributesInto, parseLayout, startsLayout } from './attributes.ts'
import { parseValue } from './expressions.ts'
import { DECLTYPE, isContextualModifier, startsDecltype } from './lookahead.ts'
import { contextualModifier, RESERVED_MODIFIERS } from './modifier-words.ts'
import { NameUse, parseName, simpleName } from './names.ts'
import { NONE, type Parser } from './parser.ts'
import { parseEnum, parseStruct } from './records.ts'
import type { ArraySizes, Expression, Name, TypeSyntax } from './syntax.ts'

/** Reads the attributes and modifiers that open a declaration, in any order. */
export function parseHead(p: Parser): DeclarationHead {
  const { kinds } = p
  const head: DeclarationHead = { start: p.at, attributes: NONE, modifiers: Modifier.None }
  for (;;) {
    const kind = kinds[p.at]
    if (kind === Token.Identifier) {
      if (isContextualModifier(p, p.at)) head.modifiers |= contextualModifier(p.textAt(p.at++)) ?? Modifier.None
      else if (startsLayout(p)) parseLayout(p, head)
      else return head
    } else if (kind === Token.Qualifier) head.modifiers |= RESERVED_MODIFIERS[p.textAt(p.at++)]
    else if (kind === Token.LeftBracket) parseAttributesInto(p, head)
    else return head
  }
}

export function parseType(p: Parser, head: DeclarationHead): TypeSyntax {
  const { kinds } = p
  const start = p.at
  const base = kinds[start] === Token.Identifier ? parseNamedType(p) : parseKeywordType(p)
  let { modifiers } = head
  let { end } = base
  for (; ; end = p.at++) {
    if (kinds[p.at] === Token.Qualifier && qualifiesType(p)) modifiers |= RESERVED_MODIFIERS[p.textAt(p.at)]
    else if (isTrailingModifier(p)) modifiers |= contextualModifier(p.textAt(p.at)) ?? Modifier.None
    else break
  }
  return { kind: 'type', start, end, base, modifiers, defaultMajorness: majornessAt(p, start), arraySizes: NONE }
}

/** A modifier is left alone where it is misused as the name, or opens the declaration after a missing semicolon. */
function qualifiesType(p: Parser): boolean {
  const { kinds, at } = p
  const next = kinds[at + 1]
  if (next === Token.Semicolon || next === Token.Equal || next === Token.Colon) return false
  return kinds[at - 1] !== Token.RightBrace || !p.stream.startsLine(at)
}

function isTrailingModifier(p: Parser): boolean {
  const { kinds, at } = p
  if (kinds[at + 1] !== Token.Identifier || kinds[at] !== Token.Identifier) return false
  return contextualModifier(p.textAt(at)) !== undefined
}

/** A type with no name after it, as in a cast. */
export function parseTypeAlone(p: Parser): TypeSyntax {
  p.descend()
  const type = parseType(p, parseHead(p))
  const arraySizes = parseArraySizes(p)
  p.depth--
  return arraySizes === NONE ? type : { ...type, end: p.at - 1, arraySizes }
}

function parseNamedType(p: Parser): Name {
  const start = p.at
  if (!startsDecltype(p, start)) return parseName(p, NameUse.Type)
  p.at += 2
  p.descend()
  const operand = parseValue(p)
  p.depth--
  return { ...simpleName(DECLTYPE, start, p.close(Token.RightParen, start + 1)), templateArguments: [operand] }
}

function parseKeywordType(p: Parser): TypeSyntax['base'] {
  switch (p.kinds[p.at]) {
    case Token.Struct:
      return parseStruct(p)
    case Token.Enum:
      return parseEnum(p)
    case Token.Signedness:
      return parseSignedName(p)
    case Token.Typename:
      p.at++
      return parseName(p, NameUse.Type)
    case Token.ColonColon:
      return parseName(p, NameUse.Type)
    default:
      return p.expected('a type')
  }
}

const INTEGER_TYPE = /^(min16|min12|)(u?)int((?:16_t|32_t|64_t)?(?:[1-4](?:x[1-4])?)?)$/

/** `unsigned`, `unsigned int3` or `signed int`, as the one word that means the same. */
export function parseSignedName(p: Parser): Name {
  const start = p.at++
  const sign = p.textAt(start) === 'unsigned' ? 'u' : ''
  const match = p.kinds[p.at] === Token.Identifier ? INTEGER_TYPE.exec(p.textAt(p.at)) : null
  if (match !== null) return simpleName(`${match[1]}${sign || match[2]}int${match[3]}`, start, p.at++)
  if (p.kinds[p.at] === Token.Identifier && p.kinds[p.at + 1] === Token.Identifier) {
    p.abandon('bad-type', `'${p.textAt(p.at)}' cannot be ${p.textAt(start)}`, { start, end: p.at })
  }
  return simpleName(`${sign}int`, start)
}

export function parseArraySizes(p: Parser): ArraySizes {
  const { kinds } = p
  if (kinds[p.at] !== Token.LeftBracket || kinds[p.at + 1] === Token.LeftBracket) return NONE
  const sizes: (Expression | undefined)[] = []
  while (kinds[p.at] === Token.LeftBracket && kinds[p.at + 1] !== Token.LeftBracket) {
    const open = p.at++
    // Each dimension is a level of the type.
    p.descend()
    sizes.push(kinds[p.at] === Token.RightBracket ? undefined : parseValue(p))
    p.close(Token.RightBracket, open)
  }
  p.depth -= sizes.length
  return sizes
}

function majornessAt(p: Parser, position: Position): Modifier {
  const { matrixPackings } = p.stream
  if (matrixPackings.length === 0) return Modifier.None
  const index = lastAtOrBefore(matrixPackings, position, (packing) => packing.position)
  if (index < 0) return Modifier.None
  return matrixPackings[index].isRowMajor ? Modifier.RowMajor : Modifier.ColumnMajor
}
