import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { sameType, type Type } from '../../../hlsl/types/types.ts'
import type { FunctionSyntax, Name, TemplateArgument, TemplateParameterSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import {
  addOverload,
  createFunction,
  declareFunction,
  overloadSetIn,
  sameSignature,
} from '../declarations/functions.ts'
import { unqualified } from '../declarations/type-syntax.ts'
import { typeForLiterals } from '../expressions/literals.ts'
import { lookUpType, qualifyingScope, spell } from '../names.ts'
import type { FunctionEntry, FunctionTemplate, OutOfLineMember, OverloadSet, Scope, TemplateValue } from '../scope.ts'
import type { Expression } from '../tree.ts'
import { Deduction } from './deduction.ts'
import { bindParameters, describeInstance, keyOf, resolveTemplateArguments } from './template-arguments.ts'
import { defineOutOfLine, instantiating, withDefaults } from './templates.ts'

export function declareFunctionTemplate(
  checker: Checker,
  parameters: TemplateParameterSyntax[],
  syntax: FunctionSyntax,
): void {
  const { name } = syntax
  const scope = name.qualifier === undefined ? checker.scope : qualifyingScope(checker, name)
  if (scope === undefined) return void checker.error('undeclared-name', `'${spell(name)}' has no such scope`, name)
  const set = overloadSetIn(checker, scope, syntax)
  if (set === undefined) return
  const templates = set.overloads.filter((overload): overload is FunctionTemplate => overload.kind !== 'function')
  if (parameters.length === 0) {
    // With no template of its name, this specialises a method of a struct template.
    return templates.length === 0
      ? specializeMethod(checker, set, syntax, scope)
      : specialize(checker, templates, syntax, scope)
  }
  const spelling = spellSignature(parameters, syntax)
  const declared = templates.find(
    (other) =>
      (other.syntax.body === undefined || syntax.body === undefined) &&
      spellSignature(other.parameters, other.syntax) === spelling,
  )
  if (declared === undefined) {
    addOverload(checker, scope, set, { kind: 'functionTemplate', parameters, syntax, scope, instances: new Map() })
  } else if (syntax.body !== undefined) {
    // The definition of a struct template's member has its own names for the struct's parameters.
    if (checker.scope.parent === scope) declared.scope = checker.scope
    complete(checker, declared, parameters, withDeclaration(syntax, declared.syntax))
  }
}

/** The same for two declarations of one template, whatever they call its parameters. */
function spellSignature(parameters: TemplateParameterSyntax[], syntax: FunctionSyntax): string {
  function spellArgument(argument: TemplateArgument): string {
    const name = argument.kind === 'type' ? argument.base : argument
    if (name.kind !== 'name') return name.kind === 'integer' ? String(name.value) : name.kind
    const index = parameters.findIndex((parameter) => parameter.name === name.text)
    return index >= 0 ? `$${index}` : `${name.text}<${(name.templateArguments ?? []).map(spellArgument).join()}>`
  }
  return `${parameters.length}(${syntax.parameters.map(({ type }) => spellArgument(type)).join()})`
}

/** A definition does not repeat `static`, the attributes or the default arguments of its declaration. */
function withDeclaration(definition: FunctionSyntax, declaration: FunctionSyntax): FunctionSyntax {
  const { returnType, attributes } = definition
  const modifiers = returnType.modifiers | (declaration.returnType.modifiers & Modifier.Static)
  const parameters = definition.parameters.map((parameter, i) => {
    const initializer = parameter.declarator.initializer ?? declaration.parameters[i].declarator.initializer
    return { ...parameter, declarator: { ...parameter.declarator, initializer } }
  })
  return {
    ...definition,
    attributes: attributes.length > 0 ? attributes : declaration.attributes,
    returnType: { ...returnType, modifiers },
    parameters,
  }
}

/** Gives a template that was only declared its body, and with it the instances made so far. */
function complete(
  checker: Checker,
  template: FunctionTemplate,
  parameters: TemplateParameterSyntax[],
  syntax: FunctionSyntax,
): void {
  template.parameters = withDefaults(parameters, template.parameters)
  template.syntax = syntax
  for (const { entry, values } of template.instances.values()) {
    const binding = bindParameters(checker, parameters, values, template.scope, syntax.name)
    if (binding !== undefined && entry.syntax.body === undefined) {
      redefine(entry, createFunction(checker, syntax, binding.scope))
    }
  }
}

function redefine(entry: FunctionEntry, { definition, syntax, scope }: FunctionEntry): void {
  definition.parameters.forEach((own, i) => (own.initializer ??= entry.definition.parameters[i].initializer))
  entry.definition.parameters = definition.parameters
  entry.syntax = syntax
  entry.scope = scope
}

/** `template <> float Box<float>::get() { … }` takes the place of any body that the template has. */
function specializeMethod(checker: Checker, { overloads }: OverloadSet, syntax: FunctionSyntax, scope: Scope): void {
  const own = createFunction(checker, syntax, scope)
  const entry = overloads.find(
    (other): other is FunctionEntry => other.kind === 'function' && sameSignature(other, own),
  )
  const isReplaceable = entry?.isLazy && sameType(entry.definition.result.type, own.definition.result.type)
  if (isReplaceable) redefine(entry, own)
  else declareFunction(checker, syntax)
}

/** `template <> float twice<float>(float x) { … }` */
function specialize(checker: Checker, templates: FunctionTemplate[], syntax: FunctionSyntax, scope: Scope): void {
  const own = createFunction(checker, syntax, scope)
  const types = own.definition.parameters.map(({ type }) => type)
  for (const template of templates) {
    const entry = instantiate(checker, template, syntax.name, types, own.definition.result.type)
    const parameters = entry?.definition.parameters
    if (parameters?.length !== types.length || !parameters.every(({ type }, i) => sameType(type, types[i]))) continue
    if (!sameType(entry!.definition.result.type, own.definition.result.type)) continue
    if (entry!.definition.body !== undefined) {
      return void checker.error('bad-template', `'${syntax.name.text}' is specialised after its first use`, syntax.name)
    }
    return redefine(entry!, own)
  }
  checker.error('bad-template', `this matches no template called '${syntax.name.text}'`, syntax.name)
}

/** `template <typename T> T Box<T>::get() { … }` */
export function declareOutOfLineTemplate(
  checker: Checker,
  parameters: TemplateParameterSyntax[],
  syntax: OutOfLineMember['syntax'],
  owner: Name,
): void {
  const template = lookUpType(checker, owner)
  if (template?.kind !== 'template')
    return void checker.error('bad-template', `'${owner.text}' is not a template`, owner)
  const method = { parameters, syntax, owner }
  template.outOfLine.push(method)
  for (const [struct, origin] of Array.from(checker.templateOrigins)) {
    if (origin.template === template) defineOutOfLine(checker, struct, origin.values, method)
  }
}

/** The instance that a call asks for, or undefined where the template does not fit it. */
export function instantiateForCall(
  checker: Checker,
  template: FunctionTemplate,
  name: Name,
  values: Expression[],
): FunctionEntry | undefined {
  const types = values.map((value) => typeForLiterals([value]) ?? value.type)
  return instantiate(checker, template, name, types, undefined)
}

function instantiate(
  checker: Checker,
  template: FunctionTemplate,
  name: Name,
  types: Type[],
  returnType: Type | undefined,
): FunctionEntry | undefined {
  const { syntax, parameters } = template
  const explicit = resolveTemplateArguments(checker, name)
  if (explicit === undefined || types.length > syntax.parameters.length) return undefined
  const deduction = new Deduction(checker, parameters, explicit, template.scope)
  // Literals come last, so that `lerp3(0, x, y)` takes its type from `x`.
  for (const wantsLiterals of [false, true]) {
    types.forEach((type, i) => {
      if ((type.kind === 'numeric' && type.isLiteral) !== wantsLiterals) return
      deduction.match(syntax.parameters[i].type, unqualified(type), syntax.parameters[i].declarator.arraySizes)
    })
  }
  if (returnType !== undefined) deduction.match(syntax.returnType, unqualified(returnType))
  const binding = checker.attempt(() => bindParameters(checker, parameters, deduction.values, template.scope, name))
  return binding && instanceFor(checker, template, binding.values, binding.scope, name)
}

function instanceFor(
  checker: Checker,
  template: FunctionTemplate,
  values: TemplateValue[],
  scope: Scope,
  name: Name,
): FunctionEntry | undefined {
  const key = keyOf(checker, values)
  const known = template.instances.get(key)
  if (known !== undefined) return known.entry
  const entry = instantiating(checker, describeInstance(name.text, values), name, () =>
    checker.attempt(() => createFunction(checker, template.syntax, scope)),
  )
  if (entry !== undefined) template.instances.set(key, { entry, values })
  return entry
}
