/** Types and function signatures as glslang spells them. */
import type { FunctionDefinition } from '../../front/3-check/tree.ts'
import type { NumericType } from '../../hlsl/types/numeric.ts'
import type { TextureDimension } from '../../hlsl/types/objects.ts'
import { numericOf, type ObjectType, type Type, typeName } from '../../hlsl/types/types.ts'

/** By class and bits: the name, its code in a signature, and the prefix of its vectors. */
const SCALARS: Record<string, readonly [string, string, string]> = {
  bool32: ['bool', 'b', 'b'],
  int16: ['int16_t', 'i16', 'i16'],
  int32: ['int', 'i', 'i'],
  int64: ['int64_t', 'i64', 'i64'],
  uint16: ['uint16_t', 'u16', 'u16'],
  uint32: ['uint', 'u', 'u'],
  uint64: ['uint64_t', 'u64', 'u64'],
  float16: ['float16_t', 'f16', 'f16'],
  float32: ['float', 'f', ''],
  float64: ['double', 'd', 'd'],
}

const DIMENSIONS: Record<TextureDimension, string> = {
  '1d': '1D',
  '2d': '2D',
  '3d': '3D',
  cube: 'Cube',
  buffer: 'Buffer',
  subpass: '',
}

/** A struct of more scalars than this goes by its name, since structs that double at each level would never end. */
const LARGEST_SPELT_STRUCT = 4096
const DEEPEST_SPELT_STRUCT = 8

function spellingsOf(type: NumericType): readonly [string, string, string] {
  return SCALARS[type.class + type.bits]
}

export function scalarText(type: NumericType): string {
  return spellingsOf(type)[0]
}

function isSpeltOut(type: Type & { kind: 'struct' }): boolean {
  return type.leafCount <= LARGEST_SPELT_STRUCT && type.depth <= DEEPEST_SPELT_STRUCT
}

export function typeText(type: Type): string {
  switch (type.kind) {
    case 'numeric':
      if (type.shape === 'scalar') return scalarText(type)
      if (type.shape === 'vector') return `${type.columns}-component vector of ${scalarText(type)}`
      return `${type.rows}X${type.columns} matrix of ${scalarText(type)}`
    case 'enum':
      return typeText(type.underlying)
    case 'array':
      return `${type.length === 0 ? 'unsized 1' : type.length}-element array of ${typeText(type.element)}`
    case 'struct':
      if (!isSpeltOut(type)) return `structure ${typeName(type)}`
      return `structure{${type.fields.map((field) => ` temp ${typeText(field.type)} ${field.name}`).join(', ')}}`
    case 'object':
      return objectText(type)
    default:
      return type.kind
  }
}

function objectText(type: ObjectType): string {
  const { traits, element } = type
  switch (traits.family) {
    case 'sampler':
      return 'sampler'
    case 'stream':
      return typeText(element)
    case 'byteBuffer':
      return 'block{ buffer unsized 1-element array of uint @data}'
    case 'structuredBuffer':
      return `block{ buffer unsized 1-element array of ${typeText(element)} @data}`
    case 'constantBuffer':
    case 'textureBuffer':
      return typeText(element).replace(/^structure/, 'block')
    case 'texture':
      return textureText(type)
    default:
      return traits.family
  }
}

function textureText({ traits, element }: ObjectType): string {
  const texel = numericOf(element)
  const prefix = texel?.isInteger ? texel.class[0] : ''
  let kind = traits.isCombined ? 'sampler' : traits.isWritable ? 'image' : 'texture'
  if (traits.dimension === 'subpass') kind = 'subpassInput'
  return (
    prefix +
    kind +
    DIMENSIONS[traits.dimension] +
    (traits.isMultisampled ? 'MS' : '') +
    (traits.isArrayed ? 'Array' : '')
  )
}

/** The name in `Construct vec4`. */
export function constructorName(type: Type): string {
  const numeric = numericOf(type)
  if (numeric === undefined) return type.kind === 'array' ? constructorName(type.element) : 'structure'
  const [name, , prefix] = spellingsOf(numeric)
  if (numeric.shape === 'matrix') {
    const { rows, columns } = numeric
    return `${prefix}mat${rows === columns ? rows : `${rows}x${columns}`}`
  }
  return numeric.size === 1 ? name : `${prefix}vec${numeric.size}`
}

function mangle(type: Type): string {
  const numeric = numericOf(type)
  if (numeric !== undefined) {
    const code = spellingsOf(numeric)[1]
    if (numeric.shape === 'matrix') return `m${code}${numeric.rows}${numeric.columns}`
    return `${numeric.shape === 'vector' ? 'v' : ''}${code}${numeric.size}`
  }
  if (type.kind === 'array') return `${mangle(type.element)}[${type.length}]`
  if (type.kind === 'object') return type.traits.family === 'stream' ? mangle(type.element) : `${type.name}1`
  if (type.kind !== 'struct') return type.kind
  const fields = isSpeltOut(type) ? type.fields.map((field) => `-${mangle(field.type)}`) : []
  return `struct-${type.name}${fields.join('')}1`
}

/** The user's entry function takes an `@`, which leaves its name to the wrapper. */
export function signatureOf(definition: FunctionDefinition, entry: FunctionDefinition): string {
  const parameters = definition.parameters.map(({ type }) => `${mangle(type)};`).join('')
  return `${definition === entry ? '@' : ''}${definition.qualifiedName}(${parameters}`
}
