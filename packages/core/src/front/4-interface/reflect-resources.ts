/** The reflection of buffers, textures, samplers and constants. */
import type { CompileOptions } from '../../api/options.ts'
import type { EffectHints, Layout, Member, Resource, SpecConstant } from '../../api/reflection.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { MemoryLayout } from '../../hlsl/types/layout.ts'
import { concrete, FLOAT, INT, type NumericType, UINT } from '../../hlsl/types/numeric.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import {
  dimensionsOf,
  type Field,
  findAttribute,
  innermost,
  numericOf,
  type Type,
  typeName,
} from '../../hlsl/types/types.ts'
import type { ReflectedBinding } from '../../ir/back-end.ts'
import type { BindingPoint } from '../../ir/module.ts'
import { plainScalar } from '../3-check/expressions/plain-values.ts'
import type { Program, Variable } from '../3-check/tree.ts'
import type { Descriptor } from './bindings/descriptors.ts'
import { heapKindOf } from './bindings/heaps.ts'
import { hasImageFormat, imageFormatOf } from './image-formats.ts'
import {
  bufferLayoutOf,
  type ResourceDeclaration,
  resourceKindOf,
  type ResourcePlan,
  type UniformNode,
} from './resources.ts'

export function reflectDescriptor(descriptor: Descriptor, options: CompileOptions, reporter: Reporter): Resource {
  const { declaration, point, isCounter, isUsed } = descriptor
  const { dimensions, type } = declaration
  const reflected: Resource = {
    name: point.name,
    type: isCounter ? 'int' : declaration.spelling,
    kind: resourceKindOf(declaration),
    set: point.set,
    binding: point.binding,
    count: dimensions.includes(0) ? 'unbounded' : dimensions.reduce((product, length) => product * length, 1),
    used: isUsed,
    writable: type.traits.isWritable,
  }
  const layout = isCounter ? { type: 'int', size: 4 } : reflectBuffer(declaration, options)
  if (layout !== undefined) reflected.layout = layout
  if (declaration.isHeapView) reflected.heap = heapKindOf(descriptor)
  if (hasImageFormat(type)) reflected.format = imageFormatOf(declaration, false, options, reporter)
  if (!isCounter) addHints(reflected, declaration)
  return reflected
}

/** Adds what is known of each variable that became a member of a constant buffer. */
export function reflectUniforms(
  { nodes }: ResourcePlan,
  readMembers: ReadonlySet<Field>,
  reflected: ReadonlyMap<BindingPoint, ReflectedBinding>,
): void {
  const visit = (node: UniformNode, variable?: Variable): void => {
    if (node.kind === 'struct') node.slots.forEach((slot) => visit(slot))
    if (node.kind === 'array') node.elements.forEach((element) => visit(element))
    if (node.kind !== 'data') return
    const buffer = reflected.get(node.block.point)
    if (buffer === undefined) return
    const member = buffer.layout!.members![node.field.slot]
    if (variable !== undefined) addHints(member, variable)
    if ('used' in buffer && buffer.used && !readMembers.has(node.field)) (buffer.unusedMembers ??= []).push(member.name)
  }
  nodes.forEach(visit)
}

function addHints(reflected: EffectHints, { semantic, hints }: Variable | ResourceDeclaration): void {
  if (semantic !== undefined) reflected.semantic = semantic.text
  Object.assign(reflected, hints)
}

export function reflectBuffer({ type, role }: ResourceDeclaration, options: CompileOptions): Layout | undefined {
  if (type.traits.family !== 'structuredBuffer' && !isBlockObject(type.traits)) return undefined
  const layout = bufferLayoutOf(type, role, options)
  if (layout.element === undefined) return describe(layout, { type: '', size: 0 })
  const element = describe(layout.element, { type: '', size: 0 })
  element.size = layout.stride
  return element
}

function describe<T extends Layout>(layout: MemoryLayout, described: T): T {
  described.type = storedName(layout.type)
  described.size = layout.size
  if (layout.element !== undefined) described.arrayStride = layout.stride
  let inner = layout
  while (inner.element !== undefined) inner = inner.element
  if (inner.type.kind === 'numeric' && inner.type.shape === 'matrix') {
    described.matrixStride = inner.stride
    described.rowMajor = inner.rowMajor
  } else if (inner.type.kind === 'struct') {
    described.members = inner.members.map(({ field, offset, layout: own }) =>
      describe<Member>(own, { name: field.name, offset, type: '', size: 0 }),
    )
  }
  return described
}

const WIDE_SCALARS: Partial<Record<NumericType['class'], NumericType>> = { float: FLOAT, int: INT, uint: UINT }

/** A `half` that takes 32 bits is called `float`, and an enum by its integer, so that the name tells the bytes. */
function storedName(type: Type): string {
  const numeric = numericOf(innermost(type))
  if (numeric === undefined) return typeName(type)
  const { name } = numeric.bits === 32 ? numeric.withScalar(WIDE_SCALARS[numeric.class] ?? numeric) : numeric
  return type.kind === 'array' ? `${name}[${dimensionsOf(type).join('][')}]` : name
}

export function reflectSpecConstants(program: Program): SpecConstant[] {
  const constants: SpecConstant[] = []
  for (const variable of program.globals) {
    const { name, storage, initializer } = variable
    if (storage !== 'specConstant' || initializer?.kind !== 'constant') continue
    const type = concrete(numericOf(variable.type)!)
    const id = Number(findAttribute(variable, 'vk::constant_id')!.arguments[0])
    constants.push({ name, id, type: type.name, default: plainScalar(initializer.value, type) })
  }
  return constants
}
