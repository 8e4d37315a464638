import { Token } from '../1-preprocess/token.ts'
import { parseAnnotations } from './annotations.ts'
import type { DeclarationHead } from './attributes.ts'
import { parseFunctionBody } from './bodies.ts'
import { findName, simpleName } from './names.ts'
import type { Parser } from './parser.ts'
import { FUNCTION_TEMPLATE, Meaning } from './scopes.ts'
import type { FunctionSyntax, Name, ParameterSyntax, TypeSyntax } from './syntax.ts'
import { parseArraySizes, parseHead, parseType } from './types.ts'
import { parseDeclarator, parseDeclaredName } from './variables.ts'

/** From the parenthesis after its name. */
export function parseFunction(p: Parser, head: DeclarationHead, returnType: TypeSyntax, name: Name): FunctionSyntax {
  const { kinds, scopes } = p
  declareFunction(p, name)
  const outer = scopes.enterBlock()
  for (let owner = name.qualifier; typeof owner === 'object'; owner = owner.qualifier) {
    const { members } = findName(p, owner)
    if (members !== undefined) scopes.import(scopes.own(), members)
  }
  const parameters = parseParameters(p)
  const returnArraySizes = parseArraySizes(p)
  const isConstMethod = p.isWord('const')
  if (isConstMethod) p.at++
  const { semantic } = parseAnnotations(p, head)
  const body = kinds[p.at] === Token.LeftBrace ? parseFunctionBody(p) : undefined
  if (body === undefined) {
    if (kinds[p.at] !== Token.Semicolon && kinds[p.at] !== Token.End && !p.stream.startsLine(p.at))
      p.expected("'{' or ';'")
    p.endStatement()
  }
  scopes.leave(outer)
  const { start, attributes } = head
  const end = p.at - 1
  return {
    kind: 'function',
    start,
    end,
    attributes,
    returnType,
    returnArraySizes,
    name,
    parameters,
    semantic,
    isConstMethod,
    body,
  }
}

function declareFunction(p: Parser, name: Name): void {
  const { templateOwner } = p
  p.templateOwner = undefined
  if (name.qualifier !== undefined) return
  if (templateOwner !== undefined) {
    templateOwner.names.set(name.text, FUNCTION_TEMPLATE)
    p.functionTemplates.set(name.text, true)
  } else if (p.scopes.find(name.text).meaning !== Meaning.FunctionTemplate) {
    p.scopes.declareValue(name.text)
  }
}

function parseParameters(p: Parser): ParameterSyntax[] {
  const open = p.expect(Token.LeftParen)
  const parameters: ParameterSyntax[] = []
  if (p.kinds[p.at + 1] === Token.RightParen && p.isWord('void')) p.at++
  if (p.kinds[p.at] !== Token.RightParen) {
    do parameters.push(parseParameter(p))
    while (p.accept(Token.Comma))
  }
  p.close(Token.RightParen, open)
  return parameters
}

function parseParameter(p: Parser): ParameterSyntax {
  const head = parseHead(p)
  const type = parseType(p, head)
  const kind = p.kinds[p.at]
  const isNamed = kind >= Token.Identifier || kind === Token.Amp || kind === Token.AmpAmp || kind === Token.Star
  const declarator = parseDeclarator(p, head, isNamed ? parseDeclaredName(p) : simpleName('', type.start, type.end))
  return { start: head.start, end: p.at - 1, attributes: head.attributes, type, declarator }
}
