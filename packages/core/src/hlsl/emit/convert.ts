/** Every conversion between HLSL types, and the one routine that flattens values to their leaves. */
import type { Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { partType, scalarOf } from '../../ir/types.ts'
import type { NumericType } from '../types/numeric.ts'
import { isBlockObject } from '../types/objects.ts'
import {
  type Field,
  holdsObjects,
  innermost,
  leafCount,
  numericOf,
  sameType,
  type StructType,
  type Type,
} from '../types/types.ts'
import { readBits, writeBits } from './bit-fields.ts'
import type { EmitContext } from './context.ts'
import { componentOf, componentsOf, fromComponents, hasRows, irScalarOf, mapRows } from './values.ts'

export function convertValue(context: EmitContext, value: Instruction, from: Type, to: Type): Instruction {
  if (from === to) return value
  const source = numericOf(from)
  const target = numericOf(to)
  if (source !== undefined && target !== undefined) return convertNumeric(context, value, source, target)
  if (to.kind === 'object' || sameType(from, to) || (to.kind === 'array' && to.length === 0)) return value
  if (source?.size === 1) return fill(context, to, value)
  if (from.kind === 'object' && isBlockObject(from.traits)) return convertValue(context, value, from.element, to)
  if (from.kind === 'array' && to.kind === 'array' && holdsBlocks(from) && !holdsObjects(to)) {
    context.requireFlattenable(to.length)
    const { builder } = context
    const elements = Array.from({ length: to.length }, (_, i) =>
      convertValue(context, builder.extract(value, i), from.element, to.element),
    )
    return builder.construct(context.irType(to), elements)
  }
  return assemble(context, to, flatten(context, value, from, [], leafCount(to)))
}

function holdsBlocks(array: Type): boolean {
  const element = innermost(array)
  return element.kind === 'object' && isBlockObject(element.traits)
}

function convertNumeric(context: EmitContext, value: Instruction, from: NumericType, to: NumericType): Instruction {
  if (from.size === 1) return fill(context, to, value)
  const { builder } = context
  const scalar = irScalarOf(context, to)
  const reshaped = reshape(context, value, from, to.withScalar(from))
  if (scalarOf(reshaped.type) === scalar) return reshaped
  if (!hasRows(to)) return builder.convert(reshaped, scalar)
  return mapRows(context, to, [reshaped], ([row]) => builder.convert(row, scalar))
}

const FIRST_COMPONENTS = [[], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3]]

/** A smaller matrix is the top left corner; anything else takes the components in order. */
function reshape(context: EmitContext, value: Instruction, from: NumericType, to: NumericType): Instruction {
  const { builder } = context
  if (from === to) return value
  if (!hasRows(from) && !hasRows(to)) {
    return from.size === to.size ? value : builder.swizzle(value, FIRST_COMPONENTS[to.size])
  }
  const isCorner = from.shape === to.shape && to.rows <= from.rows && to.columns <= from.columns
  if (isCorner && hasRows(to)) {
    return mapRows(context, to, [value], ([row]) => builder.swizzle(row, FIRST_COMPONENTS[to.columns]))
  }
  const scalars: Instruction[] = []
  for (let i = 0; i < to.size; i++) {
    const index = isCorner ? Math.floor(i / to.columns) * from.columns + (i % to.columns) : i
    scalars.push(componentOf(context, value, from, index))
  }
  return fromComponents(context, to, scalars)
}

/** A value of `type` with `scalar` converted into each of its leaves. Objects are left unset. */
export function fill(context: EmitContext, type: Type, scalar: Instruction): Instruction {
  const { builder } = context
  const numeric = numericOf(type)
  if (numeric !== undefined) {
    const component = builder.convert(scalar, irScalarOf(context, numeric))
    if (!hasRows(numeric)) return builder.splat(component, numeric.size)
    return repeat(context, type, builder.splat(component, numeric.columns), numeric.rows)
  }
  if (type.kind === 'array') return repeat(context, type, fill(context, type.element, scalar), type.length)
  if (type.kind === 'struct') return buildStruct(context, type, (field) => fill(context, field.type, scalar))
  if (type.kind === 'object' && isBlockObject(type.traits)) return fill(context, type.element, scalar)
  return context.newObject(type)
}

export function zeroOf(context: EmitContext, type: Type): Instruction {
  return fill(context, type, context.builder.constants.int(0))
}

function repeat(context: EmitContext, type: Type, part: Instruction, count: number): Instruction {
  context.requireFlattenable(count)
  const parts = [part]
  while (parts.length < count) parts.push(part)
  return context.builder.construct(context.irType(type), parts)
}

/** Appends the scalars and objects of a value to `leaves`, stopping once there are `wanted`. */
export function flatten(
  context: EmitContext,
  value: Instruction,
  type: Type,
  leaves: Instruction[],
  wanted = Infinity,
): Instruction[] {
  const { builder } = context
  if (type.kind === 'numeric' && type.size > 1) {
    leaves.push(...componentsOf(context, value, type))
  } else if (leafCount(type) === 0) {
    return leaves
  } else if (type.kind === 'array') {
    for (let i = 0; i < type.length && leaves.length < wanted; i++) {
      flatten(context, builder.extract(value, i), type.element, leaves, wanted)
    }
  } else if (type.kind === 'struct') {
    for (const field of type.fields) {
      if (leaves.length >= wanted) break
      flatten(context, fieldOf(context, value, field), field.type, leaves, wanted)
    }
  } else {
    leaves.push(value)
  }
  return leaves
}

/** The inverse of `flatten`, converting each scalar. Leaves that run out are zero. */
export function assemble(context: EmitContext, type: Type, leaves: readonly Instruction[]): Instruction {
  const { builder } = context
  let next = 0
  function take(part: Type): Instruction {
    if (next >= leaves.length || leafCount(part) === 0) return zeroOf(context, part)
    const numeric = numericOf(part)
    if (numeric !== undefined) {
      const scalar = irScalarOf(context, numeric)
      const scalars: Instruction[] = []
      while (scalars.length < numeric.size) {
        scalars.push(
          next < leaves.length ? builder.convert(leaves[next++], scalar) : builder.constants.scalar(scalar, 0),
        )
      }
      return fromComponents(context, numeric, scalars)
    }
    if (part.kind === 'struct') return buildStruct(context, part, (field) => take(field.type))
    if (part.kind !== 'array') return leaves[next++]
    const elements: Instruction[] = []
    while (elements.length < part.length) elements.push(take(part.element))
    return builder.construct(context.irType(part), elements)
  }
  return take(type)
}

export function fieldOf(context: EmitContext, struct: Instruction, field: Field): Instruction {
  const slot = context.builder.extract(struct, field.slot)
  return field.bits === undefined ? slot : readBits(context, slot, field)
}

/** Asks for the fields in order, and packs the bit-fields. */
export function buildStruct(
  context: EmitContext,
  type: StructType,
  valueOf: (field: Field) => Instruction,
): Instruction {
  const { builder } = context
  const irType = context.irType(type)
  const slots: Instruction[] = []
  for (const field of type.fields) {
    const value = valueOf(field)
    if (field.bits === undefined) {
      slots.push(value)
    } else {
      const word = slots[field.slot] ?? builder.constants.splat(partType(irType, field.slot), 0)
      slots[field.slot] = writeBits(context, word, field, value)
    }
  }
  return builder.emit(Op.Construct, irType, slots)
}
