/** Declaring functions and methods, and checking their bodies. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { NONE, plainDeclared } from '../../../hlsl/types/structs.ts'
import { type Declared, ERROR, holdsObjects, sameType, typeName } from '../../../hlsl/types/types.ts'
import { emptyList } from '../../../lists.ts'
import type { BlockSyntax, FunctionSyntax, ParameterSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { canRunOffEnd } from '../flow.ts'
import { qualifyingScope, reportRedefinition, spell } from '../names.ts'
import { type FunctionEntry, type FunctionTemplate, type OverloadSet, Scope } from '../scope.ts'
import { checkStatements } from '../statements.ts'
import type { FunctionDefinition, Variable } from '../tree.ts'
import { declareDefinedType } from '../vulkan/spirv-types.ts'
import { checkAttributes } from './attributes.ts'
import { checkBodiesSince, scheduleBody } from './bodies.ts'
import { applyArraySizes, requireValueType, resolveType, withMajorness } from './type-syntax.ts'
import { createVariable, describeDeclared } from './variables.ts'

export function declareFunction(checker: Checker, syntax: FunctionSyntax): void {
  const { name } = syntax
  const isOutOfLine = name.qualifier !== undefined
  const scope = isOutOfLine ? qualifyingScope(checker, name) : checker.scope
  if (scope === undefined) return void checker.error('undeclared-name', `'${spell(name)}' has no such scope`, name)
  const entry = addFunction(checker, syntax, scope, scope)
  if (entry !== undefined && syntax.body !== undefined && !entry.isLazy) scheduleBody(checker, entry)
}

/** Adds a function to the overloads of `home`, or completes the one declared there. Its names are found in `scope`. */
export function addFunction(
  checker: Checker,
  syntax: FunctionSyntax,
  home: Scope,
  scope: Scope,
): FunctionEntry | undefined {
  const entry = createFunction(checker, syntax, scope)
  const set = overloadSetIn(checker, home, syntax)
  if (set === undefined) return undefined
  const previous = set.overloads.find(
    (other): other is FunctionEntry => other.kind === 'function' && sameSignature(other, entry),
  )
  if (previous !== undefined) return redeclare(checker, previous, entry)
  if (syntax.name.qualifier !== undefined && home.owner !== undefined) {
    checker.error('undeclared-name', `'${spell(syntax.name)}' matches no method of its struct`, syntax.name)
    return undefined
  }
  addOverload(checker, home, set, entry)
  return entry
}

export function overloadSetIn(checker: Checker, scope: Scope, { name }: FunctionSyntax): OverloadSet | undefined {
  const symbol = scope.values?.get(name.text) ?? { kind: 'functions', overloads: NONE }
  if (symbol.kind !== 'functions') {
    reportRedefinition(checker, name, symbol.kind === 'variable' ? symbol.variable : undefined)
    return undefined
  }
  if (symbol.overloads.length > LIMITS.overloads) {
    checker.reporter.fail('limit-exceeded', `'${name.text}' has more than ${LIMITS.overloads} overloads`, name)
  }
  return symbol
}

export function addOverload(
  checker: Checker,
  home: Scope,
  set: OverloadSet,
  overload: FunctionEntry | FunctionTemplate,
): void {
  const { text } = overload.syntax.name
  // An instance of a template calls the overloads that there are at its first use, which may be in a waiting body.
  const since = checker.templateCalls.get(text)
  if (since !== undefined) checkBodiesSince(checker, since)
  home.setValue(text, { kind: 'functions', overloads: [...set.overloads, overload] })
}

/** Resolves a function's signature. */
export function createFunction(checker: Checker, syntax: FunctionSyntax, scope: Scope): FunctionEntry {
  const outer = checker.scope
  checker.scope = scope
  const { name } = syntax
  const returned = resolveType(checker, syntax.returnType)
  const attributes = checkAttributes(checker, syntax.attributes)
  const parameters = syntax.parameters.map((parameter) => checkParameter(checker, parameter))
  let type = applyArraySizes(checker, returned.type, syntax.returnArraySizes, name)
  if (type.kind !== 'void' && type.kind !== 'struct' && !requireValueType(checker, type, 'a result', name)) type = ERROR
  checker.scope = outer

  const { owner } = scope
  const hasSelf = owner !== undefined && !(returned.modifiers & Modifier.Static)
  const result: Declared = {
    name: name.text,
    type,
    modifiers: returned.modifiers,
    attributes,
    semantic: syntax.semantic,
    registers: NONE,
    packOffset: undefined,
    start: name.start,
    end: name.end,
  }
  const definition: FunctionDefinition = {
    id: checker.functionCount++,
    name: name.text,
    qualifiedName: scope.prefix + name.text,
    result,
    attributes,
    parameters,
    self: hasSelf ? createVariable(checker, plainDeclared('this', owner, name), 'parameter') : undefined,
    owner,
    isTemplateInstance: scope.isInTemplate,
    body: undefined,
    calls: emptyList(),
    recursiveCall: undefined,
    start: name.start,
    end: name.end,
  }
  if (attributes.length > 0) declareDefinedType(checker, definition)
  return { kind: 'function', definition, syntax, scope, isLazy: scope.isInTemplate, isWaiting: false, isCalled: false }
}

function checkParameter(checker: Checker, syntax: ParameterSyntax): Variable {
  const { declarator } = syntax
  const base = resolveType(checker, syntax.type)
  let type = applyArraySizes(checker, base.type, declarator.arraySizes, declarator)
  const isCheckedLater = type.kind === 'struct' || (type.kind === 'array' && holdsObjects(type))
  if (!isCheckedLater && !requireValueType(checker, type, 'a parameter', syntax)) type = ERROR
  const modifiers = withMajorness(checker, base.modifiers, syntax.type)
  const declared = describeDeclared(declarator, type, modifiers, checkAttributes(checker, syntax.attributes))
  const parameter = createVariable(checker, declared, 'parameter')
  parameter.needsReference = (modifiers & Modifier.Groupshared) !== 0
  if (declarator.initializer !== undefined)
    parameter.initializer = checker.defaults.declare(checker, declarator.initializer, type)
  return parameter
}

export function sameSignature(first: FunctionEntry, second: FunctionEntry): boolean {
  const a = first.definition
  const b = second.definition
  if (a.parameters.length !== b.parameters.length) return false
  if (first.syntax.isConstMethod !== second.syntax.isConstMethod) return false
  if (a.name === 'operator' && !sameType(a.result.type, b.result.type)) return false
  return a.parameters.every((parameter, i) => {
    const other = b.parameters[i]
    return sameType(parameter.type, other.type) && !((parameter.modifiers ^ other.modifiers) & Modifier.Out)
  })
}

/** Calls that are already checked point to the first declaration, so it is updated in place from the second. */
function redeclare(checker: Checker, first: FunctionEntry, second: FunctionEntry): FunctionEntry | undefined {
  const kept = first.definition
  const given = second.definition
  const { name, body } = second.syntax
  const isKnown = (definition: FunctionDefinition): boolean => definition.result.type.kind !== 'error'
  if (!sameType(kept.result.type, given.result.type) && isKnown(kept) && isKnown(given)) {
    const message = `'${name.text}' was declared to return '${typeName(kept.result.type)}'`
    checker.error('redefinition', message, name, [{ message: 'it was declared here', where: kept }])
    return undefined
  }
  if (body === undefined) return first
  if (first.syntax.body !== undefined) {
    if (kept.parameters.every(({ type }) => type.kind !== 'error')) reportRedefinition(checker, name, kept)
    return undefined
  }
  if (given.parameters.some(({ initializer }) => initializer !== undefined)) checkBodiesSince(checker, kept.start)
  given.parameters.forEach((parameter, i) => (parameter.initializer ??= kept.parameters[i].initializer))
  kept.parameters = given.parameters
  kept.result = given.result
  if (given.attributes.length > 0) kept.attributes = given.attributes
  first.syntax = second.syntax
  first.scope = second.scope
  return first
}

/** `scope` lies around its parameters. */
export function checkBody(
  checker: Checker,
  { definition, syntax }: FunctionEntry,
  body: BlockSyntax,
  scope: Scope,
): void {
  const { scope: outerScope, function: outerFunction, functionSyntax, block } = checker
  const parameterScope = new Scope(scope)
  checker.function = definition
  checker.functionSyntax = syntax
  checker.block = undefined
  definition.parameters.forEach((variable, i) => {
    if (variable.type.kind === 'struct') requireValueType(checker, variable.type, 'a parameter', variable)
    const previous = parameterScope.values?.get(variable.name)
    if (previous?.kind === 'variable')
      reportRedefinition(checker, syntax.parameters[i].declarator.name, previous.variable)
    else if (variable.name !== '') parameterScope.setValue(variable.name, { kind: 'variable', variable })
  })
  const { type } = definition.result
  if (type.kind === 'struct') requireValueType(checker, type, 'a result', definition)

  // Before HLSL 2021 a loop's variable lives on in the scope around it, where it may hide a parameter.
  checker.scope = checker.dialect.leaksLoopVariables ? new Scope(parameterScope) : parameterScope
  const statements = checkStatements(checker, body.statements)
  definition.body = { kind: 'block', start: body.start, end: body.end, statements }
  checker.program.functions.push(definition)
  if (type.kind !== 'void' && canRunOffEnd(statements)) {
    checker.warn('missing-return', `'${definition.name}' can reach its end without returning a value`, body.end)
  }
  checker.scope = outerScope
  checker.function = outerFunction
  checker.functionSyntax = functionSyntax
  checker.block = block
}

/** As in `float4 shade(float2 p, out float k)`. */
export function describeSignature({ result, qualifiedName, parameters }: FunctionDefinition): string {
  const list = parameters.map(({ modifiers, type, name }) => {
    const direction = modifiers & Modifier.Out ? (modifiers & Modifier.In ? 'inout ' : 'out ') : ''
    return `${direction}${typeName(type)} ${name}`.trim()
  })
  return `${typeName(result.type)} ${qualifiedName}(${list.join(', ')})`
}
