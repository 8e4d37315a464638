/** Reading and writing single texels. The IR's always have four components, whatever the texture's `<T>`. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { AtomicOperation, ImageRole } from '../../../ir/payloads.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { assemble, flatten } from '../../emit/convert.ts'
import { Place } from '../../emit/place.ts'
import { hasRows, irScalarOf } from '../../emit/values.ts'
import { Modifier } from '../../types/modifiers.ts'
import { leafCount, type ObjectType, type Type, typeName } from '../../types/types.ts'
import { clampBetween, componentsOfVector, leadingComponents } from '../emit.ts'

/** The operands of one access to an image, gathered by role. */
export class ImageOperands {
  readonly roles: ImageRole[] = ['image']
  readonly operands: Instruction[]
  readonly image: ir.ImageType

  constructor(handle: Instruction) {
    this.operands = [handle]
    this.image = handle.type as ir.ImageType
  }

  add(role: ImageRole, operand: Instruction): this {
    this.roles.push(role)
    this.operands.push(operand)
    return this
  }

  get texelType(): ir.Type {
    return ir.vectorOf(this.image.texel, 4)
  }

  emit(builder: Builder, op: Op, type: ir.Type, component = 0): Instruction {
    return builder.emit(op, type, this.operands, { roles: this.roles, component, isSparse: false })
  }

  /** Gives the result, and the bool that says whether its memory was mapped. */
  emitSparse(builder: Builder, op: Op, type: ir.Type, component = 0): [Instruction, Instruction] {
    const pairType = builder.module.types.pair(ir.U32, type)
    const pair = builder.emit(op, pairType, this.operands, { roles: this.roles, component, isSparse: true })
    return [builder.extract(pair, 1), builder.emit(Op.IsResident, ir.BOOL, [builder.extract(pair, 0)])]
  }

  /** HLSL's status is opaque, so here it is 1 for mapped memory and else 0. */
  read(builder: Builder, op: Op, type: ir.Type, status: Place | undefined, component = 0): Instruction {
    if (status === undefined) return this.emit(builder, op, type, component)
    const [result, isResident] = this.emitSparse(builder, op, type, component)
    status.store(builder.convert(isResident, ir.U32))
    return result
  }
}

export function elementFromTexel(context: EmitContext, texel: Instruction, element: Type): Instruction {
  const { builder } = context
  if (element.kind !== 'numeric' || hasRows(element))
    return assemble(context, element, componentsOfVector(builder, texel))
  return builder.convert(leadingComponents(builder, texel, element.size), irScalarOf(context, element))
}

const PADDINGS = [[], [0, 0, 0, 0], [0, 1, 0, 0], [0, 1, 2, 0]]

function texelFromElement(context: EmitContext, value: Instruction, element: Type, scalar: ir.ScalarType): Instruction {
  const { builder } = context
  const components =
    element.kind === 'numeric' && !hasRows(element)
      ? builder.convert(value, scalar)
      : builder.vector(flatten(context, value, element, []).map((leaf) => builder.convert(leaf, scalar)))
  const width = ir.widthOf(components.type)
  return width === 4 ? components : builder.swizzle(components, PADDINGS[width])
}

/** `level` is the sample of a multisampled texture, else the mip level. */
function addressTexel(
  builder: Builder,
  handle: Instruction,
  coordinate: Instruction,
  level: Instruction | undefined,
): ImageOperands {
  const access = new ImageOperands(handle).add('coordinate', coordinate)
  const { isMultisampled, isStorage, dimension } = access.image
  if (isMultisampled) return access.add('sample', level ?? builder.constants.uint(0))
  const hasLevels = !isStorage && dimension !== 'buffer' && dimension !== 'subpass'
  return hasLevels ? access.add('lod', level ?? builder.constants.uint(0)) : access
}

export function loadTexel(
  context: EmitContext,
  handle: Instruction,
  element: Type,
  coordinate: Instruction,
  level: Instruction | undefined,
  status?: Place,
): Instruction {
  const access = addressTexel(context.builder, handle, coordinate, level)
  const { isStorage, dimension } = access.image
  const op = isStorage && dimension !== 'subpass' ? Op.ImageRead : Op.ImageFetch
  return elementFromTexel(context, access.read(context.builder, op, access.texelType, status), element)
}

class TexelPlace extends Place {
  private readonly handle: Instruction
  private readonly coordinate: Instruction
  private readonly level: Instruction | undefined
  /** For a `unorm` or `snorm` buffer, which a target may keep in plain floats. */
  private readonly lowest: number | undefined

  constructor(
    context: EmitContext,
    type: Type,
    handle: Instruction,
    coordinate: Instruction,
    level: Instruction | undefined,
    lowest: number | undefined,
  ) {
    super(context, type)
    this.handle = handle
    this.coordinate = coordinate
    this.level = level
    this.lowest = lowest
  }

  private get image(): ir.ImageType {
    return this.handle.type as ir.ImageType
  }

  override get isImmutable(): boolean {
    return !this.image.isStorage
  }

  /** A texture is left out: WebGPU can seldom both read and write one, which an `out` argument must not call for. */
  override get memory(): Place['memory'] {
    return this.image.isStorage && this.image.dimension === 'buffer' ? 'shared' : undefined
  }

  load(): Instruction {
    return loadTexel(this.context, this.handle, this.type, this.coordinate, this.level)
  }

  store(value: Instruction): void {
    const { builder } = this.context
    const texel = texelFromElement(this.context, value, this.type, this.image.texel)
    addressTexel(builder, this.handle, this.coordinate, this.level)
      .add('value', this.lowest === undefined ? texel : clampBetween(builder, texel, this.lowest, 1))
      .emit(builder, Op.ImageWrite, ir.VOID)
  }

  override atomic(operation: AtomicOperation, value: Instruction, comparand?: Instruction): Instruction | undefined {
    const { builder } = this.context
    const { isStorage, isMultisampled, texel } = this.image
    if (!isStorage) return undefined
    if (isMultisampled || value.type !== texel) {
      const kind = isMultisampled ? 'multisampled textures' : `texels of '${typeName(this.type)}'`
      this.context.reporter.fail('unsupported', `atomic operations on ${kind} are not supported`, builder.at)
    }
    const operands = [this.handle, this.coordinate, value]
    if (comparand !== undefined) operands.push(comparand)
    return builder.append(Op.ImageAtomic, texel, operands, operation)
  }

  /** A texel with one component is its own `.x`, so atomics work on that too. */
  protected override elementPlace(index: Instruction, type: Type): Place {
    if (leafCount(this.type) !== 1) return super.elementPlace(index, type)
    return new TexelPlace(this.context, type, this.handle, this.coordinate, this.level, this.lowest)
  }
}

/** For `texture[coordinate]`, `.mips[level][coordinate]` and `.sample[level][coordinate]`. */
export function texelPlace(
  context: EmitContext,
  handle: Instruction,
  type: ObjectType,
  coordinate: Instruction,
  level: Instruction | undefined,
): Place {
  const place = new TexelPlace(context, type.element, handle, coordinate, level, lowestNormalized(type, handle))
  if (place.memory === 'shared') place.bufferElement = { handle, type, index: coordinate }
  return place
}

function lowestNormalized({ elementModifiers }: ObjectType, handle: Instruction): number | undefined {
  const { dimension, texel } = handle.type as ir.ImageType
  if (dimension !== 'buffer' || texel !== ir.F32) return undefined
  if (elementModifiers & Modifier.Unorm) return 0
  return elementModifiers & Modifier.Snorm ? -1 : undefined
}
