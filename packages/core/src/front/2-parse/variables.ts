import { Token } from '../1-preprocess/token.ts'
import { NO_ANNOTATIONS, parseAnnotations } from './annotations.ts'
import { type DeclarationHead, parseAttributesInto } from './attributes.ts'
import { parseSamplerBlock } from './effect-states.ts'
import { parseTemplateValue, parseValue } from './expressions.ts'
import { findName, parseSimpleName } from './names.ts'
import { NONE, type Parser } from './parser.ts'
import { type Entry, Meaning, NUMERIC, TYPE } from './scopes.ts'
import type { Declarator, Expression, Name, TypedefSyntax, TypeSyntax, VariablesSyntax } from './syntax.ts'
import { parseArraySizes, parseHead, parseType } from './types.ts'

export function parseDeclaredName(p: Parser): Name {
  const kind = p.kinds[p.at]
  if (kind === Token.Amp || kind === Token.AmpAmp || kind === Token.Star) {
    const what = kind === Token.Star ? 'pointers' : 'references'
    p.abandon('syntax', `HLSL has no ${what}; to let a function change its argument, use 'inout'`, p.at)
  }
  return parseSimpleName(p, 'a name')
}

/** What follows the name of a variable, a field or a parameter. */
export function parseDeclarator(p: Parser, head: DeclarationHead, name: Name): Declarator {
  const { kinds } = p
  const { start, end } = name
  let arraySizes: Declarator['arraySizes'] = NONE
  let annotations = NO_ANNOTATIONS
  let bitWidth: Expression | undefined
  if (kinds[p.at] === Token.LeftBracket) {
    arraySizes = parseArraySizes(p)
    parseAttributesInto(p, head)
  }
  if (kinds[p.at] === Token.Colon || kinds[p.at] === Token.Less) {
    annotations = parseAnnotations(p, head)
    if (p.accept(Token.Colon)) {
      bitWidth = parseTemplateValue(p)
      if (kinds[p.at] === Token.Colon) annotations = parseAnnotations(p, head)
    }
  }
  const initializer =
    kinds[p.at] === Token.Equal && !p.isWord('sampler_state', p.at + 1) ? parseInitializer(p) : undefined
  // After the initialiser, so that `S S = (S)0` casts to the type.
  p.scopes.declareValue(name.text)
  return { start, end, name, arraySizes, annotations, bitWidth, initializer }
}

function parseInitializer(p: Parser): Expression {
  p.at++
  return parseValue(p)
}

/** From just after the first name to the semicolon. */
export function parseVariables(p: Parser, head: DeclarationHead, type: TypeSyntax, first: Name): VariablesSyntax {
  const declarators = [parseVariable(p, head, type, first)]
  while (p.accept(Token.Comma)) declarators.push(parseVariable(p, head, type, parseDeclaredName(p)))
  const end = p.endStatement()
  return { kind: 'variables', start: head.start, end, attributes: head.attributes, type, declarators }
}

function parseVariable(p: Parser, head: DeclarationHead, type: TypeSyntax, name: Name): Declarator {
  const declarator = parseDeclarator(p, head, name)
  const kind = p.kinds[p.at]
  const isAssigned = kind === Token.Equal && p.isWord('sampler_state', p.at + 1)
  if (isAssigned || (kind === Token.LeftBrace && mayHaveState(type))) {
    declarator.annotations = { ...declarator.annotations, samplerBlock: parseSamplerBlock(p) }
  } else if (kind === Token.LeftBrace) {
    p.abandon('syntax', `expected '=' before '{' to initialise '${name.text}', or '(' to define a function`, p.at)
  }
  return declarator
}

function mayHaveState({ base }: TypeSyntax): boolean {
  return base.kind === 'name' && /^(sampler|texture)/i.test(base.text)
}

/** A struct or an enum that no name follows. Undefined, with nothing read, if one does. */
export function parseBareType(p: Parser, head: DeclarationHead, type: TypeSyntax): VariablesSyntax | undefined {
  const { kinds, at } = p
  if (type.base.kind === 'name') return undefined
  if (kinds[at] !== Token.Semicolon) {
    const next = kinds[at + 1]
    const isNextDeclaration = kinds[at] !== Token.Identifier || next >= Token.Identifier || next === Token.Less
    if (!isNextDeclaration) return undefined
    if (kinds[at] === Token.LeftBracket) {
      p.reporter.error('syntax', "expected ';' after '}'", p.stream.markAfter(at - 1))
      return { kind: 'variables', start: head.start, end: at - 1, attributes: head.attributes, type, declarators: [] }
    }
  }
  const end = p.endStatement()
  return { kind: 'variables', start: head.start, end, attributes: head.attributes, type, declarators: [] }
}

export function parseTypedef(p: Parser, before: DeclarationHead): TypedefSyntax {
  p.at++
  const head = parseHead(p)
  head.modifiers |= before.modifiers
  const type = parseType(p, head)
  const entry = aliasEntry(p, type, Meaning.Type)
  const declarators: Declarator[] = []
  do {
    const name = parseDeclaredName(p)
    declarators.push(aliasDeclarator(name, parseArraySizes(p)))
    p.scopes.own().names.set(name.text, entry)
  } while (p.accept(Token.Comma))
  return {
    kind: 'typedef',
    start: before.start,
    end: p.endStatement(),
    attributes: before.attributes,
    type,
    declarators,
  }
}

export function aliasDeclarator(name: Name, arraySizes: Declarator['arraySizes']): Declarator {
  const { start, end } = name
  return { start, end, name, arraySizes, annotations: NO_ANNOTATIONS, bitWidth: undefined, initializer: undefined }
}

/** An alias has the members of the type that it names. */
export function aliasEntry(p: Parser, { base }: TypeSyntax, meaning: Meaning): Entry {
  const name = base.kind === 'name' ? base : base.name
  const named = name === undefined ? TYPE : findName(p, name)
  return named === NUMERIC && meaning === Meaning.Type ? NUMERIC : { meaning, members: named.members }
}
