import type { Instruction } from '../../ir/module.ts'
import type { ImageAccess, ImageRole } from '../../ir/payloads.ts'
import { constantComponents, isSplatOf } from '../../ir/rewrite.ts'
import { F32, type ImageType, scalarOf, widthOf } from '../../ir/types.ts'
import type { TextTarget } from './target.ts'

const LOWEST_OFFSET = -8
const HIGHEST_OFFSET = 7
/** The component of a gather that holds the texel at the offset itself. */
const BASE_TEXEL = 3

/** The operands of one operation on an image, as browsers take them: a 1D texture is a 2D one of one row. */
export abstract class ImageCall<Target extends TextTarget> {
  protected readonly target: Target
  protected readonly instruction: Instruction
  protected readonly image: ImageType

  constructor(target: Target, instruction: Instruction) {
    this.target = target
    this.instruction = instruction
    this.image = instruction.operands[0].type as ImageType
  }

  protected abstract gatherAt(coordinates: Instruction[], offset: Instruction | undefined): Instruction
  /** The whole number that a sample takes a float layer for. */
  protected abstract nearest(layer: Instruction): Instruction

  gather(): Instruction {
    const { builder } = this.target
    const coordinates = this.coordinates()
    const offsets = this.operand('offsets')
    if (offsets === undefined) return this.gatherAt(coordinates, this.planar('offset'))
    const texels = [0, 1, 2, 3].map((i) =>
      builder.extract(this.gatherAt(coordinates, builder.extract(offsets, i)), BASE_TEXEL),
    )
    return builder.construct(this.instruction.type, texels)
  }

  protected operand(role: ImageRole): Instruction | undefined {
    const index = (this.instruction.data as ImageAccess).roles.indexOf(role)
    return index < 0 ? undefined : this.instruction.operands[index]
  }

  /** The offset of a sample, unless it is zero. Refuses what no browser's samples take. */
  protected sampleOffset(): Instruction | undefined {
    const { target, instruction } = this
    const minLod = this.operand('minLod')
    if (minLod !== undefined && !isSplatOf(minLod, 0)) {
      target.refuse('level-of-detail clamp in a sample', instruction.at, 'set the least level on the sampler')
    }
    const offset = this.planar('offset')
    if (offset === undefined || isSplatOf(offset, 0)) return undefined
    if (isImmediateOffset(offset)) return offset
    return target.refuse(`sample offsets but constants from ${LOWEST_OFFSET} to ${HIGHEST_OFFSET}`, instruction.at)
  }

  /** An offset or a gradient, with a second component if the texture is 1D. */
  protected planar(role: ImageRole): Instruction | undefined {
    const value = this.operand(role)
    return value && this.widen(value, 0)
  }

  /** The position, and then the layer if there is one. */
  protected coordinates(): Instruction[] {
    const { builder } = this.target
    const coordinate = this.operand('coordinate')!
    const isFloat = scalarOf(coordinate.type) === F32
    const middleOfRow = isFloat ? 0.5 : 0
    if (!this.image.isArrayed) return [this.widen(coordinate, middleOfRow)]
    const last = widthOf(coordinate.type) - 1
    const position = this.widen(builder.swizzle(coordinate, [0, 1, 2].slice(0, last)), middleOfRow)
    const layer = builder.extract(coordinate, last)
    return [position, isFloat ? this.nearest(layer) : layer]
  }

  private widen(value: Instruction, second: number): Instruction {
    if (this.image.dimension !== '1d') return value
    const { builder } = this.target
    return builder.vector([value, builder.constants.scalar(scalarOf(value.type), second)])
  }
}

export function isImmediateOffset(offset: Instruction): boolean {
  return constantComponents(offset)?.every((step) => step >= LOWEST_OFFSET && step <= HIGHEST_OFFSET) ?? false
}
