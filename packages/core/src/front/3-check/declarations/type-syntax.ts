/** From the spelling of a type to the type. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { depthOf } from '../../../hlsl/types/structs.ts'
import { arrayOf, ERROR, innermost, leafCount, type Type, typeName } from '../../../hlsl/types/types.ts'
import type { ArraySizes, Name, TypeSyntax } from '../../2-parse/syntax.ts'
import type { Checker } from '../checker.ts'
import { requireInteger } from '../expressions/constants.ts'
import { checkExpression } from '../expressions/expressions.ts'
import { lookUpType, reportUnknown, spell } from '../names.ts'
import type { QualifiedType, Template } from '../scope.ts'
import { instantiateTemplate } from '../templates/templates.ts'
import { resolveBuiltinType } from './builtin-types.ts'
import { declareEnum } from './enums.ts'
import { declareStruct } from './structs.ts'

export const UNKNOWN_TYPE: QualifiedType = { kind: 'type', type: ERROR, modifiers: Modifier.None }

export function unqualified(type: Type): QualifiedType {
  return { kind: 'type', type, modifiers: Modifier.None }
}

export function resolveType(checker: Checker, syntax: TypeSyntax): QualifiedType {
  const { base, arraySizes } = syntax
  let named: QualifiedType
  if (base.kind === 'name') named = resolveTypeName(checker, base) ?? reportUnknownType(checker, base)
  else named = unqualified(base.kind === 'struct' ? declareStruct(checker, base) : declareEnum(checker, base))
  if (syntax.modifiers === Modifier.None && arraySizes.length === 0) return named
  if (syntax.modifiers & Modifier.GloballyCoherent) checker.program.coherentTypes.push(innermost(named.type))
  const inherited = syntax.modifiers & Modifier.Majorness ? named.modifiers & ~Modifier.Majorness : named.modifiers
  const type = applyArraySizes(checker, named.type, arraySizes, syntax)
  return { kind: 'type', type, modifiers: inherited | syntax.modifiers }
}

function reportUnknownType(checker: Checker, name: Name): QualifiedType {
  reportUnknown(checker, name, 'type')
  return UNKNOWN_TYPE
}

/** Undefined, with nothing reported, where the name is no type's. */
export function resolveTypeName(checker: Checker, name: Name): QualifiedType | undefined {
  const symbol = lookUpType(checker, name)
  if (symbol === undefined) return resolveBuiltinType(checker, name)
  if (symbol.kind === 'type') {
    if (name.templateArguments === undefined) return symbol
    // Within a struct template, its name alone is the instance, and with arguments it is the template.
    const origin = symbol.type.kind === 'struct' ? checker.templateOrigins.get(symbol.type) : undefined
    if (origin !== undefined) return instantiateType(checker, origin.template, name)
  }
  if (symbol.kind === 'template') return instantiateType(checker, symbol, name)
  const what = symbol.kind === 'namespace' ? 'is a namespace, not a type' : 'is not a template'
  checker.error('bad-type', `'${spell(name)}' ${what}`, name)
  return UNKNOWN_TYPE
}

function instantiateType(checker: Checker, template: Template, name: Name): QualifiedType {
  const instance = instantiateTemplate(checker, template, name)
  return instance?.kind === 'type' ? instance : UNKNOWN_TYPE
}

/** The modifiers of a declaration, with the majorness that applies to it made explicit. */
export function withMajorness(checker: Checker, modifiers: Modifier, syntax: TypeSyntax): Modifier {
  if (modifiers & Modifier.Majorness) return modifiers
  if (syntax.defaultMajorness !== Modifier.None) return modifiers | syntax.defaultMajorness
  return checker.options.matrixPacking === 'row' ? modifiers | Modifier.RowMajor : modifiers
}

export function applyArraySizes(checker: Checker, element: Type, sizes: ArraySizes, span: Span): Type {
  let type = element
  for (let i = sizes.length - 1; i >= 0 && type.kind !== 'error'; i--) {
    if (!requireValueType(checker, type, "an array's element", span)) return ERROR
    const size = sizes[i]
    const length = size === undefined ? 0 : requireInteger(checker, checkExpression(checker, size), "an array's size")
    if (length === undefined) return ERROR
    if (size !== undefined && length < 1) {
      return checker.error('bad-type', `an array's size must be at least 1, not ${length}`, size).type
    }
    type = arrayOf(type, length)
    if (length > LIMITS.typeSize) return reportTooLarge(checker, type, span)
    type = withinLimits(checker, type, span)
  }
  return type
}

export function withinLimits(checker: Checker, type: Type, span: Span): Type {
  if (leafCount(type) > LIMITS.typeSize) return reportTooLarge(checker, type, span)
  if (type.kind === 'struct' && type.fieldCount > LIMITS.structFields) {
    const message = `'${typeName(type)}' has more than ${LIMITS.structFields} fields, with those of the structs in it`
    return checker.error('limit-exceeded', message, span).type
  }
  if (depthOf(type) <= LIMITS.nesting) return type
  return checker.error('limit-exceeded', `types are nested more than ${LIMITS.nesting} deep`, span).type
}

function reportTooLarge(checker: Checker, type: Type, span: Span): Type {
  return checker.error('limit-exceeded', `'${typeName(type)}' has more than ${LIMITS.typeSize} scalars`, span).type
}

/** Whether a value can have this type, whose size must then be known. `what` is the subject of the message. */
export function requireValueType(checker: Checker, type: Type, what: string, span: Span): boolean {
  let fault: string | undefined
  if (type.kind === 'void' || type.kind === 'string') fault = `cannot be '${type.kind}'`
  else if (type.kind === 'struct' && !type.isComplete) fault = `cannot be '${typeName(type)}' before that is defined`
  else if (type.kind === 'array' && type.length === 0) fault = `needs a size for its '${typeName(type)}'`
  if (fault !== undefined) checker.error('bad-type', `${what} ${fault}`, span)
  return fault === undefined
}
