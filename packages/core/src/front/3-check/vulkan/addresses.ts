/** Memory at a device address: `vk::BufferPointer`, its casts, `vk::RawBufferLoad` and `vk::RawBufferStore`. */
import type { Span } from '../../../diagnostics/span.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { concrete, UINT, UINT64 } from '../../../hlsl/types/numeric.ts'
import { pathToBase } from '../../../hlsl/types/structs.ts'
import {
  holdsObjects,
  plainObject,
  type PointerType,
  sameType,
  type Type,
  typeName,
  VOID,
} from '../../../hlsl/types/types.ts'
import type { Name, TemplateArgument } from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { requireValueType, unqualified, withMajorness } from '../declarations/type-syntax.ts'
import { coerce } from '../expressions/coerce.ts'
import { requireInteger } from '../expressions/constants.ts'
import { typeForLiterals } from '../expressions/literals.ts'
import type { QualifiedType } from '../scope.ts'
import { resolveTemplateArguments } from '../templates/template-arguments.ts'
import type { Expression } from '../tree.ts'

/** `<T>` or `<T, alignment>`. Without an alignment, an address is a multiple of the size of its scalars. */
export function resolvePointerType(checker: Checker, name: Name, usual?: QualifiedType): PointerType | undefined {
  const values = resolveTemplateArguments(checker, name)
  if (values === undefined) return undefined
  const [element = usual, alignment] = values
  if (element?.kind !== 'type' || values.length > 2 || (alignment !== undefined && alignment.kind !== 'constant')) {
    return void checker.error('bad-template', `'${name.text}' takes a type, and perhaps an alignment`, name)
  }
  const rowMajor = isRowMajor(checker, element, name.templateArguments?.[0])
  return pointerTo(checker, element.type, rowMajor, Number(alignment?.value ?? 0), name)
}

function isRowMajor(checker: Checker, { modifiers }: QualifiedType, syntax: TemplateArgument | undefined): boolean {
  if (syntax?.kind !== 'type') return checker.options.matrixPacking === 'row'
  return (withMajorness(checker, modifiers, syntax) & Modifier.RowMajor) !== 0
}

function pointerTo(
  checker: Checker,
  element: Type,
  rowMajor: boolean,
  alignment: number,
  span: Span,
): PointerType | undefined {
  // A struct may point to its own kind, so it need not be complete until it is reached.
  if (element.kind !== 'struct' && !requireValueType(checker, element, 'what a pointer points to', span))
    return undefined
  if (alignment < 0 || (alignment & (alignment - 1)) !== 0 || alignment !== alignment >>> 0) {
    return void checker.error('out-of-range', `an alignment must be a power of two, not ${alignment}`, span)
  }
  const elementModifiers = rowMajor ? Modifier.RowMajor : Modifier.None
  const target = { ...plainObject('RWStructuredBuffer'), element, elementModifiers, count: alignment }
  const name = `vk::BufferPointer<${typeName(element)}${alignment === 0 ? '' : `, ${alignment}`}>`
  return { kind: 'pointer', name, underlying: UINT64, target }
}

export function callPointerMethod(
  checker: Checker,
  pointer: Expression,
  name: Name,
  values: Expression[],
  span: Span,
): Expression {
  if (name.text === 'Get' && values.length === 0) return dereference(checker, pointer, span)
  return checker.error('unknown-member', `the only method of '${typeName(pointer.type)}' is 'Get()'`, name)
}

function dereference(checker: Checker, pointer: Expression, span: Span): Expression {
  const { element } = (pointer.type as PointerType).target
  if (!requireValueType(checker, element, 'what a pointer points to', span)) return errorAt(span)
  if (holdsObjects(element) || (element.kind === 'spirv' && element.size === 0)) {
    return checker.error('bad-type', `memory holds plain data, not '${typeName(element)}'`, span)
  }
  return { kind: 'contents', type: element, start: span.start, end: span.end, object: pointer }
}

type AddressFunction = (checker: Checker, name: Name, values: Expression[], span: Span) => Expression

export const ADDRESS_FUNCTIONS: ReadonlyMap<string, AddressFunction> = new Map([
  ['vk::RawBufferLoad', rawLoad],
  ['vk::RawBufferStore', rawStore],
  ['vk::static_pointer_cast', castPointer],
  ['vk::reinterpret_pointer_cast', castPointer],
])

function rawLoad(checker: Checker, name: Name, values: Expression[], span: Span): Expression {
  if (values.length < 1 || values.length > 2) {
    return checker.error('no-matching-overload', "'vk::RawBufferLoad' takes (address[, alignment])", span)
  }
  const memory = memoryAt(checker, name, UINT, values[0], values.at(1), span)
  return converted(memory, memory.type, span)
}

function rawStore(checker: Checker, name: Name, values: Expression[], span: Span): Expression {
  if (values.length < 2 || values.length > 3) {
    return checker.error('no-matching-overload', "'vk::RawBufferStore' takes (address, value[, alignment])", span)
  }
  const given = typeForLiterals([values[1]]) ?? values[1].type
  const usual = given.kind === 'numeric' ? concrete(given) : given
  const target = memoryAt(checker, name, usual, values[0], values.at(2), span)
  const value = coerce(checker, values[1], target.type)
  checker.effectCount++
  const { start, end } = span
  return converted(
    { kind: 'assignment', type: target.type, start, end, operator: undefined, target, value },
    VOID,
    span,
  )
}

function memoryAt(
  checker: Checker,
  name: Name,
  usual: Type,
  address: Expression,
  alignment: Expression | undefined,
  span: Span,
): Expression {
  const unaligned = resolvePointerType(checker, name, unqualified(usual))
  const count = alignment === undefined ? 0 : requireInteger(checker, alignment, 'an alignment')
  if (unaligned === undefined || count === undefined) return errorAt(span)
  const { element, elementModifiers } = unaligned.target
  const type = pointerTo(checker, element, elementModifiers === Modifier.RowMajor, count, alignment ?? span)
  if (type === undefined) return errorAt(span)
  return dereference(checker, converted(coerce(checker, address, UINT64), type, span), span)
}

function castPointer(checker: Checker, name: Name, values: Expression[], span: Span): Expression {
  const from = values[0]?.type
  if (values.length !== 1 || from.kind !== 'pointer') {
    return checker.error('no-matching-overload', `'${name.text}' takes one 'vk::BufferPointer'`, span)
  }
  const to = resolvePointerType(checker, name)
  if (to === undefined) return errorAt(span)
  const source = from.target.element
  const { element, count } = to.target
  // Only the first base starts where its struct does.
  const isBase = source.kind === 'struct' && pathToBase(source, element)?.every(({ slot }) => slot === 0)
  if (name.text.startsWith('static') && !isBase && !sameType(source, element)) {
    const message = `'${typeName(element)}' is not the first base of '${typeName(source)}'; use 'vk::reinterpret_pointer_cast'`
    return checker.error('type-mismatch', message, span)
  }
  if (from.target.count !== 0 && count > from.target.count) {
    return checker.error('type-mismatch', `a cast cannot raise the alignment of '${from.name}'`, span)
  }
  return converted(values[0], to, span)
}

/** Its result is a value, even where the type stays. */
function converted(operand: Expression, type: Type, { start, end }: Span): Expression {
  return { kind: 'convert', type, start, end, operand }
}
