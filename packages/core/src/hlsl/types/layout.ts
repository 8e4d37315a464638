/** Where the bytes of a value go in a buffer. Both back ends and the reflection take their offsets from here. */
import type { Note } from '../../diagnostics/span.ts'
import { Modifier } from './modifiers.ts'
import type { NumericType } from './numeric.ts'
import { NONE } from './structs.ts'
import { type ArrayType, type Field, findAttribute, numericOf, type StructType, type Type } from './types.ts'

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
}

/** `packed` is Direct3D's layout of structured and byte-address buffers: everything is aligned to its scalars. */
export type Packing = 'std140' | 'std430' | 'relaxed140' | 'relaxed430' | 'cbuffer' | 'packed'

interface PackingRules {
  /** A vector of two is aligned to its size, and a longer one as a vector of four. */
  readonly alignsVectors: boolean
  /** A member that is a vector of up to 32 bits each needs only the alignment of its scalar, if it then straddles no 16-byte boundary. */
  readonly relaxesMembers: boolean
  /** The least alignment of an array, a matrix or a struct. */
  readonly aggregateAlignment: number
  /** The next member cannot use the padding at the end of an array, a matrix or a struct. */
  readonly padsEnd: boolean
}

const REGISTER = 16

const RULES: Record<Packing, PackingRules> = {
  std140: { alignsVectors: true, relaxesMembers: false, aggregateAlignment: REGISTER, padsEnd: true },
  std430: { alignsVectors: true, relaxesMembers: false, aggregateAlignment: 1, padsEnd: true },
  relaxed140: { alignsVectors: true, relaxesMembers: true, aggregateAlignment: REGISTER, padsEnd: true },
  relaxed430: { alignsVectors: true, relaxesMembers: true, aggregateAlignment: 1, padsEnd: true },
  cbuffer: { alignsVectors: false, relaxesMembers: true, aggregateAlignment: REGISTER, padsEnd: false },
  packed: { alignsVectors: false, relaxesMembers: false, aggregateAlignment: 1, padsEnd: true },
}

const structLayouts = new WeakMap<StructType, Partial<Record<Packing, MemoryLayout>>>()

export function layoutOf(type: Type, packing: Packing, rowMajor: boolean): MemoryLayout {
  if (type.kind === 'array') return arrayLayout(type, packing, rowMajor)
  if (type.kind !== 'struct') return numericLayout(type, numericOf(type), RULES[packing], rowMajor)
  let known = structLayouts.get(type)
  if (known === undefined) structLayouts.set(type, (known = {}))
  return (known[packing] ??= structLayout(type, packing))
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

function arrayLayout(type: ArrayType, packing: Packing, rowMajor: boolean): MemoryLayout {
  const rules = RULES[packing]
  const element = layoutOf(type.element, packing, rowMajor)
  const alignment = Math.max(element.alignment, rules.aggregateAlignment)
  const stride = roundUp(element.size, alignment)
  const size = rules.padsEnd || type.length === 0 ? type.length * stride : (type.length - 1) * stride + element.size
  return { type, size, alignment, stride, rowMajor, element, members: NONE, fault: element.fault }
}

function structLayout(type: StructType, packing: Packing): MemoryLayout {
  const rules = RULES[packing]
  const members: MemberLayout[] = []
  let alignment = 1
  let next = 0
  let end = 0
  let fault: Note | undefined
  let hasExplicitOffsets = false
  for (const field of type.slots) {
    const layout = layoutOf(field.type, packing, (field.modifiers & Modifier.RowMajor) !== 0)
    const explicit = field.packOffset?.bytes ?? findAttribute(field, 'vk::offset')?.arguments[0]
    const offset = typeof explicit === 'number' ? explicit : firstFit(layout, next, rules)
    if (explicit !== undefined) {
      hasExplicitOffsets = true
      if (offset < 0 || offset >= 2 ** 31 || firstFit(layout, offset, rules) !== offset) {
        fault ??= { message: `'${field.name}' is not aligned at byte ${offset} in this buffer's layout`, where: field }
      }
    }
    members.push({ field, offset, layout })
    fault ??= layout.fault
    alignment = Math.max(alignment, layout.alignment)
    next = offset + layout.size
    end = Math.max(end, next)
  }
  if (hasExplicitOffsets) fault ??= findOverlap(members)
  if (end > 0) alignment = Math.max(alignment, rules.aggregateAlignment)
  const size = rules.padsEnd ? roundUp(end, alignment) : end
  return { type, size, alignment, stride: 0, rowMajor: false, element: undefined, members, fault }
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

function findOverlap(members: readonly MemberLayout[]): Note | undefined {
  const ordered = members.filter(({ layout }) => layout.size > 0).sort((a, b) => a.offset - b.offset)
  for (let i = 1; i < ordered.length; i++) {
    const { field, offset, layout } = ordered[i - 1]
    const later = ordered[i]
    if (later.offset < offset + layout.size) {
      const taken = `bytes ${offset} to ${offset + layout.size - 1}`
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
