/** Scalars, vectors and matrices. Each exists once, so equality is `===`. */

export type ScalarClass = 'bool' | 'int' | 'uint' | 'float'
export type Shape = 'scalar' | 'vector' | 'matrix'

interface ScalarTraits {
  readonly name: string
  readonly class: ScalarClass
  /** As stored and computed: `half` and the `min16` types have 32, and so does `bool`. */
  readonly bits: 16 | 32 | 64
  /** In `a + b`, the operand of the lower rank converts to the type of the other. No two scalars share one. */
  readonly rank: number
  /** A number with no suffix, which takes its type from its context. */
  readonly isLiteral: boolean
}

const SHAPES_A_SCALAR = 21
const RANK_COUNT = 18
export const NUMERIC_TYPE_BOUND = RANK_COUNT * SHAPES_A_SCALAR

export class NumericType {
  readonly kind = 'numeric'
  /** Below `NUMERIC_TYPE_BOUND`, to index arrays by. */
  readonly id: number
  readonly shape: Shape
  /** 1 for a scalar or a vector. */
  readonly rows: number
  readonly columns: number
  /** The number of components. */
  readonly size: number
  readonly scalar: NumericType
  readonly class: ScalarClass
  readonly bits: 16 | 32 | 64
  readonly rank: number
  readonly isLiteral: boolean
  readonly isInteger: boolean
  readonly name: string
  private readonly shapes: (NumericType | undefined)[]

  constructor(traits: ScalarTraits | NumericType, shape: Shape = 'scalar', rows = 1, columns = 1) {
    this.id =
      traits.rank * SHAPES_A_SCALAR + (shape === 'scalar' ? 0 : shape === 'vector' ? columns : rows * 4 + columns)
    this.shape = shape
    this.rows = rows
    this.columns = columns
    this.size = rows * columns
    this.scalar = traits instanceof NumericType ? traits : this
    this.class = traits.class
    this.bits = traits.bits
    this.rank = traits.rank
    this.isLiteral = traits.isLiteral
    this.isInteger = traits.class === 'int' || traits.class === 'uint'
    this.name = traits.name + (shape === 'matrix' ? `${rows}x${columns}` : shape === 'vector' ? columns : '')
    this.shapes = traits instanceof NumericType ? traits.shapes : []
  }

  /** A vector of this type's scalar. */
  vector(length: number): NumericType {
    return (this.shapes[length] ??= new NumericType(this.scalar, 'vector', 1, length))
  }

  matrix(rows: number, columns: number): NumericType {
    return (this.shapes[rows * 4 + columns] ??= new NumericType(this.scalar, 'matrix', rows, columns))
  }

  /** A length of 1 gives the scalar, as a swizzle does. */
  vectorOrScalar(length: number): NumericType {
    return length === 1 ? this.scalar : this.vector(length)
  }

  /** This shape, made of the scalar of `other`. */
  withScalar(other: NumericType): NumericType {
    if (this.scalar === other.scalar) return this
    if (this.shape === 'scalar') return other.scalar
    return this.shape === 'vector' ? other.vector(this.columns) : other.matrix(this.rows, this.columns)
  }
}

function scalar(name: string, scalarClass: ScalarClass, bits: 16 | 32 | 64, rank: number): NumericType {
  return new NumericType({ name, class: scalarClass, bits, rank, isLiteral: false })
}

export const BOOL = scalar('bool', 'bool', 32, 0)
export const LITERAL_INT = new NumericType({ name: 'int', class: 'int', bits: 32, rank: 1, isLiteral: true })
export const MIN12INT = scalar('min12int', 'int', 32, 2)
export const MIN16INT = scalar('min16int', 'int', 32, 3)
export const INT16 = scalar('int16_t', 'int', 16, 4)
export const MIN16UINT = scalar('min16uint', 'uint', 32, 5)
export const UINT16 = scalar('uint16_t', 'uint', 16, 6)
export const INT = scalar('int', 'int', 32, 7)
export const UINT = scalar('uint', 'uint', 32, 8)
export const INT64 = scalar('int64_t', 'int', 64, 9)
export const UINT64 = scalar('uint64_t', 'uint', 64, 10)
export const LITERAL_FLOAT = new NumericType({ name: 'float', class: 'float', bits: 32, rank: 11, isLiteral: true })
export const MIN10FLOAT = scalar('min10float', 'float', 32, 12)
export const MIN16FLOAT = scalar('min16float', 'float', 32, 13)
export const FLOAT16 = scalar('float16_t', 'float', 16, 14)
/** What `half` means without 16-bit types. */
export const HALF = scalar('half', 'float', 32, 15)
export const FLOAT = scalar('float', 'float', 32, 16)
export const DOUBLE = scalar('double', 'float', 64, 17)

/** The type that a literal has where nothing else decides. */
export function concrete(type: NumericType): NumericType {
  return type.isLiteral ? type.withScalar(type.class === 'float' ? FLOAT : INT) : type
}

/** The scalar in which an operation on the two is done. */
export function commonScalar(a: NumericType, b: NumericType): NumericType {
  return (a.rank >= b.rank ? a : b).scalar
}

/** A type of the shape in which an operation on the two is done: single components spread, and the longer is cut. */
export function commonShape(a: NumericType, b: NumericType): NumericType | undefined {
  if (b.size === 1) return a.shape === 'scalar' ? b : a
  if (a.size === 1) return b
  if (a.shape === b.shape) {
    if (a.rows <= b.rows && a.columns <= b.columns) return a
    return b.rows <= a.rows && b.columns <= a.columns ? b : undefined
  }
  const matrix = a.shape === 'matrix' ? a : b
  if (a.size === b.size) return a
  if (matrix.rows !== 1 && matrix.columns !== 1) return undefined
  return a.size < b.size ? a : b
}
