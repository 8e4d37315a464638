import type { Resource } from '../../ir/module.ts'
import {
  type ImageDimension,
  type ImageType,
  partCount,
  partType,
  type ScalarType,
  type StructType,
  type Type,
} from '../../ir/types.ts'
import type { Capability } from './features.ts'
import { declareInlineType, decorateInline } from './inline.ts'
import { Decoration, Dim, IMAGE_FORMATS, Opcode, type StorageClass } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

const DIMENSIONS: Record<ImageDimension, Dim> = {
  '1d': Dim.D1,
  '2d': Dim.D2,
  '3d': Dim.D3,
  cube: Dim.Cube,
  buffer: Dim.Buffer,
  subpass: Dim.SubpassData,
}

/** HLSL's types do not say whether a texture holds depths. */
const DEPTH_UNKNOWN = 2
const ABOVE_STORAGE_CLASSES = 8192

export class TypeWriter {
  private readonly writer: Writer
  private readonly ids: number[]
  private readonly pointers = new Map<number, number>()
  /** The types that a module may declare only once, by a text that spells them. */
  private readonly others: Map<string, number>
  private readonly blocks = new Map<string, number>()
  private readonly structDepths = new Map<Type, number>()
  private readonly narrowStructs = new Map<Type, boolean>()
  private has16BitScalars = false

  constructor(writer: Writer, shared?: TypeWriter) {
    this.others = shared?.others ?? new Map()
    this.writer = writer
    this.ids = new Array<number>(writer.module.types.bound).fill(0)
  }

  id(type: Type): number {
    return this.ids[type.id] || (this.ids[type.id] = this.declare(type))
  }

  pointer(storage: StorageClass, pointee: number): number {
    const key = pointee * ABOVE_STORAGE_CLASSES + storage
    let id = this.pointers.get(key)
    if (id === undefined) this.pointers.set(key, (id = this.emit(Opcode.TypePointer, storage, pointee)))
    return id
  }

  function(result: number, parameters: number[]): number {
    return this.intern(`${result}(${parameters.join()}`, () => {
      const id = this.emit(Opcode.TypeFunction, result)
      for (const parameter of parameters) this.writer.declarations.add(parameter)
      return id
    })
  }

  /** With no stride. A length of 0 is known only at run time. */
  array(element: number, length: number): number {
    if (length === 0) return this.emit(Opcode.TypeRuntimeArray, element)
    return this.emit(Opcode.TypeArray, element, this.writer.constants.uint(length))
  }

  /** A buffer's block is a type apart, because the same struct may also be a member, where `Block` is illegal. */
  block(struct: StructType, decoration: Decoration, isReadOnly: boolean): number {
    return this.intern(
      `block ${struct.id} ${decoration} ${isReadOnly}`,
      () => {
        const id = this.declareStruct(struct)
        this.writer.decorate(id, decoration)
        for (let i = 0; isReadOnly && i < struct.members.length; i++) {
          this.writer.decorations.emit(Opcode.MemberDecorate, id, i, Decoration.NonWritable)
        }
        return id
      },
      this.blocks,
    )
  }

  image(resource: Pick<Resource, 'type' | 'format'>): number {
    const type = resource.type as ImageType
    const { dimension, isArrayed, isMultisampled, isStorage, texel } = type
    const formatName = (isStorage || dimension === 'buffer') && resource.format ? resource.format : 'Unknown'
    const [format, formatCapability] = IMAGE_FORMATS[formatName]
    return this.intern(`image ${dimension} ${isArrayed} ${isMultisampled} ${isStorage} ${texel.id} ${format}`, () => {
      const { features, declarations } = this.writer
      for (const capability of imageCapabilities(type)) features.require(capability)
      if (formatCapability !== undefined) features.require(formatCapability)
      const id = this.emit(Opcode.TypeImage, this.id(texel), DIMENSIONS[dimension])
      declarations.add(DEPTH_UNKNOWN)
      declarations.add(Number(isArrayed))
      declarations.add(Number(isMultisampled))
      declarations.add(isStorage || dimension === 'subpass' ? 2 : 1)
      declarations.add(format)
      return id
    })
  }

  sampledImage(image: number): number {
    return this.intern(`sampled ${image}`, () => this.emit(Opcode.TypeSampledImage, image))
  }

  /** For a type that is already declared. */
  holds16Bits(type: Type): boolean {
    if (!this.has16BitScalars) return false
    if (type.kind === 'scalar') return type.bits === 16
    if (type.kind !== 'struct') return 'element' in type && this.holds16Bits(type.element)
    let holds = this.narrowStructs.get(type)
    if (holds === undefined) {
      holds = type.members.some((member) => this.holds16Bits(member.type))
      this.narrowStructs.set(type, holds)
    }
    return holds
  }

  intern(key: string, declare: () => number, known = this.others): number {
    let id = known.get(key)
    if (id === undefined) known.set(key, (id = declare()))
    return id
  }

  /** Only in a library can two of the IR's types be the same. */
  private unique(opcode: Opcode, a?: number, b?: number): number {
    if (!this.writer.options.library) return this.emit(opcode, a, b)
    return this.intern(`${opcode} ${a} ${b}`, () => this.emit(opcode, a, b))
  }

  private emit(opcode: Opcode, a?: number, b?: number): number {
    const id = this.writer.newId()
    this.writer.declarations.emit(opcode, id, a, b)
    return id
  }

  private declare(type: Type): number {
    switch (type.kind) {
      case 'void':
        return this.unique(Opcode.TypeVoid)
      case 'scalar':
        return this.declareScalar(type)
      case 'vector':
        return this.unique(Opcode.TypeVector, this.id(type.element), type.length)
      case 'matrix':
        return this.unique(Opcode.TypeMatrix, this.id(type.element), type.length)
      case 'array': {
        const id = this.array(this.id(type.element), type.length)
        if (type.stride > 0) this.writer.decorate(id, Decoration.ArrayStride, type.stride)
        return id
      }
      case 'struct':
        return this.declareStruct(type)
      case 'inline':
        return declareInlineType(this.writer, type)
      case 'sampler':
        return this.unique(Opcode.TypeSampler)
      case 'accelerationStructure':
        return this.unique(Opcode.TypeAccelerationStructureKHR)
      case 'rayQuery':
        this.writer.features.require('RayQueryKHR')
        return this.unique(Opcode.TypeRayQueryKHR)
      default:
        throw new Error(`a value of ${type.kind} type was not legalised`)
    }
  }

  private declareScalar(type: ScalarType): number {
    if (type.class === 'bool') return this.unique(Opcode.TypeBool)
    const isFloat = type.class === 'float'
    if (type.bits === 64) this.writer.features.require(isFloat ? 'Float64' : 'Int64')
    if (type.bits === 16) {
      this.writer.features.require(isFloat ? 'Float16' : 'Int16')
      this.has16BitScalars = true
    }
    if (isFloat) return this.unique(Opcode.TypeFloat, type.bits)
    return this.unique(Opcode.TypeInt, type.bits, Number(type.class === 'int'))
  }

  private declareStruct(struct: StructType): number {
    const { writer } = this
    const { members } = struct
    writer.checkLimit(members.length, 'members in a struct')
    let depth = 1
    for (const { type } of members) {
      this.id(type)
      if (type.kind === 'struct') depth = Math.max(depth, this.structDepths.get(type)! + 1)
    }
    writer.checkLimit(depth, 'levels of structs within structs')
    this.structDepths.set(struct, depth)

    const id = this.emit(Opcode.TypeStruct)
    writer.name(id, struct.name)
    for (let i = 0; i < partCount(struct); i++) {
      writer.declarations.add(this.id(partType(struct, i)))
      writer.nameMember(id, i, members[i].name)
    }
    if (struct.hasLayout) this.decorateLayout(id, struct)
    return id
  }

  private decorateLayout(id: number, { members }: StructType): void {
    const { decorations } = this.writer
    for (let i = 0; i < members.length; i++) {
      const { offset, matrixStride, rowMajor } = members[i]
      decorations.emit(Opcode.MemberDecorate, id, i, Decoration.Offset, offset)
      decorateInline(this.writer, id, members[i].decorations, i)
      if (matrixStride === 0) continue
      decorations.emit(Opcode.MemberDecorate, id, i, Decoration.MatrixStride, matrixStride)
      decorations.emit(Opcode.MemberDecorate, id, i, rowMajor ? Decoration.RowMajor : Decoration.ColMajor)
    }
  }
}

function imageCapabilities({ dimension, isArrayed, isMultisampled, isStorage, texel }: ImageType): Capability[] {
  const needed: Capability[] = []
  if (texel.bits === 64) needed.push('Int64ImageEXT')
  if (dimension === 'subpass') return [...needed, 'InputAttachment']
  if (dimension === '1d') needed.push(isStorage ? 'Image1D' : 'Sampled1D')
  if (dimension === 'buffer') needed.push(isStorage ? 'ImageBuffer' : 'SampledBuffer')
  if (dimension === 'cube' && isArrayed) needed.push(isStorage ? 'ImageCubeArray' : 'SampledCubeArray')
  if (isStorage && isMultisampled) needed.push('StorageImageMultisample')
  if (isStorage && isMultisampled && isArrayed) needed.push('ImageMSArray')
  return needed
}
