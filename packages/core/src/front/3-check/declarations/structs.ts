import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { addField, createStruct, plainDeclared } from '../../../hlsl/types/structs.ts'
import { ERROR, holdsObjects, numericOf, type StructType, type Type, typeName } from '../../../hlsl/types/types.ts'
import type { Declarator, Name, StructSyntax, VariablesSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { requireInteger } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { defineValue, memberScope, qualifyingScope, reportRedefinition, reportUnknown, spell } from '../names.ts'
import { Scope } from '../scope.ts'
import { checkAttributes } from './attributes.ts'
import { checkDeclaration } from './declarations.ts'
import {
  applyArraySizes,
  requireValueType,
  resolveType,
  resolveTypeName,
  unqualified,
  withinLimits,
  withMajorness,
} from './type-syntax.ts'
import { describeDeclared } from './variables.ts'

export function declareStruct(checker: Checker, syntax: StructSyntax): Type {
  const { name, members } = syntax
  if (syntax.isMention) return resolveTypeName(checker, name!)?.type ?? declareMentioned(checker, name!)
  if (typeof name?.qualifier === 'object') {
    // `struct Outer::Inner { … }` defines what `Outer` has declared.
    const home = qualifyingScope(checker, name)
    if (!home?.types?.has(name.text)) return reportUnknown(checker, name, 'type').type
    return checker.within(home, () => declareStruct(checker, { ...syntax, name: { ...name, qualifier: undefined } }))
  }
  const previous = name === undefined ? undefined : checker.scope.types?.get(name.text)
  const declared = previous?.kind === 'type' && previous.type.kind === 'struct' ? previous.type : undefined
  if (declared !== undefined && members === undefined) return declared
  if (previous !== undefined && (declared === undefined || checker.memberScopes.has(declared))) {
    reportRedefinition(checker, name!, declared)
    return ERROR
  }
  const struct = declared ?? createStruct(name?.text ?? '', name ?? syntax)
  if (name !== undefined) checker.scope.setType(name.text, unqualified(struct))
  defineStruct(checker, struct, syntax)
  return struct
}

/** As in C++, it belongs to the scope around any struct or template that mentions it. */
function declareMentioned(checker: Checker, name: Name): StructType {
  let home = checker.scope
  while (checker.function === undefined && !home.isNamespace && home.parent !== undefined) home = home.parent
  const struct = createStruct(name.text, name)
  home.setType(name.text, unqualified(struct))
  return struct
}

/** Fills in a struct from its body, if it has one. The bodies of its methods are left for later. */
export function defineStruct(checker: Checker, struct: StructType, syntax: StructSyntax): void {
  const { members } = syntax
  if (members === undefined) return
  const outer = checker.scope
  const scope = new Scope(outer, `${outer.prefix}${struct.name}::`, struct)
  checker.memberScopes.set(struct, scope)
  for (const base of syntax.bases) addBase(checker, struct, scope, base)
  checker.elsewhere(scope, () => {
    for (const member of members) {
      const isField = member.kind === 'variables' && !(member.type.modifiers & Modifier.Static)
      if (isField) declareFields(checker, struct, member)
      else checkDeclaration(checker, member)
    }
  })
  struct.isComplete = true
  if (withinLimits(checker, struct, struct) === ERROR) checker.reporter.failIfErrors()
}

function addBase(checker: Checker, struct: StructType, scope: Scope, name: Name): void {
  const base = resolveTypeName(checker, name)?.type ?? reportUnknown(checker, name, 'type').type
  if (base.kind === 'struct' && base.isComplete) {
    addField(struct, plainDeclared(base.name, base, name), undefined, true)
    scope.import(memberScope(checker, base))
  } else if (base.kind !== 'error') {
    checker.error('bad-type', `a base must be a struct that is already defined, which '${spell(name)}' is not`, name)
  }
}

function declareFields(checker: Checker, struct: StructType, syntax: VariablesSyntax): void {
  const base = resolveType(checker, syntax.type)
  const modifiers = withMajorness(checker, base.modifiers, syntax.type)
  const hasDefaultMajorness = (base.modifiers & Modifier.Majorness) === 0
  const attributes = checkAttributes(checker, syntax.attributes)
  for (const declarator of syntax.declarators) {
    const { name, initializer } = declarator
    let type = applyArraySizes(checker, base.type, declarator.arraySizes, declarator)
    const isUnboundedResources = type.kind === 'array' && holdsObjects(type)
    if (!isUnboundedResources && !requireValueType(checker, type, `the field '${name.text}'`, declarator)) type = ERROR
    if (initializer !== undefined && checker.dialect.ignoresFieldInitializers) {
      checker.warn('ignored-initializer', `the initializer of the field '${name.text}' is ignored`, initializer)
    } else if (initializer !== undefined) {
      checker.error('bad-initializer', 'a field cannot have an initializer', initializer)
    }
    let declared = describeDeclared(declarator, type, modifiers, attributes, hasDefaultMajorness)
    if (declared.packOffset !== undefined) {
      checker.warn('ignored-attribute', "'packoffset' is ignored in a struct; use [[vk::offset]]", declared.packOffset)
      declared = { ...declared, packOffset: undefined }
    }
    const bitWidth = bitWidthOf(checker, declarator, type)
    if (bitWidth === 0) {
      struct.isLastWordClosed = true
      continue
    }
    const field = addField(struct, declared, bitWidth)
    if (name.text !== '') defineValue(checker, name, { kind: 'field', field, owner: struct })
  }
}

function bitWidthOf(checker: Checker, { bitWidth, name }: Declarator, type: Type): number | undefined {
  if (bitWidth === undefined || type.kind === 'error') return undefined
  const numeric = numericOf(type)
  if (numeric?.shape !== 'scalar' || !numeric.isInteger) {
    checker.error('bad-type', `a bit-field must be an integer or an enum, not '${typeName(type)}'`, bitWidth)
    return undefined
  }
  const width = requireInteger(checker, checkExpression(checker, bitWidth), "a bit-field's width")
  const least = name.text === '' ? 0 : 1
  if (width === undefined || (width >= least && width <= numeric.bits)) return width
  checker.error('out-of-range', `a bit-field of '${typeName(type)}' has 1 to ${numeric.bits} bits`, bitWidth)
  return undefined
}
