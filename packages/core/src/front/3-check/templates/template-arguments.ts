/** Template arguments: evaluating them, binding them to parameters, and deducing them from types. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { concrete, INT } from '../../../hlsl/types/numeric.ts'
import { numericOf, sameType, type Type, typeName } from '../../../hlsl/types/types.ts'
import { toScalar } from '../../../ir/scalars.ts'
import type { ArraySizes, Name, TemplateArgument, TemplateParameterSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { resolveType, resolveTypeName, unqualified } from '../declarations/type-syntax.ts'
import { requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { lookUpType, lookUpValue } from '../names.ts'
import { Scope, type Template, type TemplateValue } from '../scope.ts'

/** Undefined where a fault was reported. */
export function resolveTemplateArgument(checker: Checker, syntax: TemplateArgument): TemplateValue | undefined {
  // The parser cannot tell what a member of a template is, so a name may turn out to be either.
  const name = syntax.kind === 'type' ? syntax.base : syntax
  const named = name.kind === 'name' && name.templateArguments === undefined ? lookUpType(checker, name) : undefined
  if (named?.kind === 'template') return named
  const isValueName = name.kind === 'name' && name.qualifier !== undefined && lookUpValue(checker, name) !== undefined
  let type = syntax.kind === 'type' && !isValueName ? resolveType(checker, syntax) : undefined
  if (syntax.kind === 'name' && lookUpValue(checker, syntax) === undefined) type = resolveTypeName(checker, syntax)
  if (type !== undefined) return type.type.kind === 'error' ? undefined : type
  const expression = checkExpression(checker, syntax.kind === 'type' ? (name as Name) : syntax)
  const value = requireConstant(checker, expression, 'a template argument')
  return value === undefined ? undefined : { kind: 'constant', type: expression.type, value }
}

export function resolveTemplateArguments(checker: Checker, name: Name): TemplateValue[] | undefined {
  const values = (name.templateArguments ?? []).map((argument) => resolveTemplateArgument(checker, argument))
  return values.includes(undefined) ? undefined : (values as TemplateValue[])
}

export interface Binding {
  /** Holds each parameter under its name. */
  readonly scope: Scope
  readonly values: TemplateValue[]
}

/** Gives the parameters their values, or their defaults. Undefined where a fault was reported. */
export function bindParameters(
  checker: Checker,
  parameters: TemplateParameterSyntax[],
  given: readonly (TemplateValue | undefined)[],
  outer: Scope,
  name: Name,
): Binding | undefined {
  if (given.length > parameters.length) {
    checker.error('bad-template', `'${name.text}' takes at most ${parameters.length} template arguments`, name)
    return undefined
  }
  const scope = new Scope(outer, outer.prefix, outer.owner, true)
  const values: TemplateValue[] = []
  for (const [i, parameter] of parameters.entries()) {
    const value = checker.elsewhere(scope, () => valueFor(checker, parameter, given[i], name))
    if (value === undefined) return undefined
    if (value.kind === 'constant') scope.setValue(parameter.name, value)
    else scope.setType(parameter.name, value)
    values.push(value)
  }
  return { scope, values }
}

function valueFor(
  checker: Checker,
  { name, valueType, isTemplate, defaultArgument }: TemplateParameterSyntax,
  given: TemplateValue | undefined,
  template: Name,
): TemplateValue | undefined {
  if (given === undefined && defaultArgument === undefined) {
    checker.error('bad-template', `'${template.text}' needs a template argument for '${name}'`, template)
    return undefined
  }
  const value = given ?? resolveTemplateArgument(checker, defaultArgument!)
  if (value === undefined) return undefined
  if (isTemplate) {
    // Within a struct template, its name stands for the instance as well as for the template.
    const found = value.kind === 'type' ? originOf(checker, value.type) : value
    if (found?.kind === 'template') return found
  } else if (value.kind === 'type' && valueType === undefined) {
    return value
  }
  const type = valueType && resolveType(checker, valueType).type
  const numeric = type && numericOf(type)
  if (value.kind === 'constant' && numeric?.shape === 'scalar') {
    return { kind: 'constant', type: type!, value: toScalar(numeric, value.value) }
  }
  const wanted = isTemplate ? 'a struct or alias template' : valueType === undefined ? 'a type' : 'a constant scalar'
  checker.error('bad-template', `the template argument for '${name}' must be ${wanted}`, template)
  return undefined
}

function originOf(checker: Checker, type: Type): Template | undefined {
  return type.kind === 'struct' ? checker.templateOrigins.get(type)?.template : undefined
}

export function sameValue(a: TemplateValue, b: TemplateValue): boolean {
  if (a.kind === 'constant' && b.kind === 'constant') return String(a.value) === String(b.value)
  return a === b || (a.kind === 'type' && b.kind === 'type' && sameType(a.type, b.type))
}

/** Equal for equal arguments. Two structs may share a name, so they go by number. */
export function keyOf(checker: Checker, values: TemplateValue[]): string {
  const keys = values.map((value) => {
    if (value.kind === 'template') return numberOf(checker, value)
    if (value.kind === 'constant') return value.value
    return `${typeKey(checker, value.type)}:${value.modifiers & Modifier.Majorness}`
  })
  return keys.join()
}

function typeKey(checker: Checker, type: Type): string {
  if (type.kind === 'array') return `${typeKey(checker, type.element)}[${type.length}]`
  if (type.kind === 'object') return `${type.name}<${typeKey(checker, type.element)},${type.count}>`
  return type.kind === 'struct' || type.kind === 'enum' ? numberOf(checker, type) : typeName(type)
}

function numberOf({ typeNumbers }: Checker, declared: Type | Template): string {
  if (!typeNumbers.has(declared)) typeNumbers.set(declared, typeNumbers.size)
  return `#${typeNumbers.get(declared)}`
}

const LONGEST_DESCRIPTION = 200

/** As in `Pair<float, 2>`. */
export function describeInstance(name: string, values: TemplateValue[]): string {
  const list = values.map(describeValue).join(', ')
  return `${name}<${list.length > LONGEST_DESCRIPTION ? '…' : list}>`
}

function describeValue(value: TemplateValue): string {
  if (value.kind === 'template') return value.name
  return value.kind === 'type' ? typeName(value.type) : String(value.value)
}

/** Finds values for a template's parameters by matching the way that a type is written against a type. */
export class Deduction {
  readonly values: (TemplateValue | undefined)[]
  private readonly checker: Checker
  private readonly parameters: TemplateParameterSyntax[]

  constructor(checker: Checker, parameters: TemplateParameterSyntax[], explicit: TemplateValue[]) {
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
      const parts = this.argumentsOf(inner.type, origin?.name ?? name.text)
      name.templateArguments.forEach((argument, i) => i < parts.length && this.match(argument, parts[i]))
    }
  }

  /** The arguments that make `type` from the template of that name. */
  private argumentsOf(type: Type, template: string): TemplateValue[] {
    switch (type.kind) {
      case 'numeric':
        if (type.shape !== template) return []
        return [unqualified(type.scalar), ...(type.shape === 'matrix' ? [count(type.rows)] : []), count(type.columns)]
      case 'array':
        return [unqualified(type.element), count(type.length)]
      case 'object':
        return type.traits.family === 'rayQuery' ? [count(type.count)] : [unqualified(type.element), count(type.count)]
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
