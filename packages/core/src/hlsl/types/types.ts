/** The types of HLSL. */
import type { Span } from '../../diagnostics/span.ts'
import type { PackOffset, Register, Semantic } from './annotations.ts'
import { Modifier } from './modifiers.ts'
import type { NumericType } from './numeric.ts'
import { type ObjectTraits, objectTraitsByName } from './objects.ts'

export interface SimpleType {
  /** `error` is the type of what has already been reported, and fits everywhere so that nothing follows from it. */
  readonly kind: 'void' | 'string' | 'error'
}

export interface ArrayType {
  readonly kind: 'array'
  readonly element: Type
  /** 0 for `[]`. */
  readonly length: number
  /** `InputPatch<T, N>` and `OutputPatch<T, N>` are arrays that remember their spelling. */
  readonly patch: 'InputPatch' | 'OutputPatch' | undefined
}

/** With its arguments evaluated. A name that is no constant, such as glslang's `[domain(tri)]`, is a string. */
export interface Attribute extends Span {
  /** In lower case, with its namespace: `numthreads`, `vk::binding`. */
  readonly name: string
  readonly arguments: readonly (number | string)[]
  /** For `numthreads`: the arguments that are specialization constants. `arguments` has their defaults. */
  readonly specConstants?: readonly (Declared | undefined)[]
}

/** What variables, parameters and fields share. The span is the name. */
export interface Declared extends Span {
  readonly name: string
  readonly type: Type
  /** `RowMajor` is set wherever it applies, by keyword, typedef, pragma or option; else matrices are column-major. */
  readonly modifiers: Modifier
  readonly attributes: readonly Attribute[]
  readonly semantic: Semantic | undefined
  readonly registers: readonly Register[]
  readonly packOffset: PackOffset | undefined
  /** Only for a field of a struct: whether it has no keyword for that. glslang may then go by the enclosing buffer. */
  readonly hasDefaultMajorness?: boolean
}

export interface Field extends Declared {
  /** Its place among the struct's `slots`. */
  readonly slot: number
  readonly bits: { readonly offset: number; readonly width: number } | undefined
  /** A base struct is held as a field named after it, ahead of the others. */
  readonly isBase: boolean
}

export interface StructType extends Span {
  readonly kind: 'struct'
  /** Without its namespace; '' where it has none. */
  name: string
  readonly fields: Field[]
  /** The fields that take room: all of them, but only the first of the bit-fields that share a word. */
  readonly slots: Field[]
  isComplete: boolean
  /** After `uint : 0`, the next bit-field starts a word. */
  isLastWordClosed: boolean
  /** See `leafCount` and `holdsObjects`. */
  leafCount: number
  holdsObjects: boolean
  holdsSpirvTypes: boolean
  /** Its fields and theirs, with an array's element counted once. */
  fieldCount: number
  /** How many structs and arrays deep it is. */
  depth: number
}

export interface EnumType {
  readonly kind: 'enum'
  readonly name: string
  readonly underlying: NumericType
  readonly isScoped: boolean
}

/** A texture, buffer, sampler, stream or the like. */
export interface ObjectType {
  readonly kind: 'object'
  /** Such as `RWTexture2D`. */
  readonly name: string
  readonly traits: ObjectTraits
  /** Its `<T>`: `float4` for a texture that names none, and `void` for what takes none. */
  readonly element: Type
  /** Those of its `<T>`: `RowMajor` as for `Declared`, `Snorm` and `Unorm`. */
  readonly elementModifiers: Modifier
  /** The flags of a `RayQuery`, or the samples of a multisampled texture; else 0. */
  readonly count: number
  /** It is the block of a plain struct variable that has an attribute such as `vk::push_constant`. */
  readonly wrapsVariable?: boolean
}

/** `vk::BufferPointer<T, alignment>`, whose value is a device address. */
export interface PointerType {
  readonly kind: 'pointer'
  readonly name: string
  readonly underlying: NumericType
  /** What it points to is laid out as the first element of this buffer, whose `count` is the alignment, or 0. */
  readonly target: ObjectType
}

/** `vk::SpirvType`, or with no size `vk::SpirvOpaqueType`. */
export interface SpirvType {
  readonly kind: 'spirv'
  readonly name: string
  readonly opcode: number
  readonly size: number
  readonly alignment: number
  readonly operands: (Type | SpirvConstant)[]
  /** Those of its aliases, for the capabilities and extensions that they ask for. */
  readonly attributes: readonly Attribute[]
}

/** `vk::integral_constant` is written as the id of a `constant`, and `vk::Literal` as the number itself. */
export interface SpirvConstant {
  readonly kind: 'constant' | 'literal'
  readonly type: NumericType
  readonly value: number | bigint
}

export type Type = SimpleType | NumericType | ArrayType | StructType | EnumType | ObjectType | PointerType | SpirvType

export const VOID: SimpleType = { kind: 'void' }
export const STRING: SimpleType = { kind: 'string' }
export const ERROR: SimpleType = { kind: 'error' }

export function arrayOf(element: Type, length: number): ArrayType {
  return { kind: 'array', element, length, patch: undefined }
}

/** An object that takes no template argument, such as `SamplerState`. */
export function plainObject(name: string): ObjectType {
  const traits = objectTraitsByName().get(name)!
  return { kind: 'object', name, traits, element: VOID, elementModifiers: Modifier.None, count: 0 }
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true
  if (a.kind === 'array') return b.kind === 'array' && a.length === b.length && sameType(a.element, b.element)
  if (a.kind === 'pointer') return b.kind === 'pointer' && sameType(a.target, b.target)
  // Its aliases copy it, and share its operands.
  if (a.kind === 'spirv') return b.kind === 'spirv' && a.operands === b.operands
  if (a.kind !== 'object' || b.kind !== 'object') return false
  return a.traits === b.traits && sameType(a.element, b.element) && (a.count === b.count || a.traits.isMultisampled)
}

/** As HLSL spells it. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case 'numeric':
    case 'enum':
    case 'pointer':
    case 'spirv':
      return type.name
    case 'struct':
      return type.name === '' ? 'struct' : type.name
    case 'object':
      return type.element === VOID ? type.name : `${type.name}<${typeName(type.element)}>`
    case 'array':
      return arrayName(type)
    default:
      return type.kind
  }
}

function arrayName(type: ArrayType): string {
  if (type.patch !== undefined) return `${type.patch}<${typeName(type.element)}, ${type.length}>`
  let sizes = ''
  let inner: Type = type
  for (; inner.kind === 'array'; inner = inner.element) sizes += `[${inner.length === 0 ? '' : inner.length}]`
  return typeName(inner) + sizes
}

export function isStream(type: Type): boolean {
  return type.kind === 'object' && type.traits.family === 'stream'
}

/** What is left when all array dimensions are taken off. */
export function innermost(type: Type): Type {
  return type.kind === 'array' ? innermost(type.element) : type
}

/** The lengths of a type's array dimensions, outermost first. */
export function dimensionsOf(type: Type): number[] {
  const lengths: number[] = []
  for (let inner = type; inner.kind === 'array'; inner = inner.element) lengths.push(inner.length)
  return lengths
}

/** How many scalars and objects a value has, as an initialiser list counts them. */
export function leafCount(type: Type): number {
  switch (type.kind) {
    case 'numeric':
      return type.size
    case 'array':
      return type.length * leafCount(type.element)
    case 'struct':
      return type.leafCount
    case 'void':
      return 0
    default:
      return 1
  }
}

export function holdsObjects(type: Type): boolean {
  const inner = innermost(type)
  return inner.kind === 'object' || (inner.kind === 'struct' && inner.holdsObjects)
}

export function holdsSpirvTypes(type: Type): boolean {
  const inner = innermost(type)
  return inner.kind === 'spirv' || (inner.kind === 'struct' && inner.holdsSpirvTypes)
}

/** Whether any of its leaves is no number. */
export function holdsOpaque(type: Type): boolean {
  return holdsObjects(type) || holdsSpirvTypes(type)
}

/** The numeric type that a number, an enum or a pointer is computed in. */
export function numericOf(type: Type): NumericType | undefined {
  if (type.kind === 'numeric') return type
  return type.kind === 'enum' || type.kind === 'pointer' ? type.underlying : undefined
}

export function findAttribute(
  owner: { readonly attributes: readonly Attribute[] },
  name: string,
): Attribute | undefined {
  const { attributes } = owner
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i]
  return undefined
}
