/** Declares each buffer where it is first used, and rewrites every access to it. */
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op, usesImage } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { type ArrayType, type BufferType, plainMember, type StructType, U32, vectorOf } from '../../../ir/types.ts'
import { bufferVariableName } from '../../text/memory/buffer-names.ts'
import { BufferPlace, placeOf } from '../../text/memory/places.ts'
import { RawPlace } from '../../text/memory/raw-place.ts'
import { extentOf } from '../../text/memory/shape.ts'
import { ElementMap, sourceOf } from '../../text/resource-arrays.ts'
import { DEEPEST_STRUCT, measure } from '../support.ts'
import { hintOf, type Target } from '../target.ts'
import { DataTexture } from './data-textures.ts'
import { LooseBuffer } from './loose-uniforms.ts'
import { ROW, Std140 } from './std140.ts'

const LARGEST_BLOCK = 65_536

export function raiseBuffers(target: Target): void {
  if (target.module.resources.length === 0) return
  const buffers = new Buffers(target)
  const places = new Map<Instruction, BufferPlace>()
  rewriteModule(target.builder, (instruction) => {
    const { op, operands } = instruction
    if (op === Op.Contents) {
      places.set(instruction, buffers.contentsOf(operands[0]))
      return null
    }
    if (op === Op.ArrayLength) return buffers.lengthOf(operands[0])
    if (usesImage(op)) return buffers.accessTexels(instruction)
    const place = op === Op.Load || op === Op.Access ? places.get(operands[0]) : undefined
    if (place === undefined) return undefined
    if (op === Op.Load) return place.load()
    places.set(instruction, place.part(operands[1]))
    return null
  })
}

class Buffers {
  private readonly target: Target
  private readonly std140: Std140
  private readonly contents = new ElementMap<BufferPlace>()
  private readonly dataTextures = new ElementMap<DataTexture>()

  constructor(target: Target) {
    this.target = target
    this.std140 = new Std140(target.module.types)
  }

  contentsOf(handle: Instruction): BufferPlace {
    return this.contents.get(handle, () => {
      const { block } = handle.type as BufferType
      if ((handle.data as Resource).bufferKind === 'storage') return this.dataTexture(handle).contents(block)
      return this.target.options.uniforms === 'loose' ? this.loosen(handle, block) : this.declareBlock(handle, block)
    })
  }

  lengthOf(handle: Instruction): Instruction {
    const { builder } = this.target
    const { constants } = builder
    const { offset, type } = (handle.type as BufferType).block.members.at(-1)!
    const bytes = this.dataTexture(handle).length()
    const rest = offset === 0 ? bytes : builder.binary(Op.Subtract, bytes, constants.uint(offset))
    return builder.binary(Op.Divide, rest, constants.uint(Math.max((type as ArrayType).stride, 1)))
  }

  /** Leaves an operation on any other image than a typed buffer. */
  accessTexels({ op, operands, data }: Instruction): Instruction | undefined {
    const [handle] = operands
    if (handle.type.kind !== 'image' || handle.type.dimension !== 'buffer') return undefined
    const texture = this.dataTexture(handle)
    if (op === Op.ImageSize) return texture.length()
    return texture.fetch(operands[(data as ImageAccess).roles.indexOf('coordinate')])
  }

  private dataTexture(handle: Instruction): DataTexture {
    const scalar = handle.type.kind === 'image' ? handle.type.texel : U32
    return this.dataTextures.get(handle, () => new DataTexture(this.target, handle, scalar))
  }

  /** The members of a cbuffer go by their own names, and those of a `ConstantBuffer<T>` by its name too. */
  private loosen(handle: Instruction, block: StructType): BufferPlace {
    const source = sourceOf(handle)
    const isCbuffer = source.element === undefined && (source.resource === block.name || source.resource === '$Globals')
    return new LooseBuffer(this.target, source, isCbuffer ? [] : [hintOf(source)]).placeAt(block)
  }

  private declareBlock(handle: Instruction, block: StructType): BufferPlace {
    const { target } = this
    const { namer, module } = target
    const resource = handle.data as Resource
    const source = sourceOf(handle)
    const natural = this.std140.ofStruct(block)
    const isNatural = natural !== undefined && measure(natural.type).depth <= DEEPEST_STRUCT
    const declared = isNatural ? block : this.rawWords(block)
    const shape = isNatural ? natural : this.std140.ofStruct(declared)!
    if (shape.size > LARGEST_BLOCK) {
      target.refuse('constant buffers of more than 64 KiB', resource.at, "use a 'StructuredBuffer'")
    }

    // Blocks of one name must have the same members in both stages, which two files need not give them.
    const blockName = namer.global(`${hintOf(source)}_${module.stage === 'vertex' ? 'vs' : 'fs'}`)
    const name = namer.global(hintOf({ ...source, resource: bufferVariableName(resource, block) }))
    const variable = target.declare(name, shape.type, Space.Buffer, { kind: 'block', blockName }, resource.at)
    target.reflection.blocks.push({ name: blockName, ...source, size: shape.size })
    const place = placeOf(target, declared, shape, variable)
    return isNatural ? place : new RawPlace(target, block, new FirstMember(target, place))
  }

  private rawWords(block: StructType): StructType {
    const { types } = this.target.module
    const rows = Math.ceil(extentOf(block) / ROW)
    const words = plainMember('words', types.array(vectorOf(U32, 4), rows, ROW))
    return types.struct(block.name, [words], true)
  }
}

/** The one member of a block. Its pointer is made anew at each use, since the place serves every function. */
class FirstMember extends BufferPlace {
  private readonly block: BufferPlace

  constructor(target: Target, block: BufferPlace) {
    super(target, (block.type as StructType).members[0].type)
    this.block = block
  }

  part(index: Instruction): BufferPlace {
    return this.block.partAt(0).part(index)
  }
}
