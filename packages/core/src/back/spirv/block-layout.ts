/** Which of Vulkan's rules for the layout of a buffer its offsets and strides keep to. */
import type { Resource } from '../../ir/module.ts'
import type { BufferType, StructMember, StructType, Type, VectorType } from '../../ir/types.ts'

export type BlockLayout = 'standard' | 'relaxed' | 'scalar'

type Buffer = Pick<Resource, 'type' | 'bufferKind'>

const REGISTER = 16

export function blockLayoutOf(resource: Buffer): BlockLayout {
  const rules = rulesFor(resource)
  if (!rules.allowsStruct((resource.type as BufferType).block, 0) || rules.fillsPadding) return 'scalar'
  return rules.wereRelaxed ? 'relaxed' : 'standard'
}

export function hasRelaxedVectors(resource: Buffer): boolean {
  const rules = rulesFor(resource)
  rules.allowsStruct((resource.type as BufferType).block, 0)
  return rules.wereRelaxed
}

function rulesFor({ bufferKind }: Buffer): Rules {
  return new Rules(bufferKind === 'uniform' ? REGISTER : 1)
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple
}

/** A member says how the matrices within it are stored. */
type Storage = Pick<StructMember, 'matrixStride' | 'rowMajor'>

/** The relaxed rules, which are the standard ones but for vectors. */
class Rules {
  wereRelaxed = false
  /** A member stands in the padding at the end of the one before it. */
  fillsPadding = false
  /** The least alignment of an array, a matrix or a struct. */
  private readonly aggregateAlignment: number
  /** By struct and by its offset within a register, which is all that matters of where it stands. */
  private readonly checked = new Set<number>()
  private readonly measured = new Map<StructType, { alignment: number; size: number }>()

  constructor(aggregateAlignment: number) {
    this.aggregateAlignment = aggregateAlignment
  }

  allowsStruct(struct: StructType, start: number): boolean {
    const key = struct.id * REGISTER + (start % REGISTER)
    if (this.checked.has(key)) return true
    this.checked.add(key)
    let free = 0
    for (const member of struct.members.toSorted((a, b) => a.offset - b.offset)) {
      const { type, offset } = member
      this.fillsPadding ||= offset < free
      if (!this.allows(type, member, offset, start + offset)) return false
      free = offset + this.sizeOf(type, member)
      if (type.kind !== 'scalar' && type.kind !== 'vector') free = roundUp(free, this.alignmentOf(type, member))
    }
    return true
  }

  /** `offset` is within the enclosing struct, and `start` within the buffer. */
  private allows(type: Type, storage: Storage, offset: number, start: number): boolean {
    const alignment = this.alignmentOf(type, storage)
    if (type.kind === 'vector') return this.allowsVector(type, offset % alignment === 0, start)
    if (offset % alignment !== 0) return false
    if (type.kind === 'struct') return this.allowsStruct(type, start)
    if (type.kind === 'matrix') return storage.matrixStride % alignment === 0
    if (type.kind !== 'array') return true
    const distinctStarts = type.stride % REGISTER === 0 ? 1 : Math.min(type.length || REGISTER, REGISTER)
    for (let i = 0; i < distinctStarts; i++) {
      if (!this.allows(type.element, storage, 0, start + i * type.stride)) return false
    }
    return type.stride % alignment === 0
  }

  private allowsVector({ element, length }: VectorType, isAligned: boolean, start: number): boolean {
    if (isAligned && start % this.vectorAlignment(element.bits, length) === 0) return true
    this.wereRelaxed = true
    const size = (length * element.bits) / 8
    return size > REGISTER ? start % REGISTER === 0 : (start % REGISTER) + size <= REGISTER
  }

  private vectorAlignment(bits: number, length: number): number {
    return (bits / 8) * (length === 3 ? 4 : length)
  }

  private alignmentOf(type: Type, storage: Storage): number {
    switch (type.kind) {
      case 'scalar':
        return type.bits / 8
      case 'vector':
        return this.vectorAlignment(type.element.bits, type.length)
      case 'matrix': {
        const { element, length } = type.element
        const alignment = this.vectorAlignment(element.bits, storage.rowMajor ? type.length : length)
        return Math.max(alignment, this.aggregateAlignment)
      }
      case 'array':
        return Math.max(this.alignmentOf(type.element, storage), this.aggregateAlignment)
      case 'inline':
        return 1
      default:
        return this.measure(type as StructType).alignment
    }
  }

  private sizeOf(type: Type, storage: Storage): number {
    switch (type.kind) {
      case 'scalar':
        return type.bits / 8
      case 'vector':
        return (type.length * type.element.bits) / 8
      case 'matrix':
        return storage.matrixStride * (storage.rowMajor ? type.element.length : type.length)
      case 'array':
        return type.length === 0 ? 0 : (type.length - 1) * type.stride + this.sizeOf(type.element, storage)
      case 'inline':
        return type.size
      default:
        return this.measure(type as StructType).size
    }
  }

  private measure(struct: StructType): { alignment: number; size: number } {
    let measures = this.measured.get(struct)
    if (measures !== undefined) return measures
    measures = { alignment: this.aggregateAlignment, size: 0 }
    for (const member of struct.members) {
      measures.alignment = Math.max(measures.alignment, this.alignmentOf(member.type, member))
      measures.size = Math.max(measures.size, member.offset + this.sizeOf(member.type, member))
    }
    this.measured.set(struct, measures)
    return measures
  }
}
