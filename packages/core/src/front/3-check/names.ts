/** Finding what a name stands for, and saying what was probably meant where it stands for nothing. */
import type { Span } from '../../diagnostics/span.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { builtinConstant, intrinsicNames, isIntrinsic } from '../../hlsl/builtins/index.ts'
import { isHeapName } from '../../hlsl/types/heaps.ts'
import { builtinNameKind, builtinTypeNames } from '../../hlsl/types/names.ts'
import type { EnumType, StructType } from '../../hlsl/types/types.ts'
import type { Name } from '../2-parse/syntax.ts'
import type { Checker } from './checker.ts'
import { resolveTypeName } from './declarations/type-syntax.ts'
import { hlslForGlsl } from './glsl-names.ts'
import { findType, findValue, mergeOverloads, Scope, type TypeSymbol, type ValueSymbol, visibleNames } from './scope.ts'
import type { ErrorExpression, Expression } from './tree.ts'
import { ADDRESS_FUNCTIONS } from './vulkan/addresses.ts'

export function lookUpValue(checker: Checker, name: Name): ValueSymbol | undefined {
  if (name.qualifier === undefined) return findValue(checker.scope, name.text)
  return qualifyingScope(checker, name)?.memberValue(name.text)
}

/** A function is also looked for in the namespaces of its arguments' types. */
export function lookUpCallee(checker: Checker, name: Name, values: readonly Expression[]): ValueSymbol | undefined {
  let symbol = lookUpValue(checker, name)
  if (name.qualifier !== undefined) return symbol
  for (let i = 0; i < values.length; i++) {
    const { type } = values[i]
    if (type.kind !== 'struct' && type.kind !== 'enum') continue
    let home = checker.memberScopes.get(type)
    while (home !== undefined && !home.isNamespace) home = home.parent
    const beside = home?.values?.get(name.text)
    if (beside?.kind === 'functions') symbol = mergeOverloads(symbol, beside)
  }
  return symbol
}

export function lookUpType(checker: Checker, name: Name): TypeSymbol | undefined {
  if (name.qualifier === undefined) return findType(checker.scope, name.text)
  return qualifyingScope(checker, name)?.memberType(name.text)
}

/** The scope that the `a::b` of `a::b::c` names. */
export function qualifyingScope(checker: Checker, { qualifier }: Name): Scope | undefined {
  if (qualifier === undefined || qualifier === 'global') return checker.globalScope
  const found = lookUpType(checker, qualifier)
  if (found?.kind === 'namespace') return found.scope
  const mayBeBuiltin = qualifier.qualifier !== undefined || qualifier.templateArguments !== undefined
  const type = found !== undefined || mayBeBuiltin ? resolveTypeName(checker, qualifier)?.type : undefined
  return type?.kind === 'struct' || type?.kind === 'enum' ? memberScope(checker, type) : undefined
}

export function memberScope(checker: Checker, type: StructType | EnumType): Scope {
  let scope = checker.memberScopes.get(type)
  if (scope === undefined) {
    // A built-in struct was never declared, so has no scope yet.
    scope = new Scope()
    if (type.kind === 'struct') {
      for (const field of type.fields) scope.setValue(field.name, { kind: 'field', field, owner: type })
    }
    checker.memberScopes.set(type, scope)
  }
  return scope
}

/** How the built-in tables would know a name: `::abs` is `abs`, and `vk::ReadClock` keeps its namespace. */
export function builtinSpelling(name: Name): string {
  return name.qualifier === undefined ? name.text : spell(name).replace(/^(::)?(hlsl::)?/, '')
}

/** `vk::name`, where `name` alone can stand for that: within the namespace, or after `using namespace vk`. */
export function withinVulkanNamespace(checker: Checker, name: Name): Name | undefined {
  if (name.qualifier !== undefined) return undefined
  let scope: Scope | undefined = checker.scope
  while (scope !== undefined && !scope.seesVulkan) scope = scope.parent
  const spelling = `vk::${name.text}`
  const isBuiltin = (): boolean =>
    builtinNameKind(spelling) !== undefined ||
    builtinConstant(spelling) !== undefined ||
    ADDRESS_FUNCTIONS.has(spelling) ||
    isIntrinsic(spelling)
  if (scope === undefined || !isBuiltin()) return undefined
  return { ...name, qualifier: { ...name, text: 'vk', templateArguments: undefined } }
}

export function spell({ qualifier, text }: Name): string {
  if (qualifier === undefined) return text
  return `${qualifier === 'global' ? '' : spell(qualifier)}::${text}`
}

const UNKNOWN = {
  value: { code: 'undeclared-name', wording: 'undeclared name' },
  function: { code: 'unknown-function', wording: 'unknown function' },
  type: { code: 'unknown-type', wording: 'unknown type' },
} as const

export function reportUnknown(checker: Checker, name: Name, role: keyof typeof UNKNOWN): ErrorExpression {
  if (isHeapName(name.text)) return checker.error('bad-operand', `'${name.text}' can only be indexed`, name)
  const { code, wording } = UNKNOWN[role]
  const hint = foreignHint(name.text) ?? didYouMean(name.text, candidates(checker, name, role))
  return checker.error(code, `${wording} '${spell(name)}'${hint}`, name)
}

const UNITY_FIXED = /^fixed([1-4](x[1-4])?)?$/

/** For a name that another language or engine has. */
function foreignHint(text: string): string | undefined {
  if (UNITY_FIXED.test(text)) {
    const half = text.replace('fixed', 'half')
    return `; it comes from Unity's headers, so write '${half}', or add '#define ${text} ${half}'`
  }
  const hlsl = hlslForGlsl(text)
  return hlsl && `; in HLSL, write ${hlsl}`
}

function candidates(checker: Checker, name: Name, role: keyof typeof UNKNOWN): string[] {
  const scope = name.qualifier === undefined ? checker.scope : (qualifyingScope(checker, name) ?? checker.scope)
  if (role === 'value') return visibleNames(scope, 'values')
  const types = [...visibleNames(scope, 'types'), ...builtinTypeNames()]
  return role === 'type' ? types : [...visibleNames(scope, 'values'), ...intrinsicNames(), ...types]
}

export function reportRedefinition(checker: Checker, name: Name, previous: Span | undefined): void {
  const notes = previous === undefined ? [] : [{ message: 'it was first defined here', where: previous }]
  checker.error('redefinition', `'${name.text}' is already defined`, name, notes)
}

/** Adds a value to the current scope, unless its name is taken there. */
export function defineValue(checker: Checker, name: Name, symbol: ValueSymbol): void {
  const previous = checker.scope.values?.get(name.text)
  if (previous === undefined) return checker.scope.setValue(name.text, symbol)
  const first =
    previous.kind === 'variable' ? previous.variable : previous.kind === 'field' ? previous.field : undefined
  reportRedefinition(checker, name, first)
}
