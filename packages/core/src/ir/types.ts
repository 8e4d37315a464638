/**
 * The types of the IR. They are interned, so equality is `===`, and each has an `id` to index arrays by.
 * Scalars, vectors and matrices are shared by all modules; the rest belong to one module's `TypeTable`.
 * There are no pointer types: see `Instruction.space`.
 */
import type { InlineDecoration } from './inline-spirv.ts'

export type ScalarClass = 'bool' | 'int' | 'uint' | 'float'

export interface VoidType {
  readonly kind: 'void'
  readonly id: number
}

export interface ScalarType {
  readonly kind: 'scalar'
  readonly id: number
  readonly class: ScalarClass
  /** 1 for `bool`. */
  readonly bits: 1 | 16 | 32 | 64
}

export interface VectorType {
  readonly kind: 'vector'
  readonly id: number
  readonly element: ScalarType
  /** 2 to 4. */
  readonly length: number
}

/** 2 to 4 columns of floats, as in SPIR-V and WGSL. Each column holds what HLSL calls a row. */
export interface MatrixType {
  readonly kind: 'matrix'
  readonly id: number
  readonly element: VectorType
  readonly length: number
}

export interface ArrayType {
  readonly kind: 'array'
  readonly id: number
  readonly element: Type
  /** 0 where it is known only at run time: the end of a storage buffer, or an unbounded array of resources. */
  readonly length: number
  /** In bytes, within a buffer; else 0. */
  readonly stride: number
}

export interface StructMember {
  readonly name: string
  readonly type: Type
  /** In bytes, within a buffer; else 0. Members need not be in order of offset. */
  readonly offset: number
  /** For a matrix, or arrays of them, within a buffer; else 0. */
  readonly matrixStride: number
  /** In SPIR-V's sense: the components of one column are `matrixStride` apart. HLSL calls this `column_major`. */
  readonly rowMajor: boolean
  readonly decorations?: readonly InlineDecoration[]
}

/** Nominal. A type within a buffer (`hasLayout`) holds no bool, and is never loaded or stored whole. */
export interface StructType {
  readonly kind: 'struct'
  readonly id: number
  readonly name: string
  readonly members: readonly StructMember[]
  readonly hasLayout: boolean
  readonly holdsHandles: boolean
}

const DIMENSIONS = ['1d', '2d', '3d', 'cube', 'buffer', 'subpass'] as const
export type ImageDimension = (typeof DIMENSIONS)[number]

export interface ImageShape {
  readonly dimension: ImageDimension
  readonly isArrayed: boolean
  readonly isMultisampled: boolean
  readonly isStorage: boolean
  /** Reads give four of these: a 32-bit scalar, or a 64-bit integer. */
  readonly texel: ScalarType
}

export interface ImageType extends ImageShape {
  readonly kind: 'image'
  readonly id: number
  /** It carries its own sampler, as Direct3D 9's `sampler2D` does. */
  readonly isCombined: boolean
}

/** A uniform or storage buffer, push constants or a shader record. `Op.Contents` points to its `block`. */
export interface BufferType {
  readonly kind: 'buffer'
  readonly id: number
  readonly block: StructType
}

export interface OpaqueType {
  readonly kind: 'sampler' | 'accelerationStructure' | 'rayQuery'
  readonly id: number
}

/** A type of inline SPIR-V. Its values have no parts and no constants, so they are only carried about. */
export interface InlineType {
  readonly kind: 'inline'
  readonly id: number
  readonly opcode: number
  readonly operands: readonly (Type | InlineTypeConstant)[]
  /** In bytes, within a buffer. */
  readonly size: number
}

export interface InlineTypeConstant {
  /** A `constant` is written as the id of one. */
  readonly kind: 'literal' | 'constant'
  readonly type: ScalarType
  readonly value: number | bigint
}

/** The value of a resource. */
export type HandleType = ImageType | BufferType | OpaqueType
export type Type = VoidType | ScalarType | VectorType | MatrixType | ArrayType | StructType | HandleType | InlineType

export const VOID: VoidType = { kind: 'void', id: 0 }
export const BOOL: ScalarType = { kind: 'scalar', id: 1, class: 'bool', bits: 1 }
export const I16: ScalarType = { kind: 'scalar', id: 2, class: 'int', bits: 16 }
export const I32: ScalarType = { kind: 'scalar', id: 3, class: 'int', bits: 32 }
export const I64: ScalarType = { kind: 'scalar', id: 4, class: 'int', bits: 64 }
export const U16: ScalarType = { kind: 'scalar', id: 5, class: 'uint', bits: 16 }
export const U32: ScalarType = { kind: 'scalar', id: 6, class: 'uint', bits: 32 }
export const U64: ScalarType = { kind: 'scalar', id: 7, class: 'uint', bits: 64 }
export const F16: ScalarType = { kind: 'scalar', id: 8, class: 'float', bits: 16 }
export const F32: ScalarType = { kind: 'scalar', id: 9, class: 'float', bits: 32 }
export const F64: ScalarType = { kind: 'scalar', id: 10, class: 'float', bits: 64 }
export const SAMPLER: OpaqueType = { kind: 'sampler', id: 11 }
export const ACCELERATION_STRUCTURE: OpaqueType = { kind: 'accelerationStructure', id: 12 }
export const RAY_QUERY: OpaqueType = { kind: 'rayQuery', id: 13 }

const FIRST_VECTOR_ID = 14
const FIRST_MATRIX_ID = FIRST_VECTOR_ID + 10 * 3
const FIRST_MODULE_ID = FIRST_MATRIX_ID + 3 * 9
const vectors: (VectorType | undefined)[] = []
const matrices: (MatrixType | undefined)[] = []

/** A length of 1 gives the scalar itself. */
export function vectorOf(element: ScalarType, length: number): ScalarType | VectorType {
  if (length === 1) return element
  const index = (element.id - BOOL.id) * 3 + length - 2
  return (vectors[index] ??= { kind: 'vector', id: FIRST_VECTOR_ID + index, element, length })
}

export function matrixOf(column: VectorType, length: number): MatrixType {
  const index = (column.element.id - F16.id) * 9 + (column.length - 2) * 3 + length - 2
  return (matrices[index] ??= { kind: 'matrix', id: FIRST_MATRIX_ID + index, element: column, length })
}

/** The scalar of a scalar, vector or matrix, or of arrays of those. */
export function scalarOf(type: Type): ScalarType {
  return type.kind === 'scalar' ? type : scalarOf((type as VectorType | MatrixType | ArrayType).element)
}

/** The components of a scalar or vector. */
export function widthOf(type: Type): number {
  return type.kind === 'vector' ? type.length : 1
}

/** A scalar or vector as wide as `shape`. */
export function withScalar(shape: Type, scalar: ScalarType): ScalarType | VectorType {
  return vectorOf(scalar, widthOf(shape))
}

/** The number of components, columns, elements or members. */
export function partCount(type: Type): number {
  return type.kind === 'struct' ? type.members.length : (type as VectorType | MatrixType | ArrayType).length
}

export function partType(type: Type, index: number): Type {
  return type.kind === 'struct' ? type.members[index].type : (type as VectorType | MatrixType | ArrayType).element
}

export function holdsHandles(type: Type): boolean {
  switch (type.kind) {
    case 'void':
    case 'scalar':
    case 'vector':
    case 'matrix':
    case 'inline':
      return false
    case 'array':
      return holdsHandles(type.element)
    case 'struct':
      return type.holdsHandles
    default:
      return true
  }
}

export class TypeTable {
  /** One more than the highest id. */
  bound = FIRST_MODULE_ID
  private readonly interned = new Map<string | number, Type>()

  array(element: Type, length: number, stride = 0): ArrayType {
    return this.intern(`${element.id}[${length}]${stride}`, (id) => ({ kind: 'array', id, element, length, stride }))
  }

  struct(name: string, members: readonly StructMember[], hasLayout = false): StructType {
    const anyHandles = members.some((member) => holdsHandles(member.type))
    return { kind: 'struct', id: this.bound++, name, members, hasLayout, holdsHandles: anyHandles }
  }

  /** The result of an operation that gives two values. */
  pair(first: Type, second: Type): StructType {
    const members = [plainMember('first', first), plainMember('second', second)]
    return this.intern(`${first.id},${second.id}`, () => this.struct('Pair', members))
  }

  image(shape: ImageShape, isCombined = false): ImageType {
    const { dimension, isArrayed, isMultisampled, isStorage, texel } = shape
    const flags = Number(isArrayed) + Number(isMultisampled) * 2 + Number(isStorage) * 4 + Number(isCombined) * 8
    const key = (DIMENSIONS.indexOf(dimension) * FIRST_VECTOR_ID + texel.id) * 16 + flags
    return this.intern(key, (id) => ({
      kind: 'image',
      id,
      dimension,
      isArrayed,
      isMultisampled,
      isStorage,
      texel,
      isCombined,
    }))
  }

  buffer(block: StructType): BufferType {
    return this.intern(`buffer ${block.id}`, (id) => ({ kind: 'buffer', id, block }))
  }

  inline(opcode: number, operands: InlineType['operands'], size: number): InlineType {
    const keys = operands.map((each) => ('id' in each ? each.id : `${each.kind} ${each.type.id} ${each.value}`))
    return this.intern(`inline ${opcode} ${keys.join()}`, (id) => ({ kind: 'inline', id, opcode, operands, size }))
  }

  private intern<T extends Type>(key: string | number, create: (id: number) => T): T {
    let type = this.interned.get(key) as T | undefined
    if (type === undefined) {
      type = create(this.bound++)
      this.interned.set(key, type)
    }
    return type
  }
}

/** A member of a struct that is not within a buffer. */
export function plainMember(name: string, type: Type): StructMember {
  return { name, type, offset: 0, matrixStride: 0, rowMajor: false }
}
