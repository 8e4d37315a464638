/** Template arguments: evaluating them, binding them to parameters, and deducing them from types. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { numericOf, sameType, type Type, typeName } from '../../../hlsl/types/types.ts'
import { toScalar } from '../../../ir/scalars.ts'
import type { Name, TemplateArgument, TemplateParameterSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { resolveType, resolveTypeName } from '../declarations/type-syntax.ts'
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

export function originOf(checker: Checker, type: Type): Template | undefined {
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
  if (type.kind === 'pointer') return `*${typeKey(checker, type.target)}`
  if (type.kind === 'spirv') return numberOf(checker, type.operands)
  if (type.kind === 'object') return `${type.name}<${typeKey(checker, type.element)},${type.count}>`
  return type.kind === 'struct' || type.kind === 'enum' ? numberOf(checker, type) : typeName(type)
}

function numberOf({ typeNumbers }: Checker, declared: object): string {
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
