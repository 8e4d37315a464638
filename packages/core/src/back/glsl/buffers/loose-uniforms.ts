/**
 * A constant buffer as plain uniforms, one for each number, vector or matrix that is read. The arrays around one become
 * its own single dimension, since not every engine can set a struct.
 */
import type { GlslSource, GlslUniform } from '../../../api/glsl.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { type ArrayType, I32, type StructMember, type StructType, type Type } from '../../../ir/types.ts'
import { BufferPlace, placeOf } from '../../text/memory/places.ts'
import { type Shape, transposeOf } from '../../text/memory/shape.ts'
import { numericName } from '../print/type-names.ts'
import type { Target } from '../target.ts'

interface Route {
  readonly members: StructMember[]
  readonly arrays: ArrayType[]
  readonly indices: Instruction[]
}

export class LooseBuffer {
  private readonly target: Target
  private readonly source: GlslSource
  /** What the names of its uniforms start with. */
  private readonly prefix: string[]
  private readonly uniforms = new Map<string, Instruction>()

  constructor(target: Target, source: GlslSource, prefix: string[]) {
    this.target = target
    this.source = source
    this.prefix = prefix
  }

  placeAt(type: Type, route: Route = { members: [], arrays: [], indices: [] }): BufferPlace {
    const { target } = this
    if (type.kind === 'struct' || type.kind === 'array') return new AggregatePlace(target, type, this, route)
    // An engine gives a matrix by its columns, which the IR calls rows.
    const stored = type.kind === 'matrix' ? transposeOf(type) : type
    const direct: Shape = { kind: 'direct', type: stored, size: 0, align: 0 }
    const shape: Shape = type.kind === 'matrix' ? { ...direct, kind: 'transposed', rows: direct } : direct
    const uniform = this.uniformAt(stored, route)
    const pointer = route.arrays.length === 0 ? uniform : target.builder.access(uniform, this.flatIndex(route))
    return placeOf(target, type, shape, pointer)
  }

  private flatIndex({ arrays, indices }: Route): Instruction {
    const { builder } = this.target
    if (indices.length === 1) return indices[0]
    return indices
      .map((index) => builder.convert(index, I32))
      .reduce((flat, index, i) => {
        const start = builder.binary(Op.Multiply, flat, builder.constants.int(arrays[i].length))
        return builder.binary(Op.Add, start, index)
      })
  }

  private uniformAt(type: Type, { members, arrays }: Route): Instruction {
    const { target } = this
    const path = members.map(({ name }) => name)
    const offset = members.reduce((sum, member) => sum + member.offset, 0)
    const key = `${offset} ${path.join('.')}`
    let uniform = this.uniforms.get(key)
    if (uniform !== undefined) return uniform

    const words = [...this.prefix, ...path]
    const name = target.givenName(target.options.uniformNames, words.join('.')) ?? target.namer.global(words.join('_'))
    const count = arrays.reduce((product, { length }) => product * length, 1)
    uniform = target.declareUniform(name, arrays.length === 0 ? type : target.module.types.array(type, count))
    this.uniforms.set(key, uniform)

    const dimensions = arrays.map(({ length, stride }) => ({ length, stride }))
    const reflected: GlslUniform = { name, ...this.source, type: numericName(type), path, offset, arrays: dimensions }
    if (type.kind === 'matrix') {
      const { rowMajor, matrixStride } = members.at(-1)!
      reflected.matrix = { columnStride: rowMajor ? matrixStride : 4, rowStride: rowMajor ? 4 : matrixStride }
    }
    target.reflection.uniforms.push(reflected)
    return uniform
  }
}

class AggregatePlace extends BufferPlace {
  private readonly buffer: LooseBuffer
  private readonly route: Route

  constructor(target: Target, type: StructType | ArrayType, buffer: LooseBuffer, route: Route) {
    super(target, type)
    this.buffer = buffer
    this.route = route
  }

  part(index: Instruction): BufferPlace {
    const { type, route } = this
    const further: Route =
      type.kind === 'struct'
        ? { ...route, members: [...route.members, type.members[index.data as number]] }
        : { ...route, arrays: [...route.arrays, type as ArrayType], indices: [...route.indices, index] }
    return this.buffer.placeAt(this.typeOfPart(index), further)
  }
}
