/** Calls of functions, methods, operators and builtins. */
import type { Span } from '../../../diagnostics/span.ts'
import type { BuiltinRequest, BuiltinResolution, ResolvedBuiltin } from '../../../hlsl/builtins/builtin.ts'
import { isIntrinsic, resolveIntrinsic, resolveMethod } from '../../../hlsl/builtins/index.ts'
import { canConvert, conversionCost } from '../../../hlsl/types/conversions.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { numericTypeNamed } from '../../../hlsl/types/names.ts'
import { LITERAL_INT } from '../../../hlsl/types/numeric.ts'
import { findAttribute, holdsObjects, numericOf, type Type, typeName } from '../../../hlsl/types/types.ts'
import type * as syntax from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { requireBody, requireInstance } from '../declarations/bodies.ts'
import { resolveTypeName, withMajorness } from '../declarations/type-syntax.ts'
import { hlslForGlsl } from '../glsl-names.ts'
import { builtinSpelling, lookUpCallee, memberScope, reportUnknown, withinVulkanNamespace } from '../names.ts'
import type { FunctionEntry, ValueSymbol } from '../scope.ts'
import { resolveTemplateArgument } from '../templates/template-arguments.ts'
import { nextInstantiation } from '../templates/templates.ts'
import type { CallExpression, Expression } from '../tree.ts'
import { ADDRESS_FUNCTIONS, callPointerMethod } from '../vulkan/addresses.ts'
import { checkMatrixLength, MATRIX_LENGTH } from '../vulkan/matrix-length.ts'
import { defineTypeByCall } from '../vulkan/spirv-types.ts'
import { requireAssignable, rootVariable, takeAddress } from './assignable.ts'
import { coerce, contentsOf } from './coerce.ts'
import { checkExpression, checkThis, useSymbol } from './expressions.ts'
import { takeBuiltinArguments } from './heaps.ts'
import { checkConstructor } from './initializers.ts'
import { typeForLiterals } from './literals.ts'
import { asOwner, checkMember, findMember } from './members.ts'
import { type Choice, chooseOverload, findConversionOperator, reportFailedChoice } from './overloads.ts'

export function checkCall(checker: Checker, node: syntax.CallSyntax): Expression {
  const { callee } = node
  const object =
    callee.kind === 'name' ? undefined : checkExpression(checker, callee.kind === 'member' ? callee.object : callee)
  const values: Expression[] = []
  let hasError = object?.type.kind === 'error'
  for (let i = 0; i < node.arguments.length; i++) {
    const value = checkExpression(checker, node.arguments[i])
    hasError ||= value.type.kind === 'error'
    values.push(value)
  }
  if (hasError) return errorAt(node)
  if (callee.kind === 'name') return callName(checker, callee, values, node)
  if (callee.kind === 'member') return callMember(checker, object!, callee, values, node)
  return callValue(checker, object!, values, node)
}

function callName(checker: Checker, name: syntax.Name, values: Expression[], span: Span): Expression {
  const symbol = lookUpCallee(checker, name, values)
  const spelling = builtinSpelling(name)
  if (spelling === MATRIX_LENGTH) return checkMatrixLength(checker, name, span)
  if (symbol?.kind === 'functions') {
    const choice = chooseOverload(checker, symbol, name, values)
    // A program may add its own overloads to an intrinsic's, and the closer match wins.
    if (choice.cost > 0 && isIntrinsic(spelling)) {
      const builtin = resolveIntrinsic(spelling, requestFor(checker, name, values))
      if ('parameters' in builtin && builtinCost(builtin, values) < choice.cost) {
        return callBuiltin(checker, builtin, undefined, values, span)
      }
    }
    return callChoice(checker, choice, name, undefined, values, span)
  }
  if (symbol !== undefined && isObjectSymbol(symbol)) {
    return callValue(checker, useSymbol(checker, symbol, name, name), values, span)
  }
  const addressFunction = name.qualifier && ADDRESS_FUNCTIONS.get(spelling)
  if (addressFunction !== undefined) return addressFunction(checker, name, values, span)
  // Asking about a constructor, the commonest call of all, would build every table of intrinsics.
  if (numericTypeNamed(spelling) === undefined && isIntrinsic(spelling)) {
    takeBuiltinArguments(checker, spelling, values)
    const wide = typeForLiterals(values)
    for (let i = 0; wide !== undefined && i < values.length; i++) {
      if (values[i].type === LITERAL_INT) values[i] = coerce(checker, values[i], wide)
    }
    return callBuiltin(checker, resolveIntrinsic(spelling, requestFor(checker, name, values)), undefined, values, span)
  }
  const type = resolveTypeName(checker, name)?.type
  if (type !== undefined && !(type.kind === 'object' && hlslForGlsl(name.text) !== undefined)) {
    return checkConstructor(checker, type, values, span)
  }
  if (symbol === undefined) {
    const qualified = withinVulkanNamespace(checker, name)
    return qualified ? callName(checker, qualified, values, span) : reportUnknown(checker, name, 'function')
  }
  const hidden = checker.globalScope.memberValue(name.text)
  if (hidden?.kind !== 'functions') return callValue(checker, useSymbol(checker, symbol, name, name), values, span)
  return callChoice(checker, chooseOverload(checker, hidden, name, values), name, undefined, values, span)
}

/** Only a struct can be called. Any other variable leaves the function of its name usable, as in `length = length(v)`. */
function isObjectSymbol(symbol: ValueSymbol): boolean {
  if (symbol.kind === 'field') return symbol.field.type.kind === 'struct'
  return symbol.kind === 'variable' && symbol.variable.type.kind === 'struct'
}

function callValue(checker: Checker, callee: Expression, values: Expression[], span: Span): Expression {
  if (callee.type.kind === 'error') return callee
  const call = callOperator(checker, '()', [callee, ...values], span)
  return call ?? checker.error('bad-operand', `a '${typeName(callee.type)}' cannot be called`, callee)
}

function callMember(
  checker: Checker,
  owner: Expression,
  member: syntax.MemberSyntax,
  values: Expression[],
  span: Span,
): Expression {
  const object = contentsOf(owner)
  const { type } = object
  const { name } = member
  if (type.kind === 'object') {
    takeBuiltinArguments(checker, name.text, values)
    const builtin = resolveMethod(type, name.text, requestFor(checker, name, values))
    return callBuiltin(checker, builtin, object, values, span)
  }
  if (type.kind === 'pointer') return callPointerMethod(checker, object, name, values, span)
  if (type.kind !== 'struct') {
    return checker.error('unknown-member', `'${typeName(type)}' has no method '${name.text}'`, name)
  }
  const symbol = findMember(checker, type, name)
  if (symbol === undefined) return errorAt(span)
  if (symbol.kind !== 'functions') return callValue(checker, checkMember(checker, object, member), values, span)
  return callChoice(checker, chooseOverload(checker, symbol, name, values), name, object, values, span)
}

/** Calls a program's own operator, if there is one: a method of the first operand, or else a free function. */
export function callOperator(
  checker: Checker,
  operator: string,
  operands: Expression[],
  span: Span,
): Expression | undefined {
  const { start, end } = span
  if (operands.some(({ type }) => type.kind === 'error')) return undefined
  const name: syntax.Name = {
    kind: 'name',
    start,
    end,
    text: `operator${operator}`,
    templateArguments: undefined,
    qualifier: undefined,
  }
  const object = contentsOf(operands[0])
  const method = object.type.kind === 'struct' ? memberScope(checker, object.type).memberValue(name.text) : undefined
  if (method?.kind === 'functions') {
    const values = operands.slice(1)
    return callChoice(checker, chooseOverload(checker, method, name, values), name, object, values, span)
  }
  const free = lookUpCallee(checker, name, operands)
  if (free?.kind !== 'functions') return undefined
  const choice = chooseOverload(checker, free, name, operands)
  if (choice.best === undefined || choice.best.definition.self !== undefined) return undefined
  return callChoice(checker, choice, name, undefined, operands, span)
}

export function callConversionOperator(checker: Checker, object: Expression, to: Type): Expression | undefined {
  const entry = findConversionOperator(checker, object.type, to)
  return entry && coerce(checker, callFunction(checker, entry, object, [], object), to)
}

function callChoice(
  checker: Checker,
  choice: Choice,
  name: syntax.Name,
  object: Expression | undefined,
  values: Expression[],
  span: Span,
): Expression {
  if (choice.best === undefined || choice.rival !== undefined)
    return reportFailedChoice(checker, choice, name, values, span)
  return callFunction(checker, choice.best, object, values, span)
}

function callFunction(
  checker: Checker,
  entry: FunctionEntry,
  given: Expression | undefined,
  values: Expression[],
  span: Span,
): Expression {
  const callee = entry.definition
  if (entry.isLazy) requireInstance(checker, entry, nextInstantiation(checker, callee.qualifiedName, span))
  else requireBody(checker, entry)
  let object = given
  if (callee.self !== undefined) {
    object = asOwner(checker, given ?? checkThis(checker, span, `the method '${callee.name}'`), callee.owner!)
  }
  const { parameters } = callee
  for (let i = 0; i < parameters.length; i++) {
    const { type, modifiers } = parameters[i]
    if (i >= values.length) values.push(checker.defaults.use(checker, parameters[i], span))
    if (!(modifiers & (Modifier.Out | Modifier.Groupshared))) values[i] = coerce(checker, values[i], type)
    else if (!isBoundResource(values[i])) passAsOutput(checker, values, i, type)
    if (findAttribute(parameters[i], 'vk::ext_reference')) takeAddress(checker, values[i])
  }
  const { start, end } = span
  const call: CallExpression = { kind: 'call', type: callee.result.type, start, end, callee, object, arguments: values }
  if (callee.attributes.length > 0) defineTypeByCall(checker, call)
  checker.function?.calls.push(call)
  checker.effectCount++
  return call
}

/** DXC lets a shader pass these as `inout`, though nothing is copied back. */
function isBoundResource(value: Expression): boolean {
  return holdsObjects(value.type) && rootVariable(value)?.storage === 'uniform'
}

/** A derived struct is passed as its base; any other argument keeps its type, and is converted on the way out. */
function passAsOutput(checker: Checker, values: Expression[], index: number, type: Type): void {
  if (values[index].type.kind === 'struct') values[index] = coerce(checker, values[index], type)
  const value = values[index]
  if (requireAssignable(checker, value) && !canConvert(type, value.type)) {
    checker.error('type-mismatch', `cannot store the '${typeName(type)}' output in a '${typeName(value.type)}'`, value)
  }
}

function requestFor(checker: Checker, name: syntax.Name, values: Expression[]): BuiltinRequest {
  const argumentTypes: Type[] = []
  for (let i = 0; i < values.length; i++) argumentTypes.push(numericOf(values[i].type) ?? contentsOf(values[i]).type)
  const first = name.templateArguments?.[0]
  const given = first && resolveTemplateArgument(checker, first)
  let templateArgument: BuiltinRequest['templateArgument']
  if (given?.kind === 'type' && first?.kind === 'type' && given.type.kind !== 'error') {
    const rowMajor = (withMajorness(checker, given.modifiers, first) & Modifier.RowMajor) !== 0
    templateArgument = { type: given.type, rowMajor }
  }
  return { argumentTypes, templateArgument, options: checker.options }
}

function builtinCost({ parameters }: ResolvedBuiltin, values: Expression[]): number {
  return values.reduce((sum, value, i) => sum + conversionCost(value.type, parameters[i].type), 0)
}

function callBuiltin(
  checker: Checker,
  builtin: BuiltinResolution,
  object: Expression | undefined,
  values: Expression[],
  span: Span,
): Expression {
  if (!('parameters' in builtin)) return checker.error(builtin.code, builtin.message, span)
  for (let i = 0; i < values.length; i++) {
    const { type, direction } = builtin.parameters[i]
    const value = values[i]
    if (direction === 'in' || direction === 'deferred') {
      if (value.type === type) continue
      if (canConvert(value.type, type)) values[i] = coerce(checker, value, type)
      else {
        const message = `argument ${i + 1} of '${builtin.name}' must be a '${typeName(type)}', not a '${typeName(value.type)}'`
        return checker.error('bad-argument', message, value)
      }
    } else if (direction !== 'reference') {
      passAsOutput(checker, values, i, type)
    } else if (requireAssignable(checker, value)) {
      const root = rootVariable(value)
      if (root !== undefined) root.needsReference = true
    }
  }
  return {
    kind: 'builtinCall',
    type: builtin.returnType,
    start: span.start,
    end: span.end,
    builtin,
    object,
    arguments: values,
  }
}
