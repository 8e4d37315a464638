/** An engine cannot lay a buffer out as HLSL does, so each is plain words: an array if constant, else a texture. */
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op, usesImage } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { rewriteModule } from '../../../ir/rewrite.ts'
import { type ArrayType, type BufferType, type ImageType, U32, vectorOf } from '../../../ir/types.ts'
import { FetchedArray } from '../memory/fetched-array.ts'
import type { BufferPlace } from '../memory/places.ts'
import { RawPlace } from '../memory/raw-place.ts'
import { extentOf } from '../memory/shape.ts'
import { ElementMap, sourceOf } from '../resource-arrays.ts'
import type { Embedder } from './embedder.ts'
import type { Texture, Textures } from './textures.ts'

const VECTOR_SIZE = 16
const LARGEST_BUFFER = 65_536
const FETCH: ImageAccess = { roles: ['image', 'coordinate', 'lod'], component: 0, isSparse: false }

export function embedBuffers(embedder: Embedder, textures: Textures, arrayMember: string): void {
  const buffers = new Buffers(embedder, textures, arrayMember)
  const places = new Map<Instruction, BufferPlace>()
  rewriteModule(embedder.target.builder, (instruction) => {
    const { op, operands } = instruction
    if (op === Op.Contents) {
      places.set(instruction, buffers.contentsOf(operands[0]))
      return null
    }
    if (op === Op.Counter) embedder.refuse('buffers with counters')
    if (op === Op.ArrayLength) return buffers.lengthOf(operands[0])
    if (usesImage(op)) return buffers.accessTexels(instruction)
    const place = places.get(operands[0])
    if (place === undefined) return undefined
    if (op === Op.Load) return place.load()
    if (op !== Op.Access) embedder.refuse('writes to buffers')
    places.set(instruction, place.part(operands[1]))
    return null
  })
}

class Buffers {
  private readonly embedder: Embedder
  private readonly textures: Textures
  private readonly arrayMember: string
  private readonly contents = new ElementMap<BufferPlace>()
  private readonly dataTextures = new ElementMap<Texture>()

  constructor(embedder: Embedder, textures: Textures, arrayMember: string) {
    this.embedder = embedder
    this.textures = textures
    this.arrayMember = arrayMember
  }

  contentsOf(handle: Instruction): BufferPlace {
    return this.contents.get(handle, () => {
      const isConstant = (handle.data as Resource).bufferKind !== 'storage'
      const words = isConstant ? this.constantWords(handle) : this.fetchedWords(handle)
      return new RawPlace(this.embedder.target, (handle.type as BufferType).block, words)
    })
  }

  lengthOf(handle: Instruction): Instruction {
    const { builder } = this.embedder.target
    const { stride } = (handle.type as BufferType).block.members.at(-1)!.type as ArrayType
    const bytes = this.textures.fact(this.dataTexture(handle), 'length')
    return builder.binary(Op.Divide, bytes, builder.constants.uint(Math.max(stride, 1)))
  }

  /** Leaves an operation on any other image than a typed buffer. */
  accessTexels({ op, operands, data }: Instruction): Instruction | undefined {
    const [handle] = operands
    if ((handle.type as ImageType).dimension !== 'buffer') return undefined
    if (op === Op.ImageSize) return this.textures.fact(this.dataTexture(handle), 'length')
    if (op !== Op.ImageFetch && op !== Op.ImageRead) this.embedder.refuse('writes to buffers')
    return this.fetch(handle, operands[(data as ImageAccess).roles.indexOf('coordinate')])
  }

  private constantWords(handle: Instruction): BufferPlace {
    const { embedder } = this
    const { target, embedding } = embedder
    const { builder } = target
    const size = extentOf((handle.type as BufferType).block)
    if (size > LARGEST_BUFFER) embedder.refuse('constant buffers of more than 64 KiB', (handle.data as Resource).at)
    const vectors = Math.max(Math.ceil(size / VECTOR_SIZE), 1)
    const name = embedder.nameOf(`buffer${embedding.buffers.length}`)
    embedding.buffers.push({ name, ...sourceOf(handle), vectors })
    const type = target.module.types.array(vectorOf(U32, 4), vectors)
    const array = embedder.declare(name + this.arrayMember, type, Space.Buffer)
    return new FetchedArray(target, type, (index) => builder.load(builder.access(array, index)))
  }

  /** Elements that start on a texel are read a texel at a time, and others a word at a time. */
  private fetchedWords(handle: Instruction): BufferPlace {
    const { target } = this.embedder
    const { builder, module } = target
    const last = (handle.type as BufferType).block.members.at(-1)?.type
    if (last?.kind !== 'array' || last.stride % VECTOR_SIZE === 0) {
      return new FetchedArray(target, module.types.array(vectorOf(U32, 4), 0), (index) => this.fetch(handle, index))
    }
    const four = module.constants.uint(4)
    return new FetchedArray(target, module.types.array(U32, 0), (given) => {
      const index = builder.convert(given, U32)
      const texel = this.fetch(handle, builder.binary(Op.Divide, index, four))
      return builder.emit(Op.ExtractDynamic, U32, [texel, builder.binary(Op.Remainder, index, four)])
    })
  }

  private fetch(handle: Instruction, given: Instruction): Instruction {
    const { builder } = this.embedder.target
    const image = this.textures.handleOf(this.dataTexture(handle))
    const level = builder.constants.int(0)
    const index = builder.convert(given, U32)
    const width = builder.extract(builder.append(Op.ImageSize, vectorOf(U32, 2), [image, level]), 0)
    const place = builder.vector([builder.binary(Op.Remainder, index, width), builder.binary(Op.Divide, index, width)])
    return builder.append(Op.ImageFetch, vectorOf((image.type as ImageType).texel, 4), [image, place, level], FETCH)
  }

  private dataTexture(handle: Instruction): Texture {
    return this.dataTextures.get(handle, () => {
      const isTyped = handle.type.kind === 'image'
      const texel = isTyped ? (handle.type as ImageType).texel : U32
      const shape = { dimension: '2d', texel, isArrayed: false, isMultisampled: false, isStorage: false } as const
      const texture = this.textures.add(handle, shape, 'load')
      texture.reflected.holds = isTyped ? 'texels' : 'bytes'
      return texture
    })
  }
}
