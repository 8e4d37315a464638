/** The lines of a printed tree, and the kinds of node that every part of the printer makes. */
import type { Locator } from '../../diagnostics/source-range.ts'
import type { Span } from '../../diagnostics/span.ts'
import { INT, type NumericType } from '../../hlsl/types/numeric.ts'
import type { Field, Type } from '../../hlsl/types/types.ts'
import type { Scalar } from '../../ir/payloads.ts'
import { scalarText, typeText } from './types.ts'

export interface TreeNode {
  readonly label: string
  /** Absent for what the source does not spell. */
  readonly span: Span | undefined
  readonly children: readonly TreeNode[]
  /** A heading of its parent, such as `true case`: its children stand level with it. */
  readonly isHeading?: boolean
}

export interface TypedScalar {
  readonly type: NumericType
  readonly value: Scalar
}

export function node(label: string, span: Span | undefined, children: readonly TreeNode[] = []): TreeNode {
  return { label, span, children }
}

export function heading(label: string, span: Span, child: TreeNode): TreeNode {
  return { label, span, children: [child], isHeading: true }
}

export function operation(name: string, type: Type, span: Span | undefined, operands: readonly TreeNode[]): TreeNode {
  return node(`${name} ( temp ${typeText(type)})`, span, operands)
}

export function symbol(name: string, storage: string, type: Type, span?: Span): TreeNode {
  return node(`'${name}' ( ${storage} ${typeText(type)})`, span)
}

export function move(type: Type, span: Span, target: TreeNode, value: TreeNode): TreeNode {
  return operation('move second child to first child', type, span, [target, value])
}

export function constant(scalars: readonly TypedScalar[], span: Span): TreeNode {
  const lines = scalars.map((scalar) => node(constantText(scalar), span))
  return node('Constant:', span, lines)
}

export function indexConstant(value: number, span: Span, type = INT): TreeNode {
  return constant([{ type, value }], span)
}

export function elementOf(object: TreeNode, index: number, type: Type, span: Span): TreeNode {
  return operation('direct index', type, span, [object, indexConstant(index, span)])
}

export function memberOf(object: TreeNode, field: Field, span: Span): TreeNode {
  return operation(`${field.name}: direct index for structure`, field.type, span, [
    object,
    indexConstant(field.slot, span),
  ])
}

function constantText({ type, value }: TypedScalar): string {
  if (type.class === 'bool') return `${value ? 'true' : 'false'} (const bool)`
  return type.class === 'float' ? floatText(Number(value)) : `${value} (const ${scalarText(type)})`
}

function floatText(value: number): string {
  if (Number.isNaN(value)) return '1.#IND'
  if (!Number.isFinite(value)) return value > 0 ? '+1.#INF' : '-1.#INF'
  const size = Math.abs(value)
  if (size === 0 || (size >= 1e-5 && size <= 1e12)) return value.toFixed(6)
  return value.toExponential(13).replace(/(?<=e[+-])\d$/, '0$&')
}

export function renderTree(root: TreeNode, locator: Locator | undefined): string[] {
  const lines: string[] = []
  function render({ label, span, children, isHeading }: TreeNode, depth: number): void {
    const place = span === undefined || span.start < 0 ? undefined : locator?.place(span.start, span.start)
    lines.push(`0:${place === undefined ? '? ' : place.line + place.lineShift}${'  '.repeat(depth)}${label}`)
    for (const child of children) render(child, isHeading ? depth : depth + 1)
  }
  render(root, 0)
  return lines
}
