/**
 * The IR holds a matrix as its transpose. A caller in WGSL or GLSL expects `mul(M, v)` to be its own `M * v`, so every
 * matrix is turned where it enters or leaves an exported function.
 */
import { type Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { matrixOf, partCount, partType, type Type, vectorOf, type VectorType } from '../../ir/types.ts'
import type { Lowering } from './lowering.ts'

export function holdsMatrices(type: Type): boolean {
  if (type.kind === 'struct') return type.members.some((member) => holdsMatrices(member.type))
  return type.kind === 'array' ? holdsMatrices(type.element) : type.kind === 'matrix'
}

export class OuterValues {
  private readonly context: Lowering
  private readonly structs = new Map<Type, Type>()

  constructor(context: Lowering) {
    this.context = context
  }

  /** The type that the caller sees. */
  typeOf(type: Type): Type {
    const { types } = this.context.module
    if (type.kind === 'array') return types.array(this.typeOf(type.element), type.length)
    if (type.kind === 'matrix') {
      return matrixOf(vectorOf(type.element.element, type.length) as VectorType, type.element.length)
    }
    if (type.kind !== 'struct') return type
    if (!this.structs.has(type)) {
      const members = type.members.map((member) => ({ ...member, type: this.typeOf(member.type) }))
      const isSame = members.every((member, i) => member.type === type.members[i].type)
      this.structs.set(type, isSame ? type : types.struct(type.name, members))
    }
    return this.structs.get(type)!
  }

  /** Serves both ways. */
  turn(value: Instruction, type: Type): Instruction {
    const { builder } = this.context
    if (!holdsMatrices(type)) return value
    if (type.kind === 'matrix') return builder.emit(Op.Transpose, type, [value])
    this.context.requireFlattenable(partCount(type))
    const parts = Array.from({ length: partCount(type) }, (_, i) =>
      this.turn(builder.extract(value, i), partType(type, i)),
    )
    return builder.construct(type, parts)
  }
}
