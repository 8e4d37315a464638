import type { Instruction, Resource } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ImageAccess } from '../../../ir/payloads.ts'
import { isSplatOf } from '../../../ir/rewrite.ts'
import { F32, I32, scalarOf, U32, vectorOf, VOID } from '../../../ir/types.ts'
import { ImageCall, isImmediateOffset } from '../../text/image-call.ts'
import { elementIndex } from '../../text/resource-arrays.ts'
import type { Target } from '../target.ts'
import type { Handles } from './textures.ts'

export function raiseImageOperation(target: Target, handles: Handles, instruction: Instruction): Instruction {
  const call = new TextureCall(target, handles, instruction)
  switch (instruction.op) {
    case Op.ImageSize:
      return call.size()
    case Op.ImageLevels:
      return call.count('textureNumLevels')
    case Op.ImageSamples:
      return call.count('textureNumSamples')
    case Op.ImageFetch:
    case Op.ImageRead:
      return call.load()
    case Op.ImageWrite:
      return call.store()
    case Op.ImageGather:
      return call.gather()
    default:
      return call.sample()
  }
}

/** Rewrites one operation on an image as calls of WGSL's texture functions. */
class TextureCall extends ImageCall<Target> {
  private readonly handles: Handles
  private readonly texture: Instruction
  private readonly isDepth: boolean

  constructor(target: Target, handles: Handles, instruction: Instruction) {
    super(target, instruction)
    const resource = instruction.operands[0].data as Resource
    this.handles = handles
    this.texture = handles.textures.get(resource)![elementIndex(instruction.operands[0])]
    this.isDepth = handles.depthTextures.has(resource)
  }

  count(name: string): Instruction {
    return this.target.call(Op.ImageLevels, name, U32, [this.texture])
  }

  size(): Instruction {
    const { builder } = this.target
    const { dimension, isArrayed } = this.image
    const level = this.instruction.operands.slice(1).filter((lod) => !isSplatOf(lod, 0))
    const size = this.dimensions(level)
    const own = dimension === '1d' ? builder.extract(size, 0) : size
    return isArrayed ? builder.construct(this.instruction.type, [own, this.count('textureNumLayers')]) : own
  }

  load(): Instruction {
    const { builder } = this.target
    const [position, ...layer] = this.coordinates()
    const offset = this.planar('offset')
    const moved = offset && builder.binary(Op.Add, position, builder.convert(offset, scalarOf(position.type)))
    const operands = [this.texture, moved ?? position, ...layer]
    if (!this.image.isStorage) operands.push(this.operand('sample') ?? this.operand('lod') ?? builder.constants.int(0))
    return this.texel('textureLoad', operands)
  }

  store(): Instruction {
    return this.target.call(Op.ImageWrite, 'textureStore', VOID, [
      this.texture,
      ...this.coordinates(),
      this.operand('value')!,
    ])
  }

  sample(): Instruction {
    const { target, instruction } = this
    if (this.image.texel.class !== 'float') target.refuse('sampling of integer textures', instruction.at, "use 'Load'")
    const offset = this.sampleOffset()
    const [name, ...extra] = this.sampleForm()
    const operands = [this.texture, this.sampler(), ...this.coordinates(), ...extra, ...this.immediate(offset)]
    return this.operand('reference') === undefined
      ? this.texel(name, operands)
      : target.call(instruction.op, name, F32, operands)
  }

  override gather(): Instruction {
    const { builder } = this.target
    const { type, data } = this.instruction
    const { component } = data as ImageAccess
    if (this.isDepth && component > 0 && this.operand('reference') === undefined) {
      return builder.constants.splat(type, component === 3 ? 1 : 0)
    }
    return super.gather()
  }

  protected gatherAt([position, ...layer]: Instruction[], offset: Instruction | undefined): Instruction {
    const { target } = this
    const { builder } = target
    const { type, data } = this.instruction
    let moved = position
    const isImmediate = offset === undefined || isImmediateOffset(offset)
    if (!isImmediate) {
      const step = builder.binary(Op.Divide, builder.convert(offset, F32), builder.convert(this.dimensions([]), F32))
      moved = builder.binary(Op.Add, position, step)
    }
    const reference = this.operand('reference')
    const operands = [this.texture, this.sampler(), moved, ...layer]
    if (reference !== undefined) operands.push(reference)
    if (isImmediate) operands.push(...this.immediate(offset))
    if (!this.isDepth) operands.unshift(builder.constants.int((data as ImageAccess).component))
    return target.call(
      Op.ImageGather,
      reference === undefined ? 'textureGather' : 'textureGatherCompare',
      type,
      operands,
    )
  }

  /** The function, and its arguments between the coordinates and the offset. */
  private sampleForm(): [string, ...Instruction[]] {
    const { target, isDepth } = this
    const { at } = this.instruction
    const reference = this.operand('reference')
    const lod = this.operand('lod')
    const bias = this.operand('bias')
    const gradientX = this.planar('gradientX')
    if (isDepth && (bias !== undefined || gradientX !== undefined)) {
      target.refuse('bias or gradients for a texture that is used in comparisons', at)
    }
    if (reference !== undefined) {
      if (lod === undefined) return ['textureSampleCompare', reference]
      if (!isSplatOf(lod, 0)) target.refuse('comparisons at a chosen level', at, "use 'SampleCmpLevelZero'")
      return ['textureSampleCompareLevel', reference]
    }
    // A depth texture takes a whole level and any other a float, and the literal `0` is both.
    if (lod !== undefined && isSplatOf(lod, 0) && this.mayBeDepth()) {
      return ['textureSampleLevel', target.module.constants.int(0)]
    }
    if (lod !== undefined) return ['textureSampleLevel', isDepth ? this.nearest(lod) : lod]
    if (gradientX !== undefined) return ['textureSampleGrad', gradientX, this.planar('gradientY')!]
    return bias === undefined ? ['textureSample'] : ['textureSampleBias', bias]
  }

  /** A depth texture gives one float, where the IR expects four. */
  private texel(name: string, operands: Instruction[]): Instruction {
    const { target } = this
    const { op, type } = this.instruction
    if (this.mayBeDepth()) return target.call(Op.Convert, 'vec4f', type, [target.call(op, name, type, operands)])
    if (!this.isDepth) return target.call(op, name, type, operands)
    const rest = [0, 0, 1].map((value) => target.module.constants.float(value))
    return target.builder.construct(type, [target.call(op, name, F32, operands), ...rest])
  }

  /** An engine declares the textures of an embedded stage, so the text has to be right for a depth texture too. */
  private mayBeDepth(): boolean {
    return this.target.embedder !== undefined && !this.isDepth && this.image.texel === F32
  }

  private dimensions(level: Instruction[]): Instruction {
    const type = vectorOf(U32, this.image.dimension === '3d' ? 3 : 2)
    return this.target.call(Op.ImageSize, 'textureDimensions', type, [this.texture, ...level])
  }

  private sampler(): Instruction {
    const handle = this.operand('sampler') ?? this.instruction.operands[0]
    return this.handles.samplers.get(handle.data as Resource)![elementIndex(handle)]
  }

  private immediate(offset: Instruction | undefined): Instruction[] {
    return offset === undefined || isSplatOf(offset, 0) ? [] : [offset]
  }

  protected nearest(value: Instruction): Instruction {
    const { builder } = this.target
    if (value.op === Op.Convert && scalarOf(value.operands[0].type).class !== 'float') return value.operands[0]
    return builder.convert(builder.unary(Op.RoundEven, value), I32)
  }
}
