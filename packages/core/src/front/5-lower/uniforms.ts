/** The IR's resources for what the application supplies, and the places of uniform variables. */
import { decorationsOf } from '../../hlsl/emit/inline-spirv.ts'
import { Place } from '../../hlsl/emit/place.ts'
import type { MemoryLayout } from '../../hlsl/types/layout.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import type { ArrayType, Field, Type } from '../../hlsl/types/types.ts'
import { createBindingPoint, type Instruction, type Resource } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { RAY_QUERY } from '../../ir/types.ts'
import type { Variable } from '../3-check/tree.ts'
import { numbersOf } from '../4-interface/bindings/descriptors.ts'
import { warnOfGlslangOffsets } from '../4-interface/glslang-offsets.ts'
import { imageFormatOf } from '../4-interface/image-formats.ts'
import {
  bufferLayoutOf,
  type ResourceDeclaration,
  type ResourcePlan,
  type UniformNode,
} from '../4-interface/resources.ts'
import type { Lowering } from './lowering.ts'
import { inRange } from './places/basic-places.ts'
import { blockPlace } from './places/buffer-place.ts'

interface LoweredResource {
  readonly resource: Resource
  /** For a constant buffer. */
  readonly layout: MemoryLayout | undefined
  block: Place | undefined
}

export class Uniforms {
  /** The members of constant buffers that the code names. */
  readonly readMembers = new Set<Field>()
  private readonly context: Lowering
  private readonly plan: ResourcePlan
  private readonly lowered = new Map<ResourceDeclaration, LoweredResource>()
  private readonly roots = new Map<Variable, Place>()

  constructor(context: Lowering, plan: ResourcePlan) {
    this.context = context
    this.plan = plan
    for (const declaration of plan.declarations) this.lowered.set(declaration, this.lower(declaration))
  }

  private lower(declaration: ResourceDeclaration): LoweredResource {
    const { types, options, reporter, module, style } = this.context
    const { name, type, role, dimensions, point, counterPoint, start } = declaration
    const { traits } = type
    const layout = isBlockObject(traits) ? bufferLayoutOf(type, role, options) : undefined
    const fault = (traits.family === 'structuredBuffer' ? types.bufferLayout(type) : layout)?.fault
    if (fault !== undefined) reporter.fail('bad-layout', fault.message, fault.where)
    if (options.layout === 'glslang' && layout !== undefined) warnOfGlslangOffsets(layout, reporter)
    const handle = layout === undefined ? types.handle(type) : module.types.buffer(types.storedStruct(layout).type)
    const descriptorKind = traits.family === 'constantBuffer' ? 'uniform' : 'storage'
    const resource: Resource = {
      name,
      type: handle,
      dimensions,
      bufferKind: handle.kind !== 'buffer' ? undefined : role === 'descriptor' ? descriptorKind : role,
      isWritable: traits.isWritable,
      isCoherent: (declaration.modifiers & Modifier.GloballyCoherent) !== 0,
      isRasterizerOrdered: traits.isRasterizerOrdered,
      isComparison: traits.isComparison,
      format: imageFormatOf(declaration, style.needsImageFormats, options, reporter),
      inputAttachmentIndex:
        traits.dimension === 'subpass'
          ? (numbersOf(declaration, 'vk::input_attachment_index', reporter)[0] ?? 0)
          : undefined,
      counter: undefined,
      point,
      decorations: decorationsOf(this.context, declaration.attributes),
      at: start,
    }
    if (counterPoint !== undefined) {
      resource.counter = { ...resource, name: counterPoint.name, point: counterPoint, type: types.counter() }
    }
    module.resources.push(resource)
    return { resource, layout, block: undefined }
  }

  placeOf(variable: Variable): Place {
    let place = this.roots.get(variable)
    if (place === undefined) {
      const node = this.plan.nodes.get(variable)!
      place = this.placeAt(node, variable.type, [])
      // A member's place holds a pointer of the current function.
      if (node.kind !== 'data') this.roots.set(variable, place)
    }
    return place
  }

  /** `indices` are those into the arrays around the node. */
  placeAt(node: UniformNode, type: Type, indices: readonly Instruction[]): Place {
    if (node.kind === 'data') {
      const block = this.lowered.get(node.block)!
      this.readMembers.add(node.field)
      block.block ??= this.blockAt(block, [])
      return indices.reduce((place, index) => place.element(index), block.block.field(node.field))
    }
    const lowered = node.kind === 'resource' ? this.lowered.get(node.declaration)! : undefined
    if (lowered?.layout !== undefined && type.kind !== 'array') return this.blockAt(lowered, indices)
    return new ResourcesPlace(this, this.context, type, node, indices, lowered)
  }

  private blockAt({ resource, layout }: LoweredResource, indices: readonly Instruction[]): Place {
    const { builder } = this.context
    return blockPlace(this.context, layout!, () => builder.append(Op.Resource, resource.type, [...indices], resource))
  }
}

/** A resource, or an array or a struct that holds some. */
class ResourcesPlace extends Place {
  private readonly uniforms: Uniforms
  private readonly node: UniformNode
  private readonly indices: readonly Instruction[]
  private readonly lowered: LoweredResource | undefined

  constructor(
    uniforms: Uniforms,
    context: Lowering,
    type: Type,
    node: UniformNode,
    indices: readonly Instruction[],
    lowered: LoweredResource | undefined,
  ) {
    super(context, type)
    this.uniforms = uniforms
    this.node = node
    this.indices = indices
    this.lowered = lowered
  }

  override get isGlobal(): boolean {
    return this.indices.length === 0
  }

  override get isImmutable(): boolean {
    return true
  }

  load(): Instruction {
    const { context, type, lowered } = this
    const { builder } = context
    const irType = context.irType(type)
    if (lowered !== undefined && lowered.layout === undefined) {
      return builder.append(Op.Resource, irType, this.indices.slice(), lowered.resource)
    }
    if (type.kind === 'struct') {
      const slots = type.slots.map((field) => this.slotPlace(field).load())
      return builder.construct(irType, slots)
    }
    const { length } = type as ArrayType
    if (length === 0)
      context.reporter.fail('unsupported', 'copying this unbounded array is not supported yet', builder.at)
    context.requireFlattenable(length)
    const elements = Array.from({ length }, (_, i) => this.element(builder.constants.int(i)).load())
    return builder.construct(irType, elements)
  }

  /** The checker lets nothing assign to a uniform. */
  store(): void {}

  protected override slotPlace(field: Field): Place {
    const { slots } = this.node as UniformNode & { kind: 'struct' }
    return this.uniforms.placeAt(slots[field.slot], field.type, this.indices)
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const checked = inRange(this.context, index, (this.type as ArrayType).length)
    const { node } = this
    if (node.kind === 'array') {
      const element = index.op === Op.Constant ? node.elements[index.data as number] : undefined
      return element === undefined ? super.elementPlace(index, type) : this.uniforms.placeAt(element, type, [])
    }
    return this.uniforms.placeAt(node, type, [...this.indices, checked])
  }
}

/** Each declaration of a ray query is a resource of its own, so that its variables can hold handles. */
export function newRayQuery({ builder, module }: Lowering): Instruction {
  const resource: Resource = {
    name: 'rayQuery',
    type: RAY_QUERY,
    dimensions: [],
    bufferKind: undefined,
    isWritable: true,
    isCoherent: false,
    isRasterizerOrdered: false,
    isComparison: false,
    format: 'Unknown',
    inputAttachmentIndex: undefined,
    counter: undefined,
    point: createBindingPoint('rayQuery'),
    at: builder.at,
  }
  module.resources.push(resource)
  return builder.append(Op.Resource, RAY_QUERY, [], resource)
}
