/** Templates of structs, aliases and variables. An instance is the declaration, checked with its parameters bound. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { createStruct } from '../../../hlsl/types/structs.ts'
import type { StructType } from '../../../hlsl/types/types.ts'
import type {
  Declaration,
  FunctionSyntax,
  Name,
  StructSyntax,
  TemplateParameterSyntax,
  TemplateSyntax,
} from '../../2-parse/syntax.ts'
import type { Checker, Instantiation } from '../checker.ts'
import { checkBodiesSince } from '../declarations/bodies.ts'
import { checkDeclaration } from '../declarations/declarations.ts'
import { addFunction } from '../declarations/functions.ts'
import { defineStruct } from '../declarations/structs.ts'
import { unqualified } from '../declarations/type-syntax.ts'
import { memberScope, reportRedefinition } from '../names.ts'
import {
  findType,
  findValue,
  type OutOfLineMember,
  type QualifiedType,
  type Template,
  type TemplateValue,
  type VariableSymbol,
} from '../scope.ts'
import { Deduction, specificityOf } from './deduction.ts'
import { declareFunctionTemplate, declareOutOfLineTemplate } from './function-templates.ts'
import {
  type Binding,
  bindParameters,
  describeInstance,
  keyOf,
  resolveTemplateArgument,
  resolveTemplateArguments,
  sameValue,
} from './template-arguments.ts'

export function declareTemplate(checker: Checker, syntax: TemplateSyntax): void {
  const { parameters, declaration } = syntax
  if (checker.instantiation === undefined) noteCalls(checker, syntax)
  if (declaration.kind === 'function') {
    const { qualifier } = declaration.name
    const isOfStructTemplate = typeof qualifier === 'object' && qualifier.templateArguments !== undefined
    if (isOfStructTemplate && parameters.length > 0)
      declareOutOfLineTemplate(checker, parameters, declaration, qualifier)
    else declareFunctionTemplate(checker, parameters, declaration)
    return
  }
  if (declaration.kind === 'template' && declaration.declaration.kind === 'function') {
    const { qualifier } = declaration.declaration.name
    if (typeof qualifier === 'object' && parameters.length === 0) return declareTemplate(checker, declaration)
    if (typeof qualifier === 'object') return declareOutOfLineTemplate(checker, parameters, declaration, qualifier)
  }
  const name = declaredName(declaration)
  if (declaration.kind === 'variables' && structOf(declaration) === undefined && typeof name?.qualifier === 'object') {
    if (parameters.length === 0) return checkDeclaration(checker, declaration)
    return declareOutOfLineTemplate(checker, parameters, declaration, name.qualifier)
  }
  if (name === undefined || name.qualifier !== undefined) {
    return void checker.error('unsupported', 'this kind of template is not supported yet', syntax)
  }
  const isVariable = declaration.kind === 'variables' && structOf(declaration) === undefined
  if (name.templateArguments !== undefined) {
    const primary = isVariable ? findValue(checker.scope, name.text) : findType(checker.scope, name.text)
    if (primary?.kind !== 'template')
      return void checker.error('bad-template', `'${name.text}' is not a template`, name)
    checkBodiesSince(checker, primary.parameters[0]?.start ?? 0)
    return void primary.specializations.push({ parameters, pattern: name.templateArguments, declaration })
  }
  const { scope } = checker
  const previous = (isVariable ? scope.values : scope.types)?.get(name.text)
  if (previous !== undefined) {
    const wasOnlyDeclared = previous.kind === 'template' && isForwardDeclaration(previous.declaration)
    if (!wasOnlyDeclared)
      return isForwardDeclaration(declaration) ? undefined : reportRedefinition(checker, name, undefined)
    previous.parameters = withDefaults(parameters, previous.parameters)
    previous.declaration = declaration
    return
  }
  const template: Template = {
    kind: 'template',
    name: name.text,
    parameters,
    declaration,
    scope,
    specializations: [],
    instances: new Map(),
    outOfLine: [],
  }
  if (isVariable) scope.setValue(name.text, template)
  else scope.setType(name.text, template)
}

function noteCalls({ templateCalls }: Checker, syntax: TemplateSyntax): void {
  for (const name of syntax.calledNames()) if (!templateCalls.has(name)) templateCalls.set(name, syntax.start)
}

export function withDefaults(
  parameters: TemplateParameterSyntax[],
  earlier: TemplateParameterSyntax[],
): TemplateParameterSyntax[] {
  return parameters.map((own, i) => ({ ...own, defaultArgument: own.defaultArgument ?? earlier[i]?.defaultArgument }))
}

function structOf(declaration: Declaration): StructSyntax | undefined {
  return declaration.kind === 'variables' && declaration.type.base.kind === 'struct' ? declaration.type.base : undefined
}

function isForwardDeclaration(declaration: Declaration): boolean {
  const struct = structOf(declaration)
  return struct !== undefined && struct.members === undefined
}

function declaredName(declaration: Declaration): Name | undefined {
  if (declaration.kind !== 'variables' && declaration.kind !== 'typedef') return undefined
  return structOf(declaration)?.name ?? declaration.declarators[0]?.name
}

/** One step deeper into templates, which fails past the limits. */
export function nextInstantiation(checker: Checker, description: string, where: Span): Instantiation {
  const outer = checker.instantiation
  const depth = (outer?.depth ?? 0) + 1
  if (depth > LIMITS.templateDepth) {
    checker.reporter.fail('limit-exceeded', `templates are nested more than ${LIMITS.templateDepth} deep`, where)
  }
  if (++checker.instanceCount > LIMITS.templateInstances) {
    checker.reporter.fail('limit-exceeded', `templates have more than ${LIMITS.templateInstances} instances`, where)
  }
  return { description, where, outer, depth }
}

/** Runs `work` one step deeper into templates. */
export function instantiating<T>(checker: Checker, description: string, where: Span, work: () => T): T {
  const outer = checker.instantiation
  checker.instantiation = nextInstantiation(checker, description, where)
  const result = work()
  checker.instantiation = outer
  return result
}

/** What a name such as `Pair<float>` stands for. Undefined where a fault was reported. */
export function instantiateTemplate(
  checker: Checker,
  template: Template,
  name: Name,
): QualifiedType | VariableSymbol | undefined {
  const given = resolveTemplateArguments(checker, name)
  if (given === undefined) return undefined
  const givenKey = keyOf(checker, given)
  const known = template.instances.get(givenKey)
  if (known !== undefined) return known
  return instantiating(checker, describeInstance(template.name, given), name, () => {
    const binding = bindParameters(checker, template.parameters, given, template.scope, name)
    if (binding === undefined) return undefined
    const key = keyOf(checker, binding.values)
    const instance = template.instances.get(key) ?? createInstance(checker, template, binding, key, name)
    if (instance !== undefined) template.instances.set(key, instance).set(givenKey, instance)
    return instance
  })
}

function createInstance(
  checker: Checker,
  template: Template,
  primary: Binding,
  key: string,
  name: Name,
): QualifiedType | VariableSymbol | undefined {
  const { values } = primary
  const { declaration, scope } = chooseSpecialization(checker, template, values, name) ?? {
    declaration: template.declaration,
    scope: primary.scope,
  }
  const syntax = structOf(declaration)
  if (syntax === undefined) {
    checker.elsewhere(scope, () => checkDeclaration(checker, declaration))
    const symbol = scope.types?.get(template.name) ?? scope.values?.get(template.name)
    return symbol?.kind === 'type' || symbol?.kind === 'variable' ? symbol : undefined
  }
  const struct = createStruct(describeInstance(template.name, values), syntax.name ?? syntax)
  const instance = unqualified(struct)
  // Registered first, since the members may name their own struct.
  template.instances.set(key, instance)
  checker.templateOrigins.set(struct, { template, values })
  scope.setType(template.name, instance)
  checker.elsewhere(scope, () => defineStruct(checker, struct, syntax))
  if (declaration === template.declaration) {
    for (const method of template.outOfLine) defineOutOfLine(checker, struct, values, method)
  }
  return instance
}

export function defineOutOfLine(
  checker: Checker,
  struct: StructType,
  values: TemplateValue[],
  { parameters, syntax, owner }: OutOfLineMember,
): void {
  const home = memberScope(checker, struct)
  const binding = bindParameters(checker, parameters, values, home, owner)
  if (binding === undefined) return
  if (syntax.kind === 'function') addFunction(checker, syntax, home, binding.scope)
  else
    checker.elsewhere(binding.scope, () => {
      if (syntax.kind === 'variables') checkDeclaration(checker, syntax)
      else declareFunctionTemplate(checker, syntax.parameters, syntax.declaration as FunctionSyntax)
    })
}

function chooseSpecialization(
  checker: Checker,
  template: Template,
  values: TemplateValue[],
  name: Name,
): { declaration: Declaration; scope: Binding['scope'] } | undefined {
  let best: { declaration: Declaration; scope: Binding['scope'] } | undefined
  let bestSpecificity = -Infinity
  for (const { parameters, pattern, declaration } of template.specializations) {
    const specificity = specificityOf(pattern, parameters) - parameters.length / 100
    if (specificity <= bestSpecificity || pattern.length > values.length) continue
    const deduction = new Deduction(checker, parameters, [], template.scope)
    pattern.forEach((argument, i) => deduction.match(argument, values[i]))
    const scope = checker.attempt(() => {
      const binding = bindParameters(checker, parameters, deduction.values, template.scope, name)
      if (binding === undefined) return undefined
      const written = checker.elsewhere(binding.scope, () =>
        pattern.map((part) => resolveTemplateArgument(checker, part)),
      )
      const full = bindParameters(checker, template.parameters, written, template.scope, name)
      return full?.values.every((value, i) => sameValue(value, values[i])) ? binding.scope : undefined
    })
    if (scope === undefined) continue
    best = { declaration, scope }
    bestSpecificity = specificity
  }
  return best
}
