/** Maps HLSL's types to the IR's. A type has one form as a value, and another, with a layout, within a buffer. */
import type { CompileOptions } from '../../api/options.ts'
import type { EmitContext } from '../../hlsl/emit/context.ts'
import { addRequirements, decorationsOf, useNumbered } from '../../hlsl/emit/inline-spirv.ts'
import { hasRows } from '../../hlsl/emit/values.ts'
import { isHeapEntry } from '../../hlsl/types/heaps.ts'
import { isOneVector, type MemoryLayout, vectorCount } from '../../hlsl/types/layout.ts'
import { NUMERIC_TYPE_BOUND, type NumericType } from '../../hlsl/types/numeric.ts'
import { isBlockObject } from '../../hlsl/types/objects.ts'
import { sampledScalarOf } from '../../hlsl/types/texels.ts'
import {
  type Field,
  numericOf,
  type ObjectType,
  plainObject,
  type SpirvType,
  type StructType,
  type Type,
} from '../../hlsl/types/types.ts'
import { KnownOpcode, KnownStorageClass } from '../../ir/inline-spirv.ts'
import * as ir from '../../ir/types.ts'
import { objectTable } from '../../lists.ts'
import { bufferLayoutOf } from '../4-interface/resources.ts'

const SCALARS = {
  int: { 16: ir.I16, 32: ir.I32, 64: ir.I64 },
  uint: { 16: ir.U16, 32: ir.U32, 64: ir.U64 },
  float: { 16: ir.F16, 32: ir.F32, 64: ir.F64 },
  bool: { 16: ir.BOOL, 32: ir.BOOL, 64: ir.BOOL },
}

function scalarType(type: Pick<NumericType, 'class' | 'bits'>): ir.ScalarType {
  return SCALARS[type.class][type.bits]
}

/** By the id of a scalar or vector. These types belong to no module. */
const vectorTypes = objectTable<ir.Type>(NUMERIC_TYPE_BOUND)

function lowerVector(type: NumericType): ir.Type {
  return (vectorTypes[type.id] = ir.vectorOf(scalarType(type), type.size))
}

/** A bool takes a whole word in a buffer. */
export function storedScalarType(type: NumericType): ir.ScalarType {
  return type.class === 'bool' ? ir.U32 : scalarType(type)
}

/**
 * Whether a number is stored as an array of its rows or columns, because the targets' own types cannot describe it.
 * Vulkan counts a column-major matrix as whole strides, so one whose end is not padded is such an array too.
 */
export function isStoredAsVectors(layout: MemoryLayout, type: NumericType): boolean {
  if (!hasRows(type)) return !isOneVector(layout, type)
  return type.class !== 'float' || (layout.rowMajor && layout.size < type.rows * layout.stride)
}

const LAID_OUT = [KnownStorageClass.PhysicalStorageBuffer, KnownStorageClass.StorageBuffer]

interface StoredStruct {
  readonly type: ir.StructType
  /** By slot, its index among the members. One that takes no bytes has none, since Vulkan cannot lay it out. */
  readonly indices: readonly number[]
}

export class TypeLowering {
  private readonly context: EmitContext
  private readonly table: ir.TypeTable
  private readonly options: CompileOptions
  private readonly structs = new Map<StructType, ir.StructType>()
  private readonly storedStructs = new Map<MemoryLayout, StoredStruct>()
  private readonly arrayBlocks = new Map<string, ir.BufferType>()
  private readonly bufferLayouts = new Map<ObjectType, MemoryLayout>()
  private readonly handles = new Map<ObjectType, ir.HandleType>()

  constructor(context: EmitContext) {
    this.context = context
    this.table = context.module.types
    this.options = context.options
  }

  value(type: Type): ir.Type {
    if (type.kind === 'numeric' && type.rows === 1) return vectorTypes[type.id] ?? lowerVector(type)
    switch (type.kind) {
      case 'numeric':
        return this.numeric(type)
      case 'struct':
        return this.struct(type)
      case 'array':
        return this.table.array(this.value(type.element), type.length)
      case 'enum':
      case 'pointer':
        return scalarType(type.underlying)
      case 'spirv':
        return this.inline(type)
      case 'object':
        if (isHeapEntry(type)) return ir.U32
        return isBlockObject(type.traits) ? this.value(type.element) : this.handle(type)
      default:
        return ir.VOID
    }
  }

  private numeric(type: NumericType): ir.Type {
    const scalar = scalarType(type)
    if (!hasRows(type)) return ir.vectorOf(scalar, type.size)
    const row = ir.vectorOf(scalar, type.columns) as ir.VectorType
    return type.class === 'float' ? ir.matrixOf(row, type.rows) : this.table.array(row, type.rows)
  }

  private inline({ opcode, operands, size, attributes }: SpirvType): ir.Type {
    const { context } = this
    useNumbered(context, 'opcode', opcode, context.builder.at)
    addRequirements(context, attributes)
    const [first] = operands
    const storageClass = opcode === KnownOpcode.TypePointer && first?.kind === 'literal' ? first.value : undefined
    const lowered = operands.map((operand) => {
      if ('value' in operand) return { ...operand, type: scalarType(operand.type) }
      return LAID_OUT.includes(storageClass as KnownStorageClass) ? this.inMemory(operand) : this.value(operand)
    })
    return this.table.inline(opcode, lowered, size)
  }

  /** As it is stored in a structured buffer. */
  inMemory(element: Type): ir.Type {
    return this.stored(this.bufferLayout({ ...plainObject('RWStructuredBuffer'), element }).element!)
  }

  private struct(type: StructType): ir.StructType {
    let lowered = this.structs.get(type)
    if (lowered === undefined) {
      const members = type.slots.map((field) => ir.plainMember(field.name, this.value(field.type)))
      lowered = this.table.struct(type.name, members)
      this.structs.set(type, lowered)
    }
    return lowered
  }

  handle(type: ObjectType): ir.HandleType {
    let handle = this.handles.get(type)
    if (handle === undefined) this.handles.set(type, (handle = this.createHandle(type)))
    return handle
  }

  private createHandle(type: ObjectType): ir.HandleType {
    const { family, dimension, isArrayed, isMultisampled, isWritable, isCombined } = type.traits
    switch (family) {
      case 'texture': {
        const texel = scalarType(sampledScalarOf(type.element))
        return this.table.image({ dimension, isArrayed, isMultisampled, isStorage: isWritable, texel }, isCombined)
      }
      case 'structuredBuffer':
        return this.arrayBlock(type.name, this.bufferLayout(type))
      case 'byteBuffer':
        return this.arrayBlock(type.name, undefined)
      case 'accelerationStructure':
        return ir.ACCELERATION_STRUCTURE
      case 'rayQuery':
        return ir.RAY_QUERY
      default:
        return ir.SAMPLER
    }
  }

  bufferLayout(type: ObjectType): MemoryLayout {
    let layout = this.bufferLayouts.get(type)
    if (layout === undefined) this.bufferLayouts.set(type, (layout = bufferLayoutOf(type, 'descriptor', this.options)))
    return layout
  }

  /** A buffer that is one run-time array: of words, where there is no layout or its elements are empty. */
  private arrayBlock(name: string, layout: MemoryLayout | undefined): ir.BufferType {
    const member =
      layout === undefined || layout.stride === 0
        ? ir.plainMember('words', this.table.array(ir.U32, 0, 4))
        : this.storedMember('elements', 0, layout)
    const key = `${name} ${member.type.id} ${member.matrixStride} ${member.rowMajor}`
    let buffer = this.arrayBlocks.get(key)
    if (buffer === undefined)
      this.arrayBlocks.set(key, (buffer = this.table.buffer(this.table.struct(name, [member], true))))
    return buffer
  }

  counter(): ir.BufferType {
    let buffer = this.arrayBlocks.get('')
    if (buffer === undefined) {
      buffer = this.table.buffer(this.table.struct('Counter', [ir.plainMember('count', ir.I32)], true))
      this.arrayBlocks.set('', buffer)
    }
    return buffer
  }

  storedStruct(layout: MemoryLayout): StoredStruct {
    let stored = this.storedStructs.get(layout)
    if (stored === undefined) {
      const members: ir.StructMember[] = []
      const indices = layout.members.map(({ field, offset, layout: own }) =>
        own.size === 0 ? -1 : members.push(this.storedField(field, offset, own)) - 1,
      )
      stored = { type: this.table.struct((layout.type as StructType).name, members, true), indices }
      this.storedStructs.set(layout, stored)
    }
    return stored
  }

  private storedField({ name, attributes }: Field, offset: number, layout: MemoryLayout): ir.StructMember {
    const member = this.storedMember(name, offset, layout)
    return attributes.length === 0 ? member : { ...member, decorations: decorationsOf(this.context, attributes) }
  }

  private storedMember(name: string, offset: number, layout: MemoryLayout): ir.StructMember {
    let inner = layout
    while (inner.element !== undefined) inner = inner.element
    const isMatrix = inner.type.kind === 'numeric' && hasRows(inner.type) && !isStoredAsVectors(inner, inner.type)
    // The IR's columns are HLSL's rows, so the two senses of majorness are opposite.
    const rowMajor = isMatrix && !inner.rowMajor
    return { name, type: this.stored(layout), offset, matrixStride: isMatrix ? inner.stride : 0, rowMajor }
  }

  private stored(layout: MemoryLayout): ir.Type {
    const { type } = layout
    if (type.kind === 'struct') return this.storedStruct(layout).type
    if (type.kind === 'array') return this.table.array(this.stored(layout.element!), type.length, layout.stride)
    if (type.kind === 'spirv') return this.value(type)
    const numeric = numericOf(type)!
    const scalar = storedScalarType(numeric)
    if (!isStoredAsVectors(layout, numeric))
      return hasRows(numeric) ? this.numeric(numeric) : ir.vectorOf(scalar, numeric.size)
    const count = vectorCount(numeric, layout.rowMajor)
    return this.table.array(ir.vectorOf(scalar, numeric.size / count), count, layout.stride)
  }
}
