/** Reaching into a value: fields, swizzles and indices. */
import type { Span } from '../../../diagnostics/span.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import { INT, type NumericType, UINT } from '../../../hlsl/types/numeric.ts'
import { coordinateLength } from '../../../hlsl/types/objects.ts'
import { pathToBase } from '../../../hlsl/types/structs.ts'
import { numericOf, type ObjectType, type StructType, type Type, typeName } from '../../../hlsl/types/types.ts'
import type * as syntax from '../../2-parse/syntax.ts'
import { type Checker, errorAt } from '../checker.ts'
import { lookUpValue, memberScope } from '../names.ts'
import type { FieldSymbol, ValueSymbol } from '../scope.ts'
import type { Expression } from '../tree.ts'
import { rootVariable } from './assignable.ts'
import { callOperator } from './calls.ts'
import { coerce, contentsOf, convert } from './coerce.ts'
import { constantAt, knownValue } from './constants.ts'
import { checkExpression, useSymbol } from './expressions.ts'
import { checkHeapIndex } from './heaps.ts'
import { parseSwizzle } from './swizzles.ts'

export function checkMember(checker: Checker, owner: Expression, node: syntax.MemberSyntax): Expression {
  const object = contentsOf(owner)
  const { type } = object
  const { name, start, end } = node
  if (type.kind === 'numeric') {
    const components = parseSwizzle(name.text, type)
    if (typeof components === 'string') return checker.error('bad-swizzle', components, name)
    return { kind: 'swizzle', type: type.vectorOrScalar(components.length), start, end, object, components }
  }
  if (type.kind === 'error') return errorAt(node)
  if (type.kind === 'array' && name.text === 'Length') return constantAt(node, UINT, type.length)
  if (type.kind !== 'struct') {
    return checker.error('unknown-member', `'${typeName(type)}' has no member '${name.text}'`, name)
  }
  const symbol = findMember(checker, type, name)
  if (symbol === undefined) return errorAt(node)
  return symbol.kind === 'field' ? selectField(checker, object, symbol, node) : useSymbol(checker, symbol, name, node)
}

/** Reports a member that does not exist. */
export function findMember(checker: Checker, type: StructType, name: syntax.Name): ValueSymbol | undefined {
  const scope = memberScope(checker, type)
  const symbol = name.qualifier === undefined ? scope.memberValue(name.text) : lookUpValue(checker, name)
  if (symbol === undefined) {
    const names = scope.memberNames('values')
    const message = `'${typeName(type)}' has no member '${name.text}'${didYouMean(name.text, names)}`
    checker.error('unknown-member', message, name)
  }
  return symbol
}

export function selectField(checker: Checker, object: Expression, symbol: FieldSymbol, span: Span): Expression {
  const base = asOwner(checker, object, symbol.owner)
  if (base.type.kind === 'error') return base
  const { field } = symbol
  return { kind: 'field', type: field.type, start: span.start, end: span.end, object: base, field }
}

/** An object as the struct that declares a member: itself, or one of its bases. */
export function asOwner(checker: Checker, object: Expression, owner: StructType): Expression {
  const { type } = object
  if (type === owner || type.kind === 'error') return object
  if (type.kind === 'struct' && pathToBase(type, owner) !== undefined) return convert(object, owner, object)
  return checker.error('unknown-member', `this member needs a '${typeName(owner)}', not a '${typeName(type)}'`, object)
}

export function checkIndex(checker: Checker, node: syntax.IndexSyntax): Expression {
  const inner = node.object
  if (inner.kind !== 'index' || inner.object.kind !== 'member') {
    return checkHeapIndex(checker, node) ?? indexInto(checker, checkExpression(checker, inner), node)
  }
  const member = inner.object
  const owner = checkExpression(checker, member.object)
  if (owner.type.kind === 'object' && member.name.text === levelMemberOf(owner.type)) {
    const level = coerce(checker, checkExpression(checker, inner.index), UINT)
    return subscript(checker, owner, owner.type, node, level)
  }
  return indexInto(checker, indexInto(checker, checkMember(checker, owner, member), inner), node)
}

/** The name in `texture.mips[level][position]` or `texture.sample[index][position]`. */
function levelMemberOf({ traits }: ObjectType): string | undefined {
  if (traits.family !== 'texture') return undefined
  if (traits.isMultisampled) return 'sample'
  return traits.isWritable || traits.dimension === 'buffer' ? undefined : 'mips'
}

function indexInto(checker: Checker, object: Expression, node: syntax.IndexSyntax): Expression {
  const { type } = object
  if (type.kind === 'object') return subscript(checker, object, type, node, undefined)
  const given = checkExpression(checker, node.index)
  if (type.kind === 'error' || given.type.kind === 'error') return errorAt(node)
  if (type.kind === 'struct') {
    return callOperator(checker, '[]', [object, given], node) ?? refuseIndex(checker, type, node)
  }
  let element: Type
  let length: number
  if (type.kind === 'array') {
    element = type.element
    length = type.length
  } else if (type.kind === 'numeric' && (type.shape !== 'scalar' || checker.dialect.indexesScalars)) {
    element = type.shape === 'matrix' ? type.vector(type.columns) : type.scalar
    length = type.shape === 'matrix' ? type.rows : type.columns
  } else {
    return refuseIndex(checker, type, node)
  }
  const known = knownValue(given)
  if (known === undefined) {
    const root = rootVariable(object)
    if (root !== undefined) root.isIndexed = true
  } else if (known <= -1 || (known >= length && length > 0 && !isOpenEnded(object))) {
    return checker.error('out-of-range', `the index ${known} is out of range for '${typeName(type)}'`, given)
  }
  const index = coerce(checker, given, indexTypeFor(given))
  return { kind: 'index', type: element, start: node.start, end: node.end, object, index }
}

/** C's idiom of a field `T items[1]` that stands for more, which DXC lets any index into. */
function isOpenEnded(array: Expression): boolean {
  return array.kind === 'field' && array.type.kind === 'array' && array.type.length === 1
}

function indexTypeFor(index: Expression): NumericType {
  return numericOf(index.type)?.class === 'uint' ? UINT : INT
}

function subscript(
  checker: Checker,
  object: Expression,
  type: ObjectType,
  node: syntax.IndexSyntax,
  level: Expression | undefined,
): Expression {
  const { traits } = type
  const given = checkExpression(checker, node.index)
  let indexType: NumericType
  if (traits.family === 'structuredBuffer' && traits.queue === undefined) {
    indexType = indexTypeFor(given)
  } else if (traits.family === 'texture' && traits.dimension !== 'cube' && traits.dimension !== 'subpass') {
    indexType = UINT.vectorOrScalar(coordinateLength(traits))
  } else {
    return refuseIndex(checker, type, node)
  }
  const index = coerce(checker, given, indexType)
  return { kind: 'subscript', type: type.element, start: node.start, end: node.end, object, index, level }
}

function refuseIndex(checker: Checker, type: Type, node: syntax.IndexSyntax): Expression {
  return checker.error('bad-operand', `'${typeName(type)}' cannot be indexed`, node.object)
}
