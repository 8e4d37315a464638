/** Where the bytes of a value go in a buffer. Both back ends and the reflection take their offsets from here. */
import type { Note } from '../../diagnostics/span.ts'
import { Modifier } from './modifiers.ts'
import type { NumericType } from './numeric.ts'
import { NONE } from './structs.ts'
import {
  type ArrayType,
  type Field,
  findAttribute,
  innermost,
  numericOf,
  type SpirvType,
  type StructType,
  type Type,
} from './types.ts'

export interface MemoryLayout {
  readonly type: Type
  readonly size: number
  readonly alignment: number
  /** Between the elements of an array; or between the rows of a row-major matrix, else its columns. */
  readonly stride: number
  readonly rowMajor: boolean
  /** For an array. */
  readonly element: MemoryLayout | undefined
  /** For a struct, indexed by slot. */
  readonly members: readonly MemberLayout[]
  /** What is wrong with an explicit offset within it. */
  readonly fault: Note | undefined
}

export interface MemberLayout {
  readonly field: Field
  readonly offset: number
  readonly layout: MemoryLayout
  /** Where glslang puts it, if that is within the member before it, which Vulkan does not allow. */
  readonly glslangOffset: number | undefined
}

/** `packed` is Direct3D's layout of structured and byte-address buffers: everything is aligned to its scalars. */
type PlainPacking =
  'std140' | 'std430' | 'relaxed140' | 'relaxed430' | 'cbuffer' | 'packed' | 'packedRows' | 'packedColumns'
/** glslang has one for each kind of block, and two for the values in those. */
type GlslangPacking =
  'glslangUniforms' | 'glslangGlobals' | 'glslangTextures' | 'glslangPushed' | 'glslang140' | 'glslang430'
export type Packing = PlainPacking | GlslangPacking

interface PackingRules {
  /** A vector of two is aligned to its size, and a longer one as a vector of four. */
  readonly alignsVectors: boolean
  /** A member that is a vector of up to 32 bits each needs only the alignment of its scalar, if it then straddles no 16-byte boundary. */
  readonly relaxesMembers: boolean
  /** The least alignment of an array, a matrix or a struct. */
  readonly aggregateAlignment: number
  /** The next member cannot use the padding at the end of an array, a matrix or a struct. */
  readonly padsEnd: boolean
  /** A struct is as large as it would be if no member were relaxed. */
  readonly hasStrictSize?: boolean
  /** A member may stand in the last register of an array or a matrix, whose size has that register all the same. */
  readonly fillsLastRegister?: boolean
  /** How every matrix is stored, whatever its type says. */
  readonly rowMajor?: boolean
  /** The packing within its members, where that is another. */
  readonly inner?: Packing
}

const REGISTER = 16

const STD140 = { alignsVectors: true, relaxesMembers: false, aggregateAlignment: REGISTER, padsEnd: true }
const STD430 = { ...STD140, aggregateAlignment: 1 }
const PACKED = { ...STD430, alignsVectors: false }
const RELAXED140 = { ...STD140, relaxesMembers: true }
const RELAXED430 = { ...STD430, relaxesMembers: true }

const RULES: Record<Packing, PackingRules> = {
  std140: STD140,
  std430: STD430,
  relaxed140: RELAXED140,
  relaxed430: RELAXED430,
  glslangUniforms: { ...RELAXED140, fillsLastRegister: true, inner: 'glslang140' },
  glslangGlobals: { ...STD140, inner: 'glslang140' },
  glslangTextures: { ...RELAXED430, inner: 'glslang430' },
  glslangPushed: { ...STD430, inner: 'glslang430' },
  glslang140: { ...RELAXED140, fillsLastRegister: true, hasStrictSize: true },
  glslang430: { ...RELAXED430, hasStrictSize: true },
  cbuffer: { alignsVectors: false, relaxesMembers: true, aggregateAlignment: REGISTER, padsEnd: false },
  packed: PACKED,
  packedRows: { ...PACKED, rowMajor: true },
  packedColumns: { ...PACKED, rowMajor: false },
}

const structLayouts = new WeakMap<StructType, Record<string, MemoryLayout | undefined>>()

export function layoutOf(type: Type, packing: Packing, rowMajor: boolean): MemoryLayout {
  if (type.kind === 'array') return arrayLayout(type, packing, rowMajor)
  if (type.kind === 'spirv') return spirvLayout(type)
  if (type.kind !== 'struct')
    return numericLayout(type, numericOf(type), RULES[packing], RULES[packing].rowMajor ?? rowMajor)
  let known = structLayouts.get(type)
  if (known === undefined) structLayouts.set(type, (known = {}))
  const inherited = packing.startsWith('glslang') ? rowMajor : undefined
  return (known[inherited ? `${packing} by rows` : packing] ??= structLayout(type, packing, inherited))
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple
}

/** How many vectors a value is stored as, one `stride` apart: its rows if it is row-major, else its columns. */
export function vectorCount(type: NumericType, rowMajor: boolean): number {
  return type.shape !== 'matrix' ? 1 : rowMajor ? type.rows : type.columns
}

function numericLayout(
  type: Type,
  numeric: NumericType | undefined,
  rules: PackingRules,
  rowMajor: boolean,
): MemoryLayout {
  const scalarSize = (numeric?.bits ?? 32) / 8
  const components = numeric?.size ?? 1
  const count = numeric === undefined ? 1 : vectorCount(numeric, rowMajor)
  const length = components / count
  // Only Direct3D's constant buffers give a register to each component of a matrix with one row or one column.
  const isVector = count === 1 || (length === 1 && rules.padsEnd)
  const aligned = isVector ? components : length
  let alignment = rules.alignsVectors ? scalarSize * (aligned === 3 ? 4 : aligned) : scalarSize
  let stride = length * scalarSize
  let size = components * scalarSize
  if (!isVector) {
    alignment = Math.max(alignment, rules.aggregateAlignment)
    stride = roundUp(stride, alignment)
    size = rules.padsEnd ? count * stride : (count - 1) * stride + length * scalarSize
  }
  return { type, size, alignment, stride, rowMajor, element: undefined, members: NONE, fault: undefined }
}

function spirvLayout(type: SpirvType): MemoryLayout {
  const { size, alignment } = type
  return { type, size, alignment, stride: 0, rowMajor: false, element: undefined, members: NONE, fault: undefined }
}

function arrayLayout(type: ArrayType, packing: Packing, rowMajor: boolean): MemoryLayout {
  const rules = RULES[packing]
  const element = layoutOf(type.element, packing, rowMajor)
  const alignment = Math.max(element.alignment, rules.aggregateAlignment)
  const stride = roundUp(element.size, alignment)
  const size = rules.padsEnd || type.length === 0 ? type.length * stride : (type.length - 1) * stride + element.size
  return { type, size, alignment, stride, rowMajor, element, members: NONE, fault: element.fault }
}

/** `inheritedRowMajor`, where given, is the order of the enclosing member or buffer. */
function structLayout(type: StructType, packing: Packing, inheritedRowMajor: boolean | undefined): MemoryLayout {
  const rules = RULES[packing]
  const members: MemberLayout[] = []
  let alignment = 1
  let next = 0
  let end = 0
  let strictEnd = 0
  let fault: Note | undefined
  let hasExplicitOffsets = false
  const inheritedBy = inheritedRowMajor === undefined ? undefined : glslangInheritance(type, rules)
  for (const field of type.slots) {
    const inherited = inheritedBy?.(field) ? inheritedRowMajor : undefined
    const layout = layoutOf(
      field.type,
      rules.inner ?? packing,
      inherited ?? (field.modifiers & Modifier.RowMajor) !== 0,
    )
    const explicit = field.packOffset?.bytes ?? findAttribute(field, 'vk::offset')?.arguments[0]
    let offset = typeof explicit === 'number' ? explicit : firstFit(layout, next, rules)
    let glslangOffset: number | undefined
    if (rules.fillsLastRegister && explicit === undefined && members.length > 0) {
      const previous = members.at(-1)!
      const early = firstFit(layout, next - spareBytes(previous.layout), rules)
      if (early >= previous.offset + reservedBytes(previous.layout)) offset = early
      else glslangOffset = early
    }
    if (explicit !== undefined) {
      hasExplicitOffsets = true
      if (offset < 0 || offset >= 2 ** 31 || firstFit(layout, offset, rules) !== offset) {
        fault ??= { message: `'${field.name}' is not aligned at byte ${offset} in this buffer's layout`, where: field }
      }
    }
    members.push({ field, offset, layout, glslangOffset })
    fault ??= layout.fault
    alignment = Math.max(alignment, layout.alignment)
    next = offset + layout.size
    end = Math.max(end, next)
    strictEnd = roundUp(strictEnd, layout.alignment) + layout.size
  }
  if (hasExplicitOffsets) fault ??= findOverlap(members, rules)
  if (rules.hasStrictSize) end = Math.max(end, strictEnd)
  if (end > 0 || rules.hasStrictSize) alignment = Math.max(alignment, rules.aggregateAlignment)
  const size = rules.padsEnd ? roundUp(end, alignment) : end
  return { type, size, alignment, stride: 0, rowMajor: false, element: undefined, members, fault }
}

/** Which fields glslang stores in the order of the member or the buffer around their struct. */
function glslangInheritance(type: StructType, rules: PackingRules): (field: Field) => boolean {
  // Where the struct is itself the block, as in `ConstantBuffer<T>`, even a keyword is lost.
  if (rules.inner !== undefined) return (field) => field.hasDefaultMajorness !== undefined
  // One keyword within a struct settles all its own matrices where it is declared.
  const isSettled = hasMajornessKeyword(type)
  return (field) => field.hasDefaultMajorness === true && (!isSettled || innermost(field.type).kind === 'struct')
}

function hasMajornessKeyword(type: Type): boolean {
  const inner = innermost(type)
  return (
    inner.kind === 'struct' &&
    inner.slots.some((field) => field.hasDefaultMajorness === false || hasMajornessKeyword(field.type))
  )
}

/** How much of the end of an array or a matrix glslang offers to the next member: its last vector's lack of four. */
function spareBytes(layout: MemoryLayout): number {
  const numeric = numericOf(innermost(layout.type))
  if (numeric === undefined) return 0
  if (layout.element === undefined && isOneVector(layout, numeric)) return 0
  return ((4 - numeric.size / vectorCount(numeric, layout.rowMajor)) * numeric.bits) / 8
}

/** The bytes in which Vulkan allows no other member. Only a column-major matrix gives up its last padding. */
function reservedBytes(layout: MemoryLayout): number {
  const numeric = numericOf(layout.type)
  if (numeric === undefined || layout.rowMajor || isOneVector(layout, numeric)) return layout.size
  return layout.size - layout.stride + (numeric.rows * numeric.bits) / 8
}

/** The first offset from `start` at which a member may stand. */
function firstFit(layout: MemoryLayout, start: number, rules: PackingRules): number {
  const numeric = numericOf(layout.type)
  if (numeric === undefined || !rules.relaxesMembers || !isOneVector(layout, numeric)) {
    return roundUp(start, layout.alignment)
  }
  const offset = roundUp(start, numeric.bits === 64 ? layout.alignment : numeric.bits / 8)
  return (offset % REGISTER) + layout.size > REGISTER ? roundUp(offset, REGISTER) : offset
}

/** Whether it is stored as one scalar or vector, as a matrix with one row or one column may be. */
export function isOneVector(layout: MemoryLayout, type: NumericType): boolean {
  return (type.rows === 1 || type.columns === 1) && layout.size === (type.size * type.bits) / 8
}

function findOverlap(members: readonly MemberLayout[], rules: PackingRules): Note | undefined {
  const ordered = members.filter(({ layout }) => layout.size > 0).sort((a, b) => a.offset - b.offset)
  for (let i = 1; i < ordered.length; i++) {
    const { field, offset, layout } = ordered[i - 1]
    const later = ordered[i]
    const end = offset + (rules.fillsLastRegister ? reservedBytes(layout) : layout.size)
    if (later.offset < end) {
      const taken = `bytes ${offset} to ${end - 1}`
      return { message: `'${later.field.name}' overlaps '${field.name}', which takes ${taken}`, where: later.field }
    }
  }
  return undefined
}

/** The offset of a scalar, vector or matrix's component, counted row by row. */
export function componentOffset(layout: MemoryLayout, index: number): number {
  const type = numericOf(layout.type)!
  const scalarSize = type.bits / 8
  if (type.shape !== 'matrix') return index * scalarSize
  const row = Math.floor(index / type.columns)
  const column = index % type.columns
  return layout.rowMajor ? row * layout.stride + column * scalarSize : column * layout.stride + row * scalarSize
}
