import { concrete, INT } from '../../../hlsl/types/numeric.ts'
import type { Type } from '../../../hlsl/types/types.ts'
import type { ArraySizes, Name, TemplateArgument, TemplateParameterSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { unqualified } from '../declarations/type-syntax.ts'
import { lookUpType } from '../names.ts'
import type { Scope, Template, TemplateValue } from '../scope.ts'
import { originOf } from './template-arguments.ts'

/** Finds values for a template's parameters by matching the way that a type is written against a type. */
export class Deduction {
  readonly values: (TemplateValue | undefined)[]
  private readonly checker: Checker
  private readonly parameters: TemplateParameterSyntax[]
  /** Where the patterns are written. */
  private readonly scope: Scope
  /** Those that this match lies within, since one may name itself. */
  private aliases: readonly Template[] = []

  constructor(checker: Checker, parameters: TemplateParameterSyntax[], explicit: TemplateValue[], scope: Scope) {
    this.scope = scope
    this.checker = checker
    this.parameters = parameters
    this.values = [...explicit]
  }

  /** The first match for a parameter stands. Whether the rest agree shows when the values are substituted. */
  match(pattern: TemplateArgument, value: TemplateValue, outerSizes: ArraySizes = []): void {
    const name = pattern.kind === 'type' ? pattern.base : pattern
    if (name.kind !== 'name') return
    let inner = value
    for (const size of pattern.kind === 'type' ? [...outerSizes, ...pattern.arraySizes] : outerSizes) {
      if (inner.kind !== 'type' || inner.type.kind !== 'array') return
      if (size !== undefined) this.match(size, count(inner.type.length))
      inner = unqualified(inner.type.element)
    }
    const index = parameterIndex(name, this.parameters)
    if (index >= 0) {
      const type = inner.kind === 'type' ? inner.type : undefined
      this.values[index] ??= type?.kind === 'numeric' && type.isLiteral ? unqualified(concrete(type)) : inner
    } else if (name.templateArguments !== undefined && inner.kind === 'type') {
      const own = this.parameters.findIndex((parameter) => parameter.isTemplate && parameter.name === name.text)
      const origin = own >= 0 ? originOf(this.checker, inner.type) : undefined
      if (origin !== undefined) this.values[own] ??= origin
      const parts =
        (own < 0 ? this.argumentsOfAlias(inner.type, name) : undefined) ??
        this.argumentsOf(inner.type, origin?.name ?? name.text)
      name.templateArguments.forEach((argument, i) => parts[i] !== undefined && this.match(argument, parts[i]))
    }
  }

  /** An alias stands for its own pattern, so its arguments are deduced from that. Undefined for any other template. */
  private argumentsOfAlias(type: Type, name: Name): (TemplateValue | undefined)[] | undefined {
    const { checker } = this
    const alias = checker.attempt(() => checker.within(this.scope, () => lookUpType(checker, name)))
    if (alias?.kind !== 'template' || alias.declaration.kind !== 'typedef' || this.aliases.includes(alias))
      return undefined
    const deduction = new Deduction(checker, alias.parameters, [], alias.scope)
    deduction.aliases = [...this.aliases, alias]
    deduction.match(alias.declaration.type, unqualified(type))
    return deduction.values
  }

  /** The arguments that make `type` from the template of that name. */
  private argumentsOf(type: Type, template: string): TemplateValue[] {
    const spelled = this.checker.spirvTypes.arguments.get(type.kind === 'spirv' ? type.operands : type)
    if (spelled !== undefined) return spelled
    switch (type.kind) {
      case 'numeric':
        if (type.shape !== template) return []
        return [unqualified(type.scalar), ...(type.shape === 'matrix' ? [count(type.rows)] : []), count(type.columns)]
      case 'array':
        return [unqualified(type.element), count(type.length)]
      case 'object':
        return type.traits.family === 'rayQuery' ? [count(type.count)] : [unqualified(type.element), count(type.count)]
      case 'pointer':
        return template === 'BufferPointer' ? [unqualified(type.target.element), count(type.target.count)] : []
      case 'struct': {
        const origin = this.checker.templateOrigins.get(type)
        if (origin?.template.name === template) return origin.values
        return type.fields[0]?.isBase ? this.argumentsOf(type.fields[0].type, template) : []
      }
      default:
        return []
    }
  }
}

function count(value: number): TemplateValue {
  return { kind: 'constant', type: INT, value }
}

function parameterIndex(name: Name, parameters: TemplateParameterSyntax[]): number {
  if (name.qualifier !== undefined || name.templateArguments !== undefined) return -1
  return parameters.findIndex((parameter) => parameter.name === name.text)
}

/** How much of a pattern is fixed. Of two that both match, the one with more is the more specialised. */
export function specificityOf(pattern: TemplateArgument[], parameters: TemplateParameterSyntax[]): number {
  let specificity = 0
  for (const argument of pattern) {
    const name = argument.kind === 'type' ? argument.base : argument
    if (argument.kind === 'type') specificity += argument.arraySizes.length
    if (name.kind !== 'name') specificity++
    else if (parameterIndex(name, parameters) < 0) {
      specificity += 1 + specificityOf(name.templateArguments ?? [], parameters)
    }
  }
  return specificity
}
