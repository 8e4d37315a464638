/**
 * Chooses the WGSL type that holds a buffer's bytes at the offsets that the IR gives, by the layout rules that every
 * browser has: in a uniform buffer, arrays and structs start at, and array strides are, multiples of 16.
 */
import {
  type ArrayType,
  type MatrixType,
  partCount,
  plainMember,
  scalarOf,
  type ScalarType,
  type StructMember,
  type StructType,
  type Type,
  U32,
  type VectorType,
} from '../../../ir/types.ts'
import {
  alignAt,
  extentOf,
  type Field,
  roundUp,
  type Shape,
  type Stored,
  transposeOf,
} from '../../text/memory/shape.ts'
import { isWgslScalar } from '../support.ts'
import type { Target } from '../target.ts'

/** Leads to the members that atomic operations reach. The elements of an array or a vector are all alike. */
export type AtomicPaths = Map<number, AtomicPaths>

/** Where a value has to fit. */
interface Site {
  /** Its address is a multiple of this. */
  readonly align: number
  /** The bytes up to whatever follows it. */
  readonly room: number
  readonly isUniform: boolean
  readonly member: StructMember | undefined
  readonly atomics: AtomicPaths | undefined
}

interface PlacedMember extends Stored {
  readonly name: string
  readonly offset: number
}

const UNIFORM_ALIGN = 16

function vectorAlign({ element, length }: VectorType): number {
  return ((length === 2 ? 2 : 4) * element.bits) / 8
}

function hasWgslForm(type: Type): boolean {
  if (type.kind === 'struct') return type.members.some((member) => hasWgslForm(member.type))
  return type.kind === 'array' ? hasWgslForm(type.element) : isWgslScalar(scalarOf(type))
}

export class Shapes {
  private readonly target: Target
  private readonly atomicTypes = new Map<Type, Type>()
  private readonly structs = new Map<string, StructType>()

  constructor(target: Target) {
    this.target = target
  }

  /** `undefined` where no declaration has the block's layout. */
  ofBlock(block: StructType, isUniform: boolean, atomics: AtomicPaths | undefined): Shape | undefined {
    return this.ofStruct(block, { align: 16, room: Infinity, isUniform, member: undefined, atomics }, undefined)
  }

  /** For workgroup memory, which has no layout to keep. */
  withAtomics(type: Type, atomics: AtomicPaths | undefined): Shape {
    const { types } = this.target.module
    if (atomics === undefined) return { kind: 'direct', type, size: 0, align: 0 }
    if (type.kind === 'scalar') return this.atomic(type)
    if (type.kind !== 'struct') {
      const element = this.withAtomics((type as ArrayType).element, atomics)
      const array = types.array(element.type, partCount(type))
      return { kind: 'array', type: array, size: 0, align: 0, element, isPadded: false }
    }
    const fields = type.members.map((member, index) => ({
      index,
      shape: this.withAtomics(member.type, atomics.get(index)),
    }))
    const members = fields.map(({ index, shape }) => plainMember(type.members[index].name, shape.type))
    return { kind: 'struct', type: types.struct(`${type.name}_atomic`, members), size: 0, align: 0, fields }
  }

  /** A float is kept as its bits. */
  atomic(scalar: ScalarType): Shape {
    const held = scalar.class === 'int' ? scalar : U32
    let type = this.atomicTypes.get(held)
    if (type === undefined) {
      type = this.target.predeclare(held === U32 ? 'atomic<u32>' : 'atomic<i32>')
      this.atomicTypes.set(held, type)
    }
    return { kind: 'atomic', type, size: 4, align: 4 }
  }

  private of(type: Type, site: Site, stride?: number): Shape | undefined {
    const shape = this.bestFor(type, site, stride)
    return shape !== undefined && shape.align <= site.align && shape.size <= site.room ? shape : undefined
  }

  private bestFor(type: Type, site: Site, stride: number | undefined): Shape | undefined {
    switch (type.kind) {
      case 'scalar':
        if (site.atomics !== undefined) return this.atomic(type)
        return { kind: 'direct', type, size: type.bits / 8, align: type.bits / 8 }
      case 'vector':
        return this.ofVector(type, site)
      case 'matrix':
        return this.ofMatrix(type, site)
      case 'array':
        return this.ofArray(type.element, type.length, type.stride, site)
      default:
        return this.ofStruct(type as StructType, site, stride)
    }
  }

  private ofVector(type: VectorType, site: Site): Shape | undefined {
    const size = extentOf(type)
    const align = vectorAlign(type)
    const bytes = size / type.length
    if (align <= site.align && site.atomics === undefined) return { kind: 'direct', type, size, align }
    if (site.isUniform) return { kind: 'scattered', type: type.element, size, align: bytes }
    return this.ofArray(type.element, type.length, bytes, site)
  }

  private ofMatrix(logical: MatrixType, site: Site): Shape | undefined {
    const { rowMajor, matrixStride } = site.member!
    const type = rowMajor ? transposeOf(logical) : logical
    const align = vectorAlign(type.element)
    const isNatural = align === matrixStride && align <= site.align && site.atomics === undefined
    const shape: Shape | undefined = isNatural
      ? { kind: 'direct', type, size: align * type.length, align }
      : this.ofArray(type.element, type.length, matrixStride, site)
    if (shape === undefined || !rowMajor) return shape
    return { kind: 'transposed', type: shape.type, size: shape.size, align: shape.align, rows: shape }
  }

  private ofArray(elementType: Type, length: number, stride: number, site: Site): Shape | undefined {
    const align = alignAt(site.align, stride)
    if (stride === 0 || (site.isUniform && align < UNIFORM_ALIGN)) return undefined
    const element = this.of(elementType, { ...site, align, room: stride }, stride)
    if (element === undefined) return undefined
    const isPadded = roundUp(element.size, element.align) !== stride
    const stored = isPadded ? this.declare('Padded', [{ ...element, name: 'value', offset: 0 }], stride) : element
    const type = this.target.module.types.array(stored.type, length)
    return { kind: 'array', type, size: stride * Math.max(length, 1), align: element.align, element, isPadded }
  }

  private ofStruct(type: StructType, site: Site, stride: number | undefined): Shape | undefined {
    const { isUniform } = site
    // WGSL rounds a struct's size up to its alignment, so in a tight place its members must ask for less.
    const extent = extentOf(type)
    let { align } = site
    while (align > 1 && roundUp(extent, align) > site.room) align /= 2
    if (isUniform && align < UNIFORM_ALIGN) return undefined

    const order = type.members
      .map((_, i) => i)
      .filter((i) => hasWgslForm(type.members[i].type))
      .sort((a, b) => type.members[a].offset - type.members[b].offset)
    if (order.length === 0) return undefined
    const fields = new Array<Field | undefined>(type.members.length)
    const placed: PlacedMember[] = []
    const firstOffset = type.members[order[0]].offset
    if (firstOffset % 4 !== 0 || (firstOffset > 0 && align < 4)) return undefined
    if (firstOffset > 0) placed.push({ name: 'padding', type: U32, offset: 0, size: 4, align: 4 })

    for (const [rank, i] of order.entries()) {
      const member = type.members[i]
      const { name, offset } = member
      const end = rank + 1 < order.length ? type.members[order[rank + 1]].offset : Math.floor(site.room / align) * align
      const atomics = site.atomics?.get(i)
      const shape = this.of(member.type, {
        align: alignAt(align, offset),
        room: end - offset,
        isUniform,
        member,
        atomics,
      })
      if (shape === undefined) return undefined
      fields[i] = { index: placed.length, shape }
      if (shape.kind !== 'scattered') placed.push({ ...shape, name, offset })
      else {
        for (let c = 0; c < partCount(member.type); c++) {
          placed.push({ ...shape, name: `${name}_${'xyzw'[c]}`, offset: offset + c * shape.align, size: shape.align })
        }
      }
    }
    return { ...this.declare(type.name, placed, stride), kind: 'struct', fields }
  }

  /** Members reach their offsets by the `@size` of the one before. */
  private declare(name: string, placed: PlacedMember[], stride: number | undefined): Stored {
    const align = placed.reduce((most, member) => Math.max(most, member.align), 1)
    const last = placed.at(-1)!
    const size = stride ?? roundUp(last.offset + last.size, align)
    const attributes = placed.map(({ offset, size: ownSize }, i) => {
      const next = placed.at(i + 1) ?? { offset: size, align }
      return roundUp(offset + ownSize, next.align) === next.offset ? '' : `@size(${next.offset - offset}) `
    })

    const key = `${name} ${placed.map((member, i) => `${attributes[i]}${member.name}:${member.type.id}`).join()}`
    let type = this.structs.get(key)
    if (type === undefined) {
      const members = placed.map((member) => plainMember(member.name, member.type))
      members.forEach((member, i) => this.target.attributes.set(member, attributes[i]))
      type = this.target.module.types.struct(name, members, true)
      this.structs.set(key, type)
    }
    return { type, size, align }
  }
}
