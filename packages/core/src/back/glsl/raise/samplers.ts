/** GLSL has no sampler apart from its texture, so each pair that is used becomes one uniform. */
import type { GlslSampler } from '../../../api/glsl.ts'
import { type Instruction, type Resource, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import { type ImageType, U32 } from '../../../ir/types.ts'
import { ElementMap, isSameElement, sourceOf } from '../../text/resource-arrays.ts'
import { typePrefix } from '../print/type-names.ts'
import { hintOf, type Target } from '../target.ts'

export interface Pair {
  readonly uniform: Instruction
  readonly reflected: GlslSampler
  readonly sampler: Instruction | undefined
  readonly isShadow: boolean
  levels: Instruction | undefined
}

function samples(op: Op): boolean {
  return op === Op.ImageSample || op === Op.ImageSampleExplicit || op === Op.ImageGather
}

export class Samplers {
  private readonly target: Target
  private readonly pairs = new ElementMap<Pair[]>()

  /** The pairs that sample come first, so that a load can use one of them, and no texture unit of its own. */
  constructor(target: Target) {
    this.target = target
    if (!target.module.resources.some(({ type }) => type.kind === 'image')) return
    walkModule(target.module, (instruction) => {
      if (samples(instruction.op)) this.pairFor(instruction)
    })
  }

  pairFor({ op, operands, data, at }: Instruction): Pair {
    const [texture] = operands
    const pairs = this.pairs.get(texture, () => [])
    let sampler: Instruction | undefined
    let isShadow = false
    let pair: Pair | undefined
    if (samples(op)) {
      const { roles } = data as ImageAccess
      sampler = roles.includes('sampler') ? operands[roles.indexOf('sampler')] : undefined
      isShadow = roles.includes('reference')
      pair = pairs.find((each) => each.isShadow === isShadow && isSameElement(each.sampler, sampler))
    } else {
      pair = op === Op.ImageSize || op === Op.ImageLevels ? pairs.at(0) : pairs.find((each) => !each.isShadow)
    }
    if (pair !== undefined) return pair

    const image = texture.type as ImageType
    if (isShadow && (image.dimension === '3d' || image.texel.class !== 'float')) {
      this.target.refuse('comparisons with 3D or integer textures', at)
    }
    pair = this.declare(texture, sampler, isShadow, samples(op))
    pairs.push(pair)
    return pair
  }

  /** The uniform that has the texture's number of levels, which GLSL cannot ask for. */
  levelsOf(pair: Pair): Instruction {
    const { target } = this
    pair.levels ??= target.declareUniform(target.namer.global(`${pair.reflected.name}_levels`), U32)
    pair.reflected.levels = pair.levels.name
    return pair.levels
  }

  private declare(texture: Instruction, sampler: Instruction | undefined, isShadow: boolean, isSampled: boolean): Pair {
    const { target } = this
    const source = sourceOf(texture)
    const samplerSource = sampler && sourceOf(sampler)
    const name = target.textureName(
      source,
      samplerSource ? `${hintOf(source)}_${hintOf(samplerSource)}` : hintOf(source),
    )
    const typeName = samplerType(texture.type as ImageType, isShadow)
    const uniform = target.declare(
      name,
      texture.type,
      Space.None,
      { kind: 'sampler', typeName },
      (texture.data as Resource).at,
    )
    const reflected: GlslSampler = { name, ...source, type: typeName, isSampled }
    if (samplerSource !== undefined) reflected.sampler = samplerSource
    target.reflection.samplers.push(reflected)
    return { uniform, reflected, sampler, isShadow, levels: undefined }
  }
}

function samplerType({ dimension, isArrayed, texel }: ImageType, isShadow: boolean): string {
  const shape = dimension === '3d' ? '3D' : dimension === 'cube' ? 'Cube' : '2D'
  return `${typePrefix(texel)}sampler${shape}${isArrayed ? 'Array' : ''}${isShadow ? 'Shadow' : ''}`
}
