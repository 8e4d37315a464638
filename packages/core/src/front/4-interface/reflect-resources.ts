/** The reflection of buffers, textures, samplers and constants. */
import type { CompileOptions } from '../../api/options.ts'
import type { Layout, Member, Resource, SpecConstant } from '../../api/reflection.ts'
import type { MemoryLayout } from '../../hlsl/types/layout.ts'
import { concrete, FLOAT, INT, type NumericType, UINT } from '../../hlsl/types/numeric.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import { dimensionsOf, findAttribute, innermost, numericOf, type Type, typeName } from '../../hlsl/types/types.ts'
import type { Program } from '../3-check/tree.ts'
import type { Descriptor } from './bindings.ts'
import { bufferLayoutOf, type ResourceDeclaration, resourceKindOf } from './resources.ts'

export function reflectDescriptor(descriptor: Descriptor, options: CompileOptions): Resource {
  const { declaration, point, isCounter, isUsed } = descriptor
  const { dimensions } = declaration
  const reflected: Resource = {
    name: point.name,
    type: isCounter ? 'int' : declaration.spelling,
    kind: resourceKindOf(declaration),
    set: point.set,
    binding: point.binding,
    count: dimensions.includes(0) ? 'unbounded' : dimensions.reduce((product, length) => product * length, 1),
    used: isUsed,
    writable: declaration.type.traits.isWritable,
  }
  const layout = isCounter ? { type: 'int', size: 4 } : reflectBuffer(declaration, options)
  if (layout !== undefined) reflected.layout = layout
  return reflected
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
    const value = Number(initializer.value)
    constants.push({ name, id, type: type.name, default: type.class === 'bool' ? value !== 0 : value })
  }
  return constants
}
