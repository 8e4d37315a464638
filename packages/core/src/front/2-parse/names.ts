import { LIMITS } from '../../diagnostics/limits.ts'
import type { Position } from '../../diagnostics/span.ts'
import { spellPunctuator, Token } from '../1-preprocess/token.ts'
import { parseTemplateValue } from './expressions.ts'
import { isTemplate, isTypeAlone, opensTypeArguments, skipAngles } from './lookahead.ts'
import type { Parser } from './parser.ts'
import { type Entry, Meaning, VALUE } from './scopes.ts'
import type { Name, TemplateArgument } from './syntax.ts'
import { parseTypeAlone } from './types.ts'

/** Where a name stands, which decides whether a `<` after it opens template arguments. */
export enum NameUse {
  Expression,
  /** After a dot. */
  Member,
  /** Always. */
  Type,
  /** Only after a template, because `Texture2D t <…>` has an effect annotation. */
  Declarator,
}

export function simpleName(text: string, start: Position, end: Position = start): Name {
  return { kind: 'name', start, end, text, templateArguments: undefined, qualifier: undefined }
}

export function parseSimpleName(p: Parser, what: string): Name {
  const { at } = p
  return simpleName(p.expectIdentifier(what), at)
}

export function parseName(p: Parser, use = NameUse.Expression): Name {
  const { kinds, at } = p
  if (kinds[at] === Token.Identifier && kinds[at + 1] !== Token.Less && kinds[at + 1] !== Token.ColonColon) {
    p.at++
    const text = p.legacySamplers?.spellingAt(at) ?? p.textAt(at)
    return { kind: 'name', start: at, end: at, text, templateArguments: undefined, qualifier: undefined }
  }
  return parseCompoundName(p, use)
}

function parseCompoundName(p: Parser, use: NameUse): Name {
  const { kinds } = p
  const start = p.at
  let qualifier: Name['qualifier'] = p.accept(Token.ColonColon) ? 'global' : undefined
  let entry = VALUE
  for (let length = 1; ; length++) {
    const isMarked = (qualifier !== undefined || use === NameUse.Member) && p.accept(Token.Template)
    const text =
      kinds[p.at] === Token.Operator
        ? parseOperatorName(p)
        : p.expectIdentifier(use === NameUse.Type ? 'a type' : 'a name')
    const name = simpleName(text, start, p.at - 1) as { -readonly [Key in keyof Name]: Name[Key] }
    name.qualifier = qualifier
    entry = findPart(p, qualifier, entry, text)
    if (kinds[p.at] === Token.Less && (isMarked || opensArguments(p, use, entry, name))) {
      name.templateArguments = []
      name.end = parseTemplateArguments(p, name.templateArguments)
    }
    const isQualifier = kinds[p.at] === Token.ColonColon && kinds[p.at + 1] >= Token.Identifier
    if (!isQualifier) return name
    if (length >= LIMITS.nesting)
      p.reporter.fail('limit-exceeded', `the name has more than ${LIMITS.nesting} parts`, name)
    p.at++
    qualifier = name
  }
}

function findPart({ scopes }: Parser, qualifier: Name['qualifier'], owner: Entry, text: string): Entry {
  if (qualifier === undefined) return scopes.find(text)
  return qualifier === 'global' ? scopes.findGlobal(text) : scopes.findMember(owner, qualifier.text, text)
}

/** What a name that has been read means. */
export function findName(p: Parser, name: Name): Entry {
  const { qualifier } = name
  return findPart(p, qualifier, typeof qualifier === 'object' ? findName(p, qualifier) : VALUE, name.text)
}

function opensArguments(p: Parser, use: NameUse, entry: Entry, name: Name): boolean {
  if (use === NameUse.Type) return true
  if (use === NameUse.Declarator) {
    const end = skipAngles(p, p.at, true)
    if (end === undefined) return false
    // Only a specialisation has angles after its name within a template.
    return p.templateOwner !== undefined || p.kinds[end] === Token.LeftParen || p.kinds[end] === Token.ColonColon
  }
  const isMember = use === NameUse.Member && name.qualifier === undefined
  if ((!isMember && entry.meaning === Meaning.TypeTemplate) || opensTypeArguments(p, p.at)) return true
  const isKnown = !isMember && isTemplate(entry)
  // The parser does not know what a dot or a template parameter qualifies, so it goes by the shape of a call.
  const isPossible =
    p.functionTemplates.has(name.text) || name.qualifier !== undefined || (isMember && name.text === 'Load')
  if (!isKnown && !isPossible) return false
  const end = skipAngles(p, p.at, isKnown)
  return end !== undefined && (p.kinds[end] === Token.LeftParen || p.kinds[end] === Token.ColonColon)
}

/** A conversion is named `operator` alone, and its type is left unread. */
function parseOperatorName(p: Parser): string {
  const kind = p.kinds[++p.at]
  if (kind >= Token.Identifier) return 'operator'
  if (kind === Token.LeftParen || kind === Token.LeftBracket) {
    p.at++
    p.expect(kind + 1)
    return kind === Token.LeftParen ? 'operator()' : 'operator[]'
  }
  if (kind < Token.Tilde && kind !== Token.Comma) p.expected('an operator')
  p.at++
  return `operator${spellPunctuator(kind)}`
}

/** Returns the position of the closing `>`. */
function parseTemplateArguments(p: Parser, list: TemplateArgument[]): Position {
  const open = p.at++
  p.descend()
  if (p.kinds[p.at] !== Token.Greater && p.kinds[p.at] !== Token.ShiftRight) {
    do list.push(parseTemplateArgument(p))
    while (p.accept(Token.Comma))
  }
  p.depth--
  return closeAngle(p, open)
}

export function parseTemplateArgument(p: Parser): TemplateArgument {
  return isTypeAlone(p, p.at) ? parseTypeAlone(p) : parseTemplateValue(p)
}

/** Takes one `>`, and leaves the rest of a `>>` or `>=` as the next token. */
export function closeAngle(p: Parser, open: Position): Position {
  const { kinds, at } = p
  if (kinds[at] === Token.ShiftRight) kinds[at] = Token.Greater
  else if (kinds[at] === Token.GreaterEqual) kinds[at] = Token.Equal
  else if (kinds[at] === Token.ShiftRightEqual) kinds[at] = Token.GreaterEqual
  else return p.close(Token.Greater, open)
  return at
}
