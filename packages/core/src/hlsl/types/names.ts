/** The type names that need no declaration. */
import * as numeric from './numeric.ts'
import type { NumericType } from './numeric.ts'
import { objectTraitsByName } from './objects.ts'
import { builtinStructNames } from './structs.ts'

const SCALARS: Record<string, NumericType> = {
  bool: numeric.BOOL,
  int: numeric.INT,
  uint: numeric.UINT,
  dword: numeric.UINT,
  float: numeric.FLOAT,
  double: numeric.DOUBLE,
  half: numeric.HALF,
  min10float: numeric.MIN10FLOAT,
  min16float: numeric.MIN16FLOAT,
  min12int: numeric.MIN12INT,
  min16int: numeric.MIN16INT,
  min16uint: numeric.MIN16UINT,
  int16_t: numeric.INT16,
  uint16_t: numeric.UINT16,
  float16_t: numeric.FLOAT16,
  int32_t: numeric.INT,
  uint32_t: numeric.UINT,
  float32_t: numeric.FLOAT,
  int64_t: numeric.INT64,
  uint64_t: numeric.UINT64,
  float64_t: numeric.DOUBLE,
  int8_t4_packed: numeric.UINT,
  uint8_t4_packed: numeric.UINT,
}

/** The built-in enums, whose enumerators are `uint` constants here. */
const FLAG_TYPES = [
  'RAY_FLAG',
  'RAYQUERY_FLAG',
  'COMMITTED_STATUS',
  'CANDIDATE_TYPE',
  'MEMORY_TYPE_FLAG',
  'BARRIER_SEMANTIC_FLAG',
]

export function isFlagTypeName(name: string): boolean {
  return FLAG_TYPES.includes(name)
}

let numericByName: Map<string, NumericType> | undefined

/** The type that a name such as `half3x3` has without 16-bit types. */
export function numericTypeNamed(name: string): NumericType | undefined {
  numericByName ??= new Map(Object.entries(SCALARS))
  const known = numericByName.get(name)
  if (known !== undefined) return known
  const columns = sizeAt(name, name.length - 1)
  if (columns === undefined) return undefined
  const rows = name[name.length - 2] === 'x' ? sizeAt(name, name.length - 3) : undefined
  const scalar = numericByName.get(name.slice(0, rows === undefined ? -1 : -3))
  if (scalar?.shape !== 'scalar') return undefined
  const type = rows === undefined ? scalar.vector(columns) : scalar.matrix(rows, columns)
  numericByName.set(name, type)
  return type
}

const DIGIT_ZERO = 0x30

function sizeAt(name: string, index: number): number | undefined {
  const size = index > 0 ? name.charCodeAt(index) - DIGIT_ZERO : 0
  return size >= 1 && size <= 4 ? size : undefined
}

/** What a type becomes with 16-bit types on. */
export function with16Bits(type: NumericType): NumericType {
  switch (type.scalar) {
    case numeric.HALF:
    case numeric.MIN16FLOAT:
    case numeric.MIN10FLOAT:
      return type.withScalar(numeric.FLOAT16)
    case numeric.MIN16INT:
    case numeric.MIN12INT:
      return type.withScalar(numeric.INT16)
    case numeric.MIN16UINT:
      return type.withScalar(numeric.UINT16)
    default:
      return type
  }
}

/** Types that DXC has and this compiler does not, with the feature that each belongs to. */
export const UNSUPPORTED_TYPES: ReadonlyMap<string, string> = new Map([
  ['FeedbackTexture2D', 'sampler feedback'],
  ['FeedbackTexture2DArray', 'sampler feedback'],
  ['DispatchNodeInputRecord', 'work graphs'],
  ['RWDispatchNodeInputRecord', 'work graphs'],
  ['GroupNodeInputRecords', 'work graphs'],
  ['RWGroupNodeInputRecords', 'work graphs'],
  ['ThreadNodeInputRecord', 'work graphs'],
  ['RWThreadNodeInputRecord', 'work graphs'],
  ['GroupNodeOutputRecords', 'work graphs'],
  ['ThreadNodeOutputRecords', 'work graphs'],
  ['NodeOutput', 'work graphs'],
  ['NodeOutputArray', 'work graphs'],
  ['EmptyNodeInput', 'work graphs'],
  ['EmptyNodeOutput', 'work graphs'],
  ['EmptyNodeOutputArray', 'work graphs'],
])

export const VULKAN_TEMPLATES = [
  'vk::BufferPointer',
  'vk::SpirvType',
  'vk::SpirvOpaqueType',
  'vk::ext_type',
  'vk::ext_result_id',
  'vk::integral_constant',
  'vk::Literal',
]

const SHAPE_TEMPLATES = ['vector', 'matrix', 'InputPatch', 'OutputPatch']

// prettier-ignore
const SHAPES = [
  '', '1', '2', '3', '4',
  '1x1', '1x2', '1x3', '1x4', '2x1', '2x2', '2x3', '2x4', '3x1', '3x2', '3x3', '3x4', '4x1', '4x2', '4x3', '4x4',
]

export type NameKind = 'numeric' | 'type' | 'template'

let nameKinds: Map<string, NameKind> | undefined

function listNameKinds(): Map<string, NameKind> {
  const kinds = new Map<string, NameKind>()
  for (const scalar in SCALARS) {
    for (let i = 0; i < SHAPES.length; i++) kinds.set(scalar + SHAPES[i], 'numeric')
  }
  for (const name of ['void', 'string', ...FLAG_TYPES, ...builtinStructNames()]) kinds.set(name, 'type')
  for (const name of [
    ...objectTraitsByName().keys(),
    ...SHAPE_TEMPLATES,
    ...VULKAN_TEMPLATES,
    ...UNSUPPORTED_TYPES.keys(),
  ]) {
    kinds.set(name, 'template')
  }
  return kinds
}

/** What a name such as `float4x4`, `vector` or `Texture2D` is, if it is built in. */
export function builtinNameKind(name: string): NameKind | undefined {
  return (nameKinds ??= listNameKinds()).get(name)
}

/** For suggestions. */
export function builtinTypeNames(): string[] {
  const shapes = ['', '2', '3', '4', '2x2', '3x3', '3x4', '4x3', '4x4']
  const numbers = Object.keys(SCALARS).flatMap((scalar) => shapes.map((shape) => scalar + shape))
  return [...numbers, ...objectTraitsByName().keys(), ...SHAPE_TEMPLATES, 'void', 'RayDesc']
}
