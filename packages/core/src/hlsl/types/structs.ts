import { type Span, WHOLE_FILE } from '../../diagnostics/span.ts'
import { emptyList } from '../../lists.ts'
import { Modifier } from './modifiers.ts'
import { FLOAT } from './numeric.ts'
import {
  type Declared,
  dimensionsOf,
  type Field,
  holdsObjects,
  holdsSpirvTypes,
  innermost,
  leafCount,
  numericOf,
  type StructType,
  type Type,
} from './types.ts'

export const NOWHERE: Span = { start: WHOLE_FILE, end: WHOLE_FILE }
export const NONE: readonly never[] = []

export function createStruct(name: string, span: Span): StructType {
  const { start, end } = span
  return {
    kind: 'struct',
    name,
    fields: emptyList(),
    slots: emptyList(),
    isComplete: false,
    isLastWordClosed: false,
    leafCount: 0,
    holdsObjects: false,
    holdsSpirvTypes: false,
    fieldCount: 0,
    depth: 1,
    start,
    end,
  }
}

/** A declaration with nothing but a name and a type. */
export function plainDeclared(name: string, type: Type, span: Span = NOWHERE): Declared {
  return {
    name,
    type,
    modifiers: Modifier.None,
    attributes: NONE,
    semantic: undefined,
    registers: NONE,
    packOffset: undefined,
    start: span.start,
    end: span.end,
  }
}

export function addField(struct: StructType, declared: Declared, bitWidth?: number, isBase = false): Field {
  const sharedOffset = bitWidth === undefined ? undefined : offsetInLastWord(struct, declared.type, bitWidth)
  const field: Field = {
    name: declared.name,
    type: declared.type,
    modifiers: declared.modifiers,
    attributes: declared.attributes,
    semantic: declared.semantic,
    registers: declared.registers,
    packOffset: declared.packOffset,
    hasDefaultMajorness: declared.hasDefaultMajorness,
    start: declared.start,
    end: declared.end,
    slot: sharedOffset === undefined ? struct.slots.length : struct.slots.length - 1,
    bits: bitWidth === undefined ? undefined : { offset: sharedOffset ?? 0, width: bitWidth },
    isBase,
  }
  struct.fields.push(field)
  struct.isLastWordClosed = false
  if (sharedOffset === undefined) struct.slots.push(field)
  struct.leafCount += leafCount(field.type)
  struct.holdsObjects ||= holdsObjects(field.type)
  struct.holdsSpirvTypes ||= holdsSpirvTypes(field.type)
  const inner = innermost(field.type)
  struct.fieldCount += 1 + (inner.kind === 'struct' ? inner.fieldCount : 0)
  if (field.type.kind !== 'numeric') struct.depth = Math.max(struct.depth, depthOf(field.type) + 1)
  return field
}

/** How many structs and arrays deep a type is. */
export function depthOf(type: Type): number {
  const inner = innermost(type)
  return dimensionsOf(type).length + (inner.kind === 'struct' ? inner.depth : 0)
}

/** A bit-field joins the one before it where both have types of one size and the bits fit. */
function offsetInLastWord(struct: StructType, type: Type, width: number): number | undefined {
  const last = struct.isLastWordClosed ? undefined : struct.fields.at(-1)
  const wordBits = numericOf(type)?.bits
  if (last?.bits === undefined || wordBits === undefined || numericOf(last.type)?.bits !== wordBits) return undefined
  const offset = last.bits.offset + last.bits.width
  return offset + width <= wordBits ? offset : undefined
}

/** The base fields that lead from `derived` to `base`, outermost first. */
export function pathToBase(derived: StructType, base: Type): Field[] | undefined {
  if (derived === base) return []
  for (const field of derived.fields) {
    if (!field.isBase) break
    const rest = pathToBase(field.type as StructType, base)
    if (rest !== undefined) return [field, ...rest]
  }
  return undefined
}

export type BuiltinStructName = 'RayDesc' | 'BuiltInTriangleIntersectionAttributes'

/** Each field is a name and a number of floats. */
const BUILTIN_STRUCT_FIELDS: Record<BuiltinStructName, Record<string, number>> = {
  RayDesc: { Origin: 3, TMin: 1, Direction: 3, TMax: 1 },
  BuiltInTriangleIntersectionAttributes: { barycentrics: 2 },
}
const builtinStructs: Partial<Record<BuiltinStructName, StructType>> = {}

export function builtinStructNames(): string[] {
  return Object.keys(BUILTIN_STRUCT_FIELDS)
}

export function isBuiltinStructName(name: string): name is BuiltinStructName {
  return Object.hasOwn(BUILTIN_STRUCT_FIELDS, name)
}

export function builtinStruct(name: BuiltinStructName): StructType {
  let struct = builtinStructs[name]
  if (struct === undefined) {
    struct = createStruct(name, NOWHERE)
    for (const [field, length] of Object.entries(BUILTIN_STRUCT_FIELDS[name])) {
      addField(struct, plainDeclared(field, FLOAT.vectorOrScalar(length)))
    }
    struct.isComplete = true
    builtinStructs[name] = struct
  }
  return struct
}
