/** How a text target declares a value whose bytes lie at the offsets that the IR gives. */
import {
  matrixOf,
  type MatrixType,
  scalarOf,
  type StructMember,
  type Type,
  vectorOf,
  type VectorType,
} from '../../../ir/types.ts'

export interface Stored {
  /** What is declared. */
  readonly type: Type
  readonly size: number
  readonly align: number
}

export interface Field {
  readonly index: number
  readonly shape: Shape
}

/** How a value is kept in memory. */
export type Shape = Stored &
  (
    | { readonly kind: 'direct' | 'atomic' }
    /** An unaligned vector in a uniform buffer, where no array can be: one member of the struct for each component. */
    | { readonly kind: 'scattered' }
    /** An array, or a vector or matrix kept as one. A padded element is the one member of a struct. */
    | { readonly kind: 'array'; readonly element: Shape; readonly isPadded: boolean }
    | { readonly kind: 'transposed'; readonly rows: Shape }
    /** A member of a type that the target lacks has no field. */
    | { readonly kind: 'struct'; readonly fields: readonly (Field | undefined)[] }
  )

export function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit
}

export function alignAt(align: number, offset: number): number {
  return offset === 0 ? align : Math.min(align, offset & -offset)
}

/** Just past the last byte of a value, with one element in a run-time array. */
export function extentOf(type: Type, member?: StructMember): number {
  switch (type.kind) {
    case 'struct':
      return type.members.reduce((end, each) => Math.max(end, each.offset + extentOf(each.type, each)), 0)
    case 'array':
      return Math.max(type.length - 1, 0) * type.stride + extentOf(type.element, member)
    case 'matrix': {
      const { length, element } = member!.rowMajor ? transposeOf(type) : type
      return (length - 1) * member!.matrixStride + extentOf(element)
    }
    default:
      return ((type.kind === 'vector' ? type.length : 1) * scalarOf(type).bits) / 8
  }
}

export function transposeOf({ element, length }: MatrixType): MatrixType {
  return matrixOf(vectorOf(element.element, length) as VectorType, element.length)
}
