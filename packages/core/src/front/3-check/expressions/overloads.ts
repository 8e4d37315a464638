/** Choosing among the functions of one name. */
import type { Note, Span } from '../../../diagnostics/span.ts'
import { canConvert, conversionCost } from '../../../hlsl/types/conversions.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { sameType, type Type, typeName } from '../../../hlsl/types/types.ts'
import type { Name } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { describeSignature } from '../declarations/functions.ts'
import { memberScope } from '../names.ts'
import type { FunctionEntry, FunctionTemplate, OverloadSet } from '../scope.ts'
import { specificityOf } from '../templates/deduction.ts'
import { instantiateForCall } from '../templates/function-templates.ts'
import type { Expression, FunctionDefinition, Variable } from '../tree.ts'

export interface Choice {
  readonly set: OverloadSet
  readonly best: FunctionEntry | undefined
  /** Another that fits just as well, which makes the call ambiguous. */
  readonly rival: FunctionEntry | undefined
  readonly cost: number
}

export function chooseOverload(checker: Checker, set: OverloadSet, name: Name, values: Expression[]): Choice {
  let best: FunctionEntry | undefined
  let rival: FunctionEntry | undefined
  let cost = Infinity
  let preference = 0
  for (const overload of set.overloads) {
    if (overload.kind === 'function' && name.templateArguments !== undefined) continue
    const entry = overload.kind === 'function' ? overload : instantiateForCall(checker, overload, name, values)
    const ownCost = entry === undefined ? Infinity : callCost(checker, entry.definition, values)
    if (ownCost === Infinity || ownCost > cost) continue
    const ownPreference = preferenceFor(overload)
    if (ownCost < cost || ownPreference > preference) {
      best = entry
      rival = undefined
      cost = ownCost
      preference = ownPreference
    } else if (ownPreference === preference) {
      rival = entry
    }
  }
  return { set, best, rival, cost }
}

const PLAIN_FUNCTION_PREFERENCE = 1_000_000

/** Between equal matches, a plain function beats a template, and a template beats a more general one. */
function preferenceFor(overload: FunctionEntry | FunctionTemplate): number {
  if (overload.kind === 'function') return PLAIN_FUNCTION_PREFERENCE - Number(overload.syntax.isConstMethod)
  let specificity = 0
  for (const { type, declarator } of overload.syntax.parameters) {
    specificity += specificityOf([type], overload.parameters) + declarator.arraySizes.length
  }
  return specificity - overload.parameters.length / 100
}

function callCost(checker: Checker, { parameters }: FunctionDefinition, values: Expression[]): number {
  if (values.length > parameters.length) return Infinity
  let cost = 0
  for (let i = 0; i < parameters.length; i++) {
    if (i < values.length) cost += argumentCost(checker, parameters[i], values[i])
    else if (parameters[i].initializer === undefined) return Infinity
  }
  return cost
}

function argumentCost(checker: Checker, { type, modifiers }: Variable, value: Expression): number {
  const inward = conversionCost(value.type, type)
  if (inward === Infinity && !(modifiers & Modifier.Out)) {
    const operator = findConversionOperator(checker, value.type, type)
    return operator === undefined ? Infinity : OPERATOR_COST + conversionCost(operator.definition.result.type, type)
  }
  if (!(modifiers & Modifier.Out) || value.type.kind === 'struct') return inward
  return conversionCost(type, value.type) + (modifiers & Modifier.In ? inward : 0)
}

/** A struct's `operator T()` that gives `to`, or failing that a number. */
export function findConversionOperator(checker: Checker, from: Type, to: Type): FunctionEntry | undefined {
  if (from.kind !== 'struct') return undefined
  const set = memberScope(checker, from).memberValue('operator') as OverloadSet | undefined

  const entries = (set?.overloads ?? []).filter((overload): overload is FunctionEntry => overload.kind === 'function')
  return (
    entries.find(({ definition }) => sameType(definition.result.type, to)) ??
    entries.find(({ definition }) => to.kind === 'numeric' && canConvert(definition.result.type, to))
  )
}

/** Worse than any conversion that the language has built in. */
const OPERATOR_COST = 2 ** 44

const MOST_LISTED = 12

export function reportFailedChoice(
  checker: Checker,
  { set, best, rival }: Choice,
  name: Name,
  values: Expression[],
  span: Span,
): Expression {
  const call = `${name.text}(${values.map(({ type }) => typeName(type)).join(', ')})`
  if (best !== undefined && rival !== undefined) {
    const notes = [best, rival].map(({ definition }) => ({
      message: `it could be '${describeSignature(definition)}'`,
      where: definition,
    }))
    return checker.error('ambiguous-call', `the call '${call}' is ambiguous`, span, notes)
  }
  const notes = set.overloads.slice(0, MOST_LISTED).map((overload) => explain(checker, overload, values))
  return checker.error('no-matching-overload', `no function matches the call '${call}'`, span, notes)
}

function explain(checker: Checker, overload: FunctionEntry | FunctionTemplate, values: Expression[]): Note {
  if (overload.kind === 'functionTemplate') {
    return { message: 'this template does not fit those arguments', where: overload.syntax.name }
  }
  const { definition } = overload
  const { parameters } = definition
  const required = parameters.filter(({ initializer }) => initializer === undefined).length
  const misfit = values.findIndex(
    (value, i) => i < parameters.length && argumentCost(checker, parameters[i], value) === Infinity,
  )
  let reason = 'is not a template'
  if (values.length > parameters.length || values.length < required) {
    const count = required === parameters.length ? `${required}` : `${required} to ${parameters.length}`
    reason = `takes ${count} ${count === '1' ? 'argument' : 'arguments'}, not ${values.length}`
  } else if (misfit >= 0) {
    reason = `cannot take a '${typeName(values[misfit].type)}' as argument ${misfit + 1}`
  }
  return { message: `'${describeSignature(definition)}' ${reason}`, where: definition }
}
