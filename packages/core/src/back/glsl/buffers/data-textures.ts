/** WebGL2 has no buffers but constant ones, so any other that is only read becomes a texture, filled row by row. */
import type { GlslDataTexture } from '../../../api/glsl.ts'
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { type ScalarType, type StructType, type Type, U32, vectorOf } from '../../../ir/types.ts'
import { FetchedArray } from '../../text/memory/fetched-array.ts'
import type { BufferPlace } from '../../text/memory/places.ts'
import { RawPlace } from '../../text/memory/raw-place.ts'
import { sourceOf } from '../../text/resource-arrays.ts'
import { functionText, need } from '../helpers.ts'
import { numericName, typePrefix } from '../print/type-names.ts'
import { hintOf, type Target } from '../target.ts'
import { ROW } from './std140.ts'

export class DataTexture {
  private readonly target: Target
  private readonly texel: Type
  private readonly texture: Instruction
  private readonly reflected: GlslDataTexture
  private lengthUniform: Instruction | undefined

  constructor(target: Target, handle: Instruction, scalar: ScalarType) {
    const source = sourceOf(handle)
    const name = target.textureName(source, hintOf(source))
    const typeName = `${typePrefix(scalar)}sampler2D`
    this.target = target
    this.texel = vectorOf(scalar, 4)
    this.texture = target.declare(
      name,
      handle.type,
      Space.None,
      { kind: 'sampler', typeName },
      (handle.data as Resource).at,
    )
    this.reflected = { name, ...source, type: typeName, holds: handle.type.kind === 'buffer' ? 'bytes' : 'texels' }
    target.reflection.dataTextures.push(this.reflected)
  }

  /** In bytes or texels, whichever it holds. */
  length(): Instruction {
    const { target, reflected } = this
    this.lengthUniform ??= target.declareUniform(target.namer.global(`${reflected.name}_length`), U32)
    reflected.length = this.lengthUniform.name
    return target.builder.load(this.lengthUniform)
  }

  fetch(index: Instruction): Instruction {
    const { target } = this
    return target.call(Op.ImageFetch, this.texelHelper(), this.texel, [
      this.texture,
      target.builder.convert(index, U32),
    ])
  }

  /** Elements that start on a texel are read a texel at a time, and others a word at a time. */
  contents(block: StructType): BufferPlace {
    const { target } = this
    const last = block.members.at(-1)?.type
    const isAligned = last?.kind !== 'array' || last.stride % ROW === 0
    const words = target.module.types.array(isAligned ? this.texel : U32, 0)
    const fetch = (index: Instruction): Instruction => (isAligned ? this.fetch(index) : this.fetchWord(index))
    return new RawPlace(target, block, new FetchedArray(target, words, fetch))
  }

  private fetchWord(index: Instruction): Instruction {
    const { target } = this
    const helper = need(target, 'word', '', (name) =>
      functionText(
        `uint ${name}(highp usampler2D data, uint index)`,
        `return ${this.texelHelper()}(data, index / 4u)[index % 4u];`,
      ),
    )
    return target.call(Op.ImageFetch, helper, U32, [this.texture, index])
  }

  private texelHelper(): string {
    const { type } = this.reflected
    return need(this.target, 'texel', type, (name) =>
      functionText(
        `${numericName(this.texel)} ${name}(highp ${type} data, uint index)`,
        'uint width = uint(textureSize(data, 0).x);',
        'return texelFetch(data, ivec2(index % width, index / width), 0);',
      ),
    )
  }
}
