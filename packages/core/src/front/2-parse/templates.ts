import { Token } from '../1-preprocess/token.ts'
import type { DeclarationHead } from './attributes.ts'
import { parseDeclaration } from './declarations.ts'
import { parseTemplateValue } from './expressions.ts'
import { closeAngle } from './names.ts'
import type { Parser } from './parser.ts'
import { TYPE } from './scopes.ts'
import type { TemplateParameterSyntax, TemplateSyntax } from './syntax.ts'
import { parseTypeAlone } from './types.ts'

/** Undefined for an explicit instantiation, which means nothing where templates are instantiated on use. */
export function parseTemplate(p: Parser, head: DeclarationHead): TemplateSyntax | undefined {
  const { kinds, scopes } = p
  const open = ++p.at
  const owner = p.templateOwner ?? scopes.own()
  const outer = scopes.enterBlock()
  const parameters: TemplateParameterSyntax[] = []
  const hasParameters = p.accept(Token.Less)
  p.templateOwner = undefined
  p.descend()
  if (hasParameters) {
    if (kinds[p.at] !== Token.Greater) {
      do parameters.push(parseTemplateParameter(p))
      while (p.accept(Token.Comma))
    }
    closeAngle(p, open)
  }
  p.templateOwner = owner
  const subject = p.at
  const declaration = parseDeclaration(p, head)
  p.templateOwner = undefined
  p.depth--
  scopes.leave(outer)
  if (!hasParameters) return undefined
  if (declaration !== undefined) return { kind: 'template', start: head.start, end: p.at - 1, parameters, declaration }
  p.reporter.error('syntax', "expected a function or a struct after 'template<...>'", subject)
  return undefined
}

function parseTemplateParameter(p: Parser): TemplateParameterSyntax {
  const { kinds, scopes } = p
  const start = p.at
  if (kinds[start] === Token.Template) p.abandon('unsupported', 'template template parameters are not supported', start)
  const isDependent = kinds[start + 2] === Token.ColonColon || kinds[start + 2] === Token.Less
  const isType = (kinds[start] === Token.Typename || kinds[start] === Token.Struct) && !isDependent
  if (isType) p.at++
  const valueType = isType ? undefined : parseTypeAlone(p)
  if (kinds[p.at] === Token.Ellipsis) p.abandon('unsupported', 'HLSL has no variadic templates', p.at)
  const name = kinds[p.at] === Token.Identifier ? p.texts[p.at++] : ''
  const defaultArgument = !p.accept(Token.Equal) ? undefined : isType ? parseTypeAlone(p) : parseTemplateValue(p)
  if (isType) scopes.own().names.set(name, TYPE)
  else scopes.declareValue(name)
  return { start, end: p.at - 1, name, valueType, defaultArgument }
}
