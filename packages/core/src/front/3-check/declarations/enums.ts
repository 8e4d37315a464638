import { INT, type NumericType } from '../../../hlsl/types/numeric.ts'
import { type EnumType, typeName } from '../../../hlsl/types/types.ts'
import { toScalar } from '../../../ir/scalars.ts'
import type { EnumSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { requireConstant } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { defineValue, reportRedefinition } from '../names.ts'
import { type NamedConstant, Scope } from '../scope.ts'
import { resolveType, unqualified } from './type-syntax.ts'

export function declareEnum(checker: Checker, syntax: EnumSyntax): EnumType {
  const { name, isScoped } = syntax
  const underlying = underlyingType(checker, syntax)
  const outer = checker.scope
  const declared = earlierDeclaration(checker, syntax, underlying)
  const type: EnumType = declared ?? { kind: 'enum', name: name?.text ?? 'enum', underlying, isScoped }
  const scope = checker.memberScopes.get(type) ?? new Scope(outer)
  checker.memberScopes.set(type, scope)
  if (name !== undefined && declared === undefined) {
    if (outer.types?.has(name.text)) reportRedefinition(checker, name, undefined)
    else outer.setType(name.text, unqualified(type))
  }
  let next: number | bigint = 0
  for (const enumerator of syntax.enumerators) {
    const { value: given } = enumerator
    if (given !== undefined) {
      const checked = checker.within(scope, () => checkExpression(checker, given))
      next = requireConstant(checker, checked, "an enumerator's value") ?? next
    }
    const symbol: NamedConstant = { kind: 'constant', type, value: toScalar(underlying, next) }
    checker.within(scope, () => defineValue(checker, enumerator.name, symbol))
    if (!isScoped) defineValue(checker, enumerator.name, symbol)
    next = BigInt(symbol.value) + 1n
  }
  return type
}

/** An enum may be declared without its values, before or after it is defined. */
function earlierDeclaration(checker: Checker, syntax: EnumSyntax, underlying: NumericType): EnumType | undefined {
  const symbol = syntax.name && checker.scope.types?.get(syntax.name.text)
  if (symbol?.kind !== 'type' || symbol.type.kind !== 'enum') return undefined
  const { type } = symbol
  const isDefinedTwice = syntax.enumerators.length > 0 && checker.memberScopes.get(type)?.values !== undefined
  return type.underlying === underlying && type.isScoped === syntax.isScoped && !isDefinedTwice ? type : undefined
}

function underlyingType(checker: Checker, { underlying }: EnumSyntax): NumericType {
  if (underlying === undefined) return INT
  const { type } = resolveType(checker, underlying)
  if (type.kind === 'numeric' && type.shape === 'scalar' && type.class !== 'float') return type
  if (type.kind !== 'error') checker.error('bad-type', `an enum holds integers, not '${typeName(type)}'`, underlying)
  return INT
}
