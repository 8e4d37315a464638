/** Chooses the members of a std140 block that put a constant buffer's values at the offsets that the IR gives. */
import {
  type ArrayType,
  F32,
  type MatrixType,
  plainMember,
  scalarOf,
  type StructMember,
  type StructType,
  type Type,
  type TypeTable,
  vectorOf,
} from '../../../ir/types.ts'
import { type Field, roundUp, type Shape, transposeOf } from '../../text/memory/shape.ts'

/** Structs, the elements of arrays and the columns of matrices all start on a row. */
export const ROW = 16
const WORD = 4

function hasGlslForm(type: Type): boolean {
  if (type.kind === 'struct') return type.members.some((member) => hasGlslForm(member.type))
  return type.kind === 'array' ? hasGlslForm(type.element) : scalarOf(type).bits === 32
}

/** Each method gives `undefined` where no declaration has the layout. */
export class Std140 {
  private readonly types: TypeTable
  private readonly structs = new Map<string, StructType>()

  constructor(types: TypeTable) {
    this.types = types
  }

  /** It is padded to `leastSize`. */
  ofStruct(type: StructType, leastSize = 0): Shape | undefined {
    const order = type.members
      .map((_, i) => i)
      .filter((i) => hasGlslForm(type.members[i].type))
      .sort((a, b) => type.members[a].offset - type.members[b].offset)
    if (order.length === 0) return undefined
    const fields = new Array<Field | undefined>(type.members.length)
    const members: StructMember[] = []
    let end = 0
    for (const i of order) {
      const member = type.members[i]
      const { name, offset } = member
      const shape = this.ofMember(member)
      if (shape === undefined || offset < end || offset % shape.align !== 0) return undefined
      if (roundUp(end, shape.align) < offset) this.pad(members, end, offset)
      fields[i] = { index: members.length, shape }
      if (shape.kind !== 'scattered') members.push(plainMember(name, shape.type))
      else for (let c = 0; c < shape.size / WORD; c++) members.push(plainMember(`${name}_${'xyzw'[c]}`, shape.type))
      end = offset + shape.size
    }
    const size = Math.max(roundUp(end, ROW), leastSize)
    this.pad(members, roundUp(end, ROW), size)
    return { kind: 'struct', type: this.intern(type.name, members), size, align: ROW, fields }
  }

  private ofMember(member: StructMember): Shape | undefined {
    const { type, offset } = member
    const shape = this.of(type, member, 0)
    if (type.kind !== 'vector' || offset % shape!.align === 0) return shape
    return { kind: 'scattered', type: type.element, size: shape!.size, align: WORD }
  }

  private of(type: Type, member: StructMember, leastSize: number): Shape | undefined {
    switch (type.kind) {
      case 'scalar':
        return { kind: 'direct', type, size: WORD, align: WORD }
      case 'vector':
        return { kind: 'direct', type, size: type.length * WORD, align: type.length === 2 ? 2 * WORD : ROW }
      case 'matrix':
        return ofMatrix(type, member)
      case 'array':
        return this.ofArray(type, member)
      default:
        return this.ofStruct(type as StructType, leastSize)
    }
  }

  private ofArray({ element: elementType, length, stride }: ArrayType, member: StructMember): Shape | undefined {
    const element = length > 0 && stride % ROW === 0 ? this.of(elementType, member, stride) : undefined
    if (element === undefined || roundUp(element.size, ROW) !== stride) return undefined
    const type = this.types.array(element.type, length)
    return { kind: 'array', type, size: stride * length, align: ROW, element, isPadded: false }
  }

  private pad(members: StructMember[], from: number, to: number): void {
    for (let offset = from; offset < to;) {
      const rows = offset % ROW === 0 ? Math.floor((to - offset) / ROW) : 0
      const row = vectorOf(F32, 4)
      members.push(plainMember('padding', rows === 0 ? F32 : rows === 1 ? row : this.types.array(row, rows)))
      offset += rows === 0 ? WORD : rows * ROW
    }
  }

  private intern(name: string, members: StructMember[]): StructType {
    const key = `${name} ${members.map((member) => `${member.name}:${member.type.id}`).join()}`
    let type = this.structs.get(key)
    if (type === undefined) this.structs.set(key, (type = this.types.struct(name, members, true)))
    return type
  }
}

function ofMatrix(logical: MatrixType, { rowMajor, matrixStride }: StructMember): Shape | undefined {
  if (matrixStride !== ROW) return undefined
  const type = rowMajor ? transposeOf(logical) : logical
  const direct: Shape = { kind: 'direct', type, size: type.length * ROW, align: ROW }
  return rowMajor ? { ...direct, kind: 'transposed', rows: direct } : direct
}
