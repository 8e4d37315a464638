import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import type { DeclarationHead } from './attributes.ts'
import { calledNames } from './bodies.ts'
import { parseDeclaration } from './declarations.ts'
import { parseTemplateValue } from './expressions.ts'
import { closeAngle } from './names.ts'
import type { Parser } from './parser.ts'
import { TYPE, TYPE_TEMPLATE } from './scopes.ts'
import type { TemplateParameterSyntax, TemplateSyntax } from './syntax.ts'
import { parseTypeAlone } from './types.ts'

/** Undefined for an explicit instantiation, which means nothing where templates are instantiated on use. */
export function parseTemplate(p: Parser, head: DeclarationHead): TemplateSyntax | undefined {
  const { scopes } = p
  const open = ++p.at
  const owner = p.templateOwner ?? scopes.own()
  const outer = scopes.enterBlock()
  const hasParameters = p.accept(Token.Less)
  p.templateOwner = undefined
  p.descend()
  const parameters = hasParameters ? parseTemplateParameters(p, open) : []
  p.templateOwner = owner
  const subject = p.at
  const declaration = parseDeclaration(p, head)
  p.templateOwner = undefined
  p.depth--
  scopes.leave(outer)
  if (!hasParameters) return undefined
  if (declaration !== undefined) {
    const end = p.at - 1
    return {
      kind: 'template',
      start: head.start,
      end,
      parameters,
      declaration,
      calledNames: () => calledNames(p, subject, end),
    }
  }
  p.reporter.error('syntax', "expected a function or a struct after 'template<...>'", subject)
  return undefined
}

/** From after the `<` at `open`. */
function parseTemplateParameters(p: Parser, open: Position): TemplateParameterSyntax[] {
  const parameters: TemplateParameterSyntax[] = []
  if (p.kinds[p.at] !== Token.Greater) {
    do parameters.push(parseTemplateParameter(p))
    while (p.accept(Token.Comma))
  }
  closeAngle(p, open)
  return parameters
}

/** The parameters of a template template parameter are checked only where it is given arguments. */
function skipInnerParameters(p: Parser): void {
  const outer = p.scopes.enterBlock()
  p.descend()
  parseTemplateParameters(p, p.expect(Token.Less))
  p.depth--
  p.scopes.leave(outer)
  if (p.kinds[p.at] !== Token.Typename && p.kinds[p.at] !== Token.Struct) p.expected("'class' or 'typename'")
}

function parseTemplateParameter(p: Parser): TemplateParameterSyntax {
  const { kinds, scopes } = p
  const start = p.at
  const isTemplate = p.accept(Token.Template)
  if (isTemplate) skipInnerParameters(p)
  const isDependent = kinds[p.at + 2] === Token.ColonColon || kinds[p.at + 2] === Token.Less
  const isType = (kinds[p.at] === Token.Typename || kinds[p.at] === Token.Struct) && !isDependent
  if (isType) p.at++
  const valueType = isType ? undefined : parseTypeAlone(p)
  if (kinds[p.at] === Token.Ellipsis) p.abandon('unsupported', 'HLSL has no variadic templates', p.at)
  const name = kinds[p.at] === Token.Identifier ? p.textAt(p.at++) : ''
  const defaultArgument = !p.accept(Token.Equal) ? undefined : isType ? parseTypeAlone(p) : parseTemplateValue(p)
  if (isType) scopes.own().names.set(name, isTemplate ? TYPE_TEMPLATE : TYPE)
  else scopes.declareValue(name)
  return { start, end: p.at - 1, name, valueType, isTemplate, defaultArgument }
}
