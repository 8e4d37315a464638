import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { isSplatOf } from '../../../ir/rewrite.ts'
import { I32, scalarOf, U32, vectorOf, widthOf } from '../../../ir/types.ts'
import { ImageCall } from '../../text/image-call.ts'
import { callHelper } from '../helpers.ts'
import type { Target } from '../target.ts'
import { gatherHelper } from './gather.ts'
import type { Pair, Samplers } from './samplers.ts'

export function raiseImageOperation(target: Target, samplers: Samplers, instruction: Instruction): Instruction {
  const pair = samplers.pairFor(instruction)
  const call = new TextureCall(target, instruction, pair)
  switch (instruction.op) {
    case Op.ImageSize:
      return call.size()
    case Op.ImageLevels:
      return call.levels(samplers.levelsOf(pair))
    case Op.ImageFetch:
    case Op.ImageRead:
      return call.load()
    case Op.ImageGather:
      return call.gather()
    default:
      return call.sample()
  }
}

/** Rewrites one operation on an image as calls of GLSL's texture functions. */
class TextureCall extends ImageCall<Target> {
  private readonly pair: Pair

  constructor(target: Target, instruction: Instruction, pair: Pair) {
    super(target, instruction)
    this.pair = pair
  }

  size(): Instruction {
    const { builder } = this.target
    const { dimension, isArrayed } = this.image
    const size = this.sizeAt(this.instruction.operands.at(1))
    return dimension === '1d' ? builder.swizzle(size, isArrayed ? [0, 2] : [0]) : size
  }

  levels(given: Instruction): Instruction {
    const { target } = this
    const { builder } = target
    const size = this.sizeAt(undefined)
    const sides = (this.image.dimension === '3d' ? [0, 1, 2] : [0, 1]).map((i) => builder.extract(size, i))
    const longest = sides.reduce((a, b) => builder.binary(Op.Max, a, b))
    return callHelper(target, Op.ImageLevels, 'levelCount', [builder.load(given), longest])
  }

  load(): Instruction {
    const { builder } = this.target
    const [position, ...layer] = this.coordinates().map((part) => builder.convert(part, I32))
    const offset = this.planar('offset')
    const moved = offset === undefined ? position : builder.binary(Op.Add, position, builder.convert(offset, I32))
    return this.call('texelFetch', [this.joined([moved, ...layer]), this.level(this.operand('lod'))])
  }

  sample(): Instruction {
    const offset = this.sampleOffset()
    const reference = this.operand('reference')
    const coordinates = this.coordinates()
    const [name, ...extra] = reference === undefined ? this.sampleForm() : this.comparisonForm(coordinates[0], offset)
    const operands = [this.joined(reference === undefined ? coordinates : [...coordinates, reference]), ...extra]
    if (offset === undefined) return this.call(name, operands)
    // The offset follows a level or gradients, but comes before a bias.
    operands.splice(name === 'texture' ? 1 : operands.length, 0, offset)
    return this.call(`${name}Offset`, operands)
  }

  protected gatherAt(coordinates: Instruction[], offset: Instruction | undefined): Instruction {
    const { target, image, pair } = this
    const { builder } = target
    const { constants } = builder
    const operands = [this.joined(coordinates)]
    if (image.dimension !== 'cube') {
      operands.push(offset === undefined ? constants.splat(vectorOf(I32, 2), 0) : builder.convert(offset, I32))
    }
    operands.push(this.operand('reference') ?? constants.int((this.instruction.data as ImageAccess).component))
    return this.call(gatherHelper(target, image, pair), operands)
  }

  /** Direct3D rounds a half to even, and GLSL upwards. */
  protected nearest(layer: Instruction): Instruction {
    const isWhole = layer.op === Op.Convert && scalarOf(layer.operands[0].type).class !== 'float'
    return isWhole ? layer : this.target.builder.unary(Op.RoundEven, layer)
  }

  /** The function, and its arguments after the coordinate. */
  private sampleForm(): [string, ...Instruction[]] {
    const lod = this.operand('lod')
    const bias = this.operand('bias')
    const gradientX = this.planar('gradientX')
    if (lod !== undefined) return ['textureLod', lod]
    if (gradientX !== undefined) return ['textureGrad', gradientX, this.planar('gradientY')!]
    return bias === undefined ? ['texture'] : ['texture', bias]
  }

  /** Comparisons with arrays and cubes lack some forms, for which gradients can stand. */
  private comparisonForm(position: Instruction, offset: Instruction | undefined): [string, ...Instruction[]] {
    const { target, image } = this
    const { builder } = target
    const { type } = position
    const lod = this.operand('lod')
    if (lod !== undefined && (image.isArrayed || image.dimension === 'cube')) {
      if (!isSplatOf(lod, 0)) {
        target.refuse(
          'comparisons at a chosen level of an array or a cube',
          this.instruction.at,
          "use 'SampleCmpLevelZero'",
        )
      }
      const none = builder.constants.splat(type, 0)
      return ['textureGrad', none, none]
    }
    const bias = this.operand('bias')
    const lacksForm = image.isArrayed && this.instruction.op === Op.ImageSample && (offset ?? bias) !== undefined
    if (!lacksForm) return this.sampleForm()
    const scale = bias && builder.unary(Op.Exp2, bias)
    const gradients = ['dFdx', 'dFdy'].map((name) => target.call(Op.Derivative, name, type, [position]))
    return ['textureGrad', ...gradients.map((each) => (scale ? builder.emit(Op.Scale, type, [each, scale]) : each))]
  }

  private call(name: string, operands: Instruction[]): Instruction {
    const { op, type } = this.instruction
    return this.target.call(op, name, type, [this.pair.uniform, ...operands])
  }

  private sizeAt(lod: Instruction | undefined): Instruction {
    const { target, image } = this
    const type = vectorOf(I32, image.dimension === '3d' || image.isArrayed ? 3 : 2)
    const size = target.call(Op.ImageSize, 'textureSize', type, [this.pair.uniform, this.level(lod)])
    return target.builder.convert(size, U32)
  }

  private level(lod: Instruction | undefined): Instruction {
    const { builder } = this.target
    return lod === undefined ? builder.constants.int(0) : builder.convert(lod, I32)
  }

  private joined(parts: Instruction[]): Instruction {
    if (parts.length === 1) return parts[0]
    const width = parts.reduce((sum, { type }) => sum + widthOf(type), 0)
    return this.target.builder.construct(vectorOf(scalarOf(parts[0].type), width), parts)
  }
}
