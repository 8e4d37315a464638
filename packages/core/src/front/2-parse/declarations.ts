import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import { parseAnnotations } from './annotations.ts'
import { addAttribute, type DeclarationHead, parseAttributesInto } from './attributes.ts'
import { parseEffectDeclaration } from './effects.ts'
import { parseValue } from './expressions.ts'
import { refuseForeignDeclaration } from './foreign.ts'
import { parseFunction } from './functions.ts'
import { parseString } from './literals.ts'
import { findName, NameUse, parseName, parseSimpleName, simpleName } from './names.ts'
import { NONE, type Parser } from './parser.ts'
import { isAccessSpecifier } from './records.ts'
import { parseItems } from './recovery.ts'
import { Meaning, VALUE } from './scopes.ts'
import type {
  AttributeSyntax,
  BufferBlockSyntax,
  Declaration,
  NamespaceSyntax,
  StaticAssertSyntax,
  TypedefSyntax,
  UsingSyntax,
} from './syntax.ts'
import { parseTemplate } from './templates.ts'
import { parseHead, parseType, parseTypeAlone } from './types.ts'
import {
  aliasDeclarator,
  aliasEntry,
  parseBareType,
  parseDeclaredName,
  parseTypedef,
  parseVariables,
} from './variables.ts'

/** For a file or a namespace. */
export function addDeclaration(p: Parser, declarations: Declaration[]): void {
  if (p.passed?.passOver(declarations, false)) return
  const declaration = parseDeclaration(p, undefined)
  if (p.localPrototypes.length > 0) for (const prototype of p.localPrototypes.splice(0)) declarations.push(prototype)
  if (declaration !== undefined) declarations.push(declaration)
}

function addMember(p: Parser, declarations: Declaration[]): void {
  if (p.kinds[p.at + 1] === Token.Colon && isAccessSpecifier(p)) {
    p.at += 2
    return
  }
  if (p.passed?.passOver(declarations, true)) return
  const declaration = parseDeclaration(p, undefined)
  if (declaration !== undefined) declarations.push(declaration)
}

/** From `{` to `}`. */
export function parseMembers(p: Parser, add = addMember): Declaration[] {
  const open = p.expect(Token.LeftBrace)
  p.descend()
  const members = parseItems<Declaration[]>(p, [], add)
  p.depth--
  p.close(Token.RightBrace, open)
  return members
}

/** Undefined for what declares nothing. `before` has the attributes that stood before a `template`. */
export function parseDeclaration(p: Parser, before: DeclarationHead | undefined): Declaration | undefined {
  const head = parseHead(p)
  if (before !== undefined) for (const attribute of before.attributes) addAttribute(head, attribute)
  switch (p.kinds[p.at]) {
    case Token.Semicolon:
      p.at++
      return undefined
    case Token.BufferBlock:
      return parseBufferBlock(p, head)
    case Token.Typedef:
      return parseTypedef(p, head)
    case Token.Template:
      return parseTemplate(p, head)
    case Token.Namespace:
      return p.kinds[p.at + 2] === Token.Equal ? parseNamespaceAlias(p) : parseNamespace(p, p.at++)
    case Token.Using:
      return parseUsing(p, head.attributes)
    case Token.StaticAssert:
      return parseStaticAssert(p)
    case Token.Operator: {
      const name = simpleName('operator', p.at++)
      const target = parseHead(p)
      target.modifiers |= head.modifiers
      return parseFunction(p, head, parseType(p, target), name)
    }
    default: {
      const effect = parseEffectDeclaration(p)
      if (effect !== undefined) return effect
      refuseForeignDeclaration(p, head)
      return parseFunctionOrVariables(p, head)
    }
  }
}

function parseFunctionOrVariables(p: Parser, head: DeclarationHead): Declaration {
  const { kinds } = p
  const type = parseType(p, head)
  const bare = parseBareType(p, head, type)
  if (bare !== undefined) return bare
  const kind = kinds[p.at]
  // A bit-field with no name is padding.
  if (kind === Token.Colon && kinds[p.at + 1] === Token.Number)
    return parseVariables(p, head, type, simpleName('', type.start, type.end))
  const isName = kind === Token.Identifier || kind === Token.Operator || kind === Token.ColonColon
  const name = isName ? parseName(p, NameUse.Declarator) : parseDeclaredName(p)
  if (kinds[p.at] === Token.LeftParen) return parseFunction(p, head, type, name)
  return parseVariables(p, head, type, name)
}

/** Its members belong to the enclosing scope, and its semicolon is optional. */
function parseBufferBlock(p: Parser, head: DeclarationHead): BufferBlockSyntax {
  const isTextureBuffer = p.textAt(p.at++) === 'tbuffer'
  const name = p.kinds[p.at] >= Token.Identifier ? parseSimpleName(p, 'a name') : undefined
  const annotations = parseAnnotations(p, head)
  const members = parseMembers(p)
  const majorness = head.modifiers & Modifier.Majorness
  for (const member of majorness === Modifier.None ? NONE : members) {
    if (member.kind === 'variables') member.type.defaultMajorness = majorness
  }
  const { start, attributes } = head
  return { kind: 'bufferBlock', start, end: p.at - 1, isTextureBuffer, attributes, name, annotations, members }
}

/** From after the keyword. `namespace a::b` is one within the other. */
function parseNamespace(p: Parser, start: number): NamespaceSyntax {
  const { scopes } = p
  const name = p.kinds[p.at] === Token.LeftBrace ? undefined : parseSimpleName(p, 'a name')

  if (name === undefined) {
    const members = parseMembers(p, addDeclaration)
    return { kind: 'namespace', start, end: p.at - 1, name, members }
  }
  const { names } = scopes.own()
  const scope = names.get(name.text)?.members ?? scopes.create(undefined)
  names.set(name.text, { meaning: Meaning.Namespace, members: scope })
  const outer = scopes.enter(scope)
  p.descend()
  const members = p.accept(Token.ColonColon) ? [parseNamespace(p, p.at)] : parseMembers(p, addDeclaration)
  p.depth--
  scopes.leave(outer)
  return { kind: 'namespace', start, end: p.at - 1, name, members }
}

function parseNamespaceAlias(p: Parser): UsingSyntax {
  const start = p.at++
  const alias = parseSimpleName(p, 'a name')
  p.at++
  const name = parseName(p, NameUse.Type)
  p.scopes.own().names.set(alias.text, findName(p, name))
  return { kind: 'using', start, end: p.endStatement(), isNamespace: true, name, alias }
}

export function parseUsing(p: Parser, attributes: readonly AttributeSyntax[]): UsingSyntax | TypedefSyntax {
  const { scopes } = p
  const start = p.at++
  const next = p.kinds[p.at + 1]
  if (next === Token.Equal || next === Token.LeftBracket)
    return parseAlias(p, { start, attributes, modifiers: Modifier.None })
  const isNamespace = p.accept(Token.Namespace)
  p.accept(Token.Typename)
  const name = parseName(p, NameUse.Type)
  const entry = findName(p, name)
  if (isNamespace) {
    if (entry.members !== undefined) scopes.import(scopes.own(), entry.members)
  } else if (entry === VALUE) scopes.declareValue(name.text)
  else scopes.own().names.set(name.text, entry)
  return { kind: 'using', start, end: p.endStatement(), isNamespace, name, alias: undefined }
}

function parseAlias(p: Parser, head: DeclarationHead): TypedefSyntax {
  const { templateOwner } = p
  p.templateOwner = undefined
  const name = parseSimpleName(p, 'a name')
  parseAttributesInto(p, head)
  p.expect(Token.Equal)
  const type = parseTypeAlone(p)
  const entry = aliasEntry(p, type, templateOwner === undefined ? Meaning.Type : Meaning.TypeTemplate)
  const { names } = templateOwner ?? p.scopes.own()
  names.set(name.text, entry)
  const { start, attributes } = head
  return { kind: 'typedef', start, end: p.endStatement(), attributes, type, declarators: [aliasDeclarator(name, NONE)] }
}

export function parseStaticAssert(p: Parser): StaticAssertSyntax {
  const start = p.at++
  const open = p.expect(Token.LeftParen)
  const condition = parseValue(p)
  let message: string | undefined
  if (p.accept(Token.Comma)) {
    if (p.kinds[p.at] !== Token.String) p.expected('a string')
    message = parseString(p).value
  }
  p.close(Token.RightParen, open)
  return { kind: 'staticAssert', start, end: p.endStatement(), condition, message }
}
