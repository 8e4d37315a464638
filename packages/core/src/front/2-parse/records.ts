/** Structs and enums. */
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import { type DeclarationHead, parseAttributesInto } from './attributes.ts'
import { parseMembers } from './declarations.ts'
import { parseValue } from './expressions.ts'
import { findName, NameUse, parseName, parseSimpleName } from './names.ts'
import { NONE, type Parser } from './parser.ts'
import { type Entry, Meaning, TYPE } from './scopes.ts'
import type { EnumSyntax, Name, StructSyntax } from './syntax.ts'
import { parseTypeAlone } from './types.ts'

/** A definition, a forward declaration, or only the name in `struct S s`. */
export function parseStruct(p: Parser): StructSyntax | Name {
  const { kinds, scopes } = p
  const start = p.at++
  const head: DeclarationHead = { start, attributes: NONE, modifiers: Modifier.None }
  parseAttributesInto(p, head)
  const isAnonymous = kinds[p.at] === Token.LeftBrace || kinds[p.at] === Token.Colon
  if (!isAnonymous && kinds[p.at] !== Token.Identifier) p.expectIdentifier('a name')
  const name = isAnonymous ? undefined : parseName(p, NameUse.Type)
  if (p.isWord('final') && (kinds[p.at + 1] === Token.LeftBrace || kinds[p.at + 1] === Token.Colon)) p.at++
  const isDefinition = kinds[p.at] === Token.LeftBrace || kinds[p.at] === Token.Colon
  const isMention = !isDefinition && kinds[p.at] !== Token.Semicolon
  if (name !== undefined && isMention) {
    const isPlain = name.qualifier === undefined && name.templateArguments === undefined
    if (!isPlain || findName(p, name).meaning >= Meaning.Type) return name
    return { kind: 'struct', start, end: name.end, name, attributes: NONE, bases: [], members: undefined, isMention }
  }

  const scope = declareStruct(p, name).members ?? p.scopes.create(undefined)
  const { attributes } = head
  const bases: Name[] = []
  if (!isDefinition) return { kind: 'struct', start, end: p.at - 1, name, attributes, bases, members: undefined }
  if (p.accept(Token.Colon)) {
    do {
      if (isAccessSpecifier(p)) p.at++
      const base = parseName(p, NameUse.Type)
      const inherited = findName(p, base).members
      if (inherited !== undefined) scopes.import(scope, inherited)
      bases.push(base)
    } while (p.accept(Token.Comma))
  }
  const outer = scopes.enter(scope)
  const members = parseMembers(p)
  scopes.leave(outer)
  return { kind: 'struct', start, end: p.at - 1, name, attributes, bases, members }
}

export function isAccessSpecifier(p: Parser): boolean {
  return p.isWord('public') || p.isWord('private') || p.isWord('protected')
}

/** A specialisation shares the entry of its template, since their members are nearly always of the same kinds. */
function declareStruct(p: Parser, name: Name | undefined): Entry {
  const { templateOwner } = p
  p.templateOwner = undefined
  if (name === undefined) return TYPE
  if (name.templateArguments !== undefined || name.qualifier !== undefined) return findName(p, name)
  const { names } = templateOwner ?? p.scopes.own()
  const meaning = templateOwner === undefined ? Meaning.Type : Meaning.TypeTemplate
  const entry = { meaning, members: names.get(name.text)?.members ?? p.scopes.create(undefined) }
  names.set(name.text, entry)
  return entry
}

export function parseEnum(p: Parser): EnumSyntax | Name {
  const { kinds } = p
  const start = p.at++
  const isScoped = p.accept(Token.Struct)
  const name = kinds[p.at] === Token.Identifier ? parseName(p, NameUse.Type) : undefined
  const isOpaque = isScoped && kinds[p.at] === Token.Semicolon
  if (name !== undefined && kinds[p.at] !== Token.LeftBrace && kinds[p.at] !== Token.Colon && !isOpaque) return name
  if (name !== undefined) p.scopes.own().names.set(name.text, TYPE)
  const underlying = p.accept(Token.Colon) ? parseTypeAlone(p) : undefined
  const enumerators: EnumSyntax['enumerators'] = []
  if (kinds[p.at] === Token.Semicolon) {
    return { kind: 'enum', start, end: p.at - 1, name, isScoped, underlying, enumerators }
  }
  const open = p.expect(Token.LeftBrace)
  p.descend()
  while (kinds[p.at] !== Token.RightBrace) {
    const enumerator = parseSimpleName(p, 'a name')
    enumerators.push({ name: enumerator, value: p.accept(Token.Equal) ? parseValue(p) : undefined })
    if (!isScoped) p.scopes.declareValue(enumerator.text)
    if (!p.accept(Token.Comma)) break
  }
  p.depth--
  return { kind: 'enum', start, end: p.close(Token.RightBrace, open), name, isScoped, underlying, enumerators }
}
