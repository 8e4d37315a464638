/** Initialiser lists and constructors, which both match scalars in order whatever the braces say. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Span } from '../../../diagnostics/span.ts'
import { isHeapEntry } from '../../../hlsl/types/heaps.ts'
import { concrete } from '../../../hlsl/types/numeric.ts'
import { isBlockObject } from '../../../hlsl/types/objects.ts'
import {
  arrayOf,
  holdsObjects,
  holdsOpaque,
  innermost,
  leafCount,
  sameType,
  type Type,
  typeName,
} from '../../../hlsl/types/types.ts'
import type { Expression as ExpressionSyntax, ListSyntax } from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import type { Expression } from '../tree.ts'
import { cast, coerce, contentsOf, convert, reportTooLargeToBuild } from './coerce.ts'
import { checkExpression } from './expressions.ts'

/** An array with no size takes one from its initializer, so the result's type may differ from `type`. */
export function checkInitializer(checker: Checker, syntax: ExpressionSyntax, type: Type): Expression {
  if (syntax.kind === 'list') return checkList(checker, syntax, type)
  const value = checkExpression(checker, syntax)
  const takesSize = type.kind === 'array' && type.length === 0 && value.type.kind === 'array'
  return coerce(checker, value, takesSize ? arrayOf(type.element, (value.type as typeof type).length) : type)
}

/** A list's checked elements, with its braces. */
type Nested = Expression | Nested[]

function checkElements(checker: Checker, list: ListSyntax, flat: Expression[]): Nested[] {
  return list.elements.map((element) => {
    if (element.kind === 'list') return checkElements(checker, element, flat)
    const value = checkExpression(checker, element)
    flat.push(value)
    return value
  })
}

function checkList(checker: Checker, list: ListSyntax, declared: Type): Expression {
  const written: Expression[] = []
  const nested = checkElements(checker, list, written)
  // A constant buffer stands for its contents, unless the list is to hold it as it is.
  const values = holdsBlockObject(declared) ? written : written.map(contentsOf)
  const given = countLeaves(checker, values)
  if (given === undefined || declared.kind === 'error') return errorAt(list)
  let type = declared
  if (type.kind === 'array' && type.length === 0) {
    type = arrayOf(type.element, Math.max(1, Math.ceil(given / Math.max(1, leafCount(type.element)))))
  }
  if (leafCount(type) > LIMITS.flattenedSize) return reportTooLargeToBuild(checker, type, list)
  if (given < leafCount(type) && checker.dialect.padsShortLists && !holdsOpaque(type)) {
    return padded(checker, nested, type, list)
  }
  return construct(checker, values, given, type, list)
}

function holdsBlockObject(type: Type): boolean {
  if (!holdsObjects(type)) return false
  const inner = innermost(type)
  if (inner.kind === 'struct') return inner.fields.some((field) => holdsBlockObject(field.type))
  return inner.kind === 'object' && isBlockObject(inner.traits)
}

/** glslang accepts a short list, matches its elements to parts as C does, and makes the rest zero. */
function padded(checker: Checker, given: Nested | undefined, type: Type, span: Span): Expression {
  if (given !== undefined && !Array.isArray(given)) return coerce(checker, given, type)
  const elements = given ?? []
  let parts: Type[]
  if (type.kind === 'struct') parts = type.fields.map((field) => field.type)
  else if (type.kind === 'array') parts = Array.from({ length: type.length }, () => type.element)
  else if (type.kind === 'numeric' && type.shape === 'matrix' && elements.some((element) => Array.isArray(element))) {
    parts = Array.from({ length: type.rows }, () => type.vector(type.columns))
  } else return constructAt(span, type, ((elements as unknown[]).flat(Infinity) as Expression[]).map(contentsOf))
  if (elements.length > parts.length) {
    return checker.error('bad-initializer', `too few values for '${typeName(type)}', and their braces do not fit`, span)
  }
  const values = elements.map((element, i) => padded(checker, element, parts[i], span))
  return constructAt(span, type, values)
}

/** `float4(a, b)` and the like. */
export function checkConstructor(checker: Checker, type: Type, values: Expression[], span: Span): Expression {
  const given = countLeaves(checker, values)
  if (given === undefined || type.kind === 'error') return errorAt(span)
  if (values.length === 0 && type.kind === 'object' && type.traits.family === 'rayQuery') {
    return constructAt(span, type, values)
  }
  if (type.kind !== 'numeric' && type.kind !== 'enum') {
    if (values.length === 1 && sameType(values[0].type, type)) return values[0]
    // As in C++, `Box(v)` is `(Box)v`.
    const isListOfOne = type.kind === 'array' && checker.dialect.constructsAggregates
    if (values.length === 1 && !isListOfOne) return cast(checker, values[0], type, span)
    if (!checker.dialect.constructsAggregates || (type.kind !== 'struct' && type.kind !== 'array')) {
      const name = typeName(type)
      return checker.error('bad-initializer', `'${name}' has no constructor; write '${name} value = { … }'`, span)
    }
  }
  const actsAsCast = checker.dialect.constructsByCasting || leafCount(type) === 1 || given === leafCount(type)
  const isReshaping = given === leafCount(type) && given > 1
  if (values.length === 1 && actsAsCast && !isReshaping) return cast(checker, values[0], type, span)
  // As in GLSL, glslang drops what is left over of the last argument.
  const wanted = leafCount(type)
  const endsWithinLast = given > wanted && given - leafCount(values[values.length - 1].type) < wanted
  const dropsRest = checker.dialect.dropsSpareComponents && type.kind === 'numeric' && endsWithinLast
  return construct(checker, values, dropsRest ? wanted : given, type, span)
}

function construct(checker: Checker, values: Expression[], given: number, type: Type, span: Span): Expression {
  const wanted = leafCount(type)
  if (given !== wanted) {
    const message = `'${typeName(type)}' takes ${wanted} ${wanted === 1 ? 'value' : 'values'}, but is given ${given}`
    return checker.error('bad-initializer', message, span)
  }
  if (holdsOpaque(type) || values.some((value) => holdsOpaque(value.type))) {
    takeHeapEntries(checker, values, type)
    const types = values.map((value) => value.type)
    if (!leavesMatch(types, type)) {
      return checker.error('bad-initializer', `these values do not line up with the parts of '${typeName(type)}'`, span)
    }
  }
  const leaf = innermost(type)
  if (leaf.kind === 'numeric') {
    for (let i = 0; i < values.length; i++) {
      const from = values[i].type
      if (from.kind === 'numeric' && from.isLiteral) {
        values[i] = convert(values[i], concrete(from.withScalar(leaf)), values[i])
      }
    }
  }
  return constructAt(span, type, values)
}

/** An entry of a descriptor heap becomes the resource that it lines up with. */
function takeHeapEntries(checker: Checker, values: Expression[], type: Type): void {
  if (!values.some((value) => isHeapEntry(value.type))) return
  const wanted = leafObjects(type)
  let position = 0
  values.forEach((value, i) => {
    const leaf = wanted[position]
    if (isHeapEntry(value.type) && leaf !== undefined) values[i] = coerce(checker, value, leaf)
    position += leafCount(value.type)
  })
}

function constructAt({ start, end }: Span, type: Type, values: Expression[]): Expression {
  return { kind: 'construct', type, start, end, arguments: values }
}

/** Undefined where one of them is no value. */
function countLeaves(checker: Checker, values: Expression[]): number | undefined {
  let count = 0
  for (let i = 0; i < values.length; i++) {
    const value = values[i]
    const { type } = value
    if (type.kind === 'error') return undefined
    if (type.kind === 'void' || type.kind === 'string' || (type.kind === 'array' && type.length === 0)) {
      checker.error('bad-initializer', `'${typeName(type)}' cannot be part of a value`, value)
      return undefined
    }
    count += leafCount(type)
  }
  return count
}

/** Whether each object in `to` would be given an object of its type, and each scalar a scalar. */
export function leavesMatch(from: Type[], to: Type): boolean {
  if (leafCount(to) > LIMITS.flattenedSize || from.some((type) => leafCount(type) > LIMITS.flattenedSize)) return false
  const given = from.flatMap(leafObjects)
  return leafObjects(to).every((wanted, i) => {
    const leaf = given[i]
    return wanted === undefined || leaf === undefined ? wanted === leaf : sameType(leaf, wanted)
  })
}

/** For each leaf, its type if it is an object. */
function leafObjects(type: Type): (Type | undefined)[] {
  if (!holdsOpaque(type)) return Array.from({ length: leafCount(type) })
  if (type.kind === 'struct') return type.fields.flatMap((field) => leafObjects(field.type))
  if (type.kind !== 'array') return [type]
  const element = leafObjects(type.element)
  return Array.from({ length: type.length }, () => element).flat()
}
