/** The built-in object types, by name. */

export type ObjectFamily =
  /** Typed `Buffer`s and subpass inputs too. */
  | 'texture'
  | 'sampler'
  | 'structuredBuffer'
  | 'byteBuffer'
  | 'constantBuffer'
  | 'textureBuffer'
  | 'stream'
  | 'accelerationStructure'
  | 'rayQuery'
  /** What indexing a descriptor heap gives, until it is converted to a resource. Its value is the index. */
  | 'heapEntry'

export type TextureDimension = '1d' | '2d' | '3d' | 'cube' | 'buffer' | 'subpass'

export interface ObjectTraits {
  readonly family: ObjectFamily
  /** For a texture. */
  readonly dimension: TextureDimension
  readonly isArrayed: boolean
  readonly isMultisampled: boolean
  /** A texture with its own sampler: `sampler2D` or `vk::SampledTexture2D`. */
  readonly isCombined: boolean
  readonly isWritable: boolean
  readonly isRasterizerOrdered: boolean
  readonly isComparison: boolean
  /** An append or consume buffer, which has a counter and no `[]`. */
  readonly queue: 'append' | 'consume' | undefined
  /** For a stream. */
  readonly topology: 'point' | 'line' | 'triangle' | undefined
}

type Row = Partial<ObjectTraits>

export const DEFAULT_TRAITS: ObjectTraits = {
  family: 'texture',
  dimension: '2d',
  isArrayed: false,
  isMultisampled: false,
  isCombined: false,
  isWritable: false,
  isRasterizerOrdered: false,
  isComparison: false,
  queue: undefined,
  topology: undefined,
}

/** These also come with the prefixes `RW` and `RasterizerOrdered`. */
const WRITABLE_ROWS: Record<string, Row> = {
  Buffer: { dimension: 'buffer' },
  Texture1D: { dimension: '1d' },
  Texture1DArray: { dimension: '1d', isArrayed: true },
  Texture2D: {},
  Texture2DArray: { isArrayed: true },
  Texture2DMS: { isMultisampled: true },
  Texture2DMSArray: { isMultisampled: true, isArrayed: true },
  Texture3D: { dimension: '3d' },
  StructuredBuffer: { family: 'structuredBuffer' },
  ByteAddressBuffer: { family: 'byteBuffer' },
}

const OTHER_ROWS: Record<string, Row> = {
  TextureCube: { dimension: 'cube' },
  TextureCubeArray: { dimension: 'cube', isArrayed: true },
  SubpassInput: { dimension: 'subpass' },
  SubpassInputMS: { dimension: 'subpass', isMultisampled: true },
  sampler1D: { dimension: '1d', isCombined: true },
  sampler2D: { isCombined: true },
  sampler3D: { dimension: '3d', isCombined: true },
  samplerCUBE: { dimension: 'cube', isCombined: true },
  SamplerState: { family: 'sampler' },
  SamplerComparisonState: { family: 'sampler', isComparison: true },
  AppendStructuredBuffer: { family: 'structuredBuffer', isWritable: true, queue: 'append' },
  ConsumeStructuredBuffer: { family: 'structuredBuffer', isWritable: true, queue: 'consume' },
  ConstantBuffer: { family: 'constantBuffer' },
  TextureBuffer: { family: 'textureBuffer' },
  PointStream: { family: 'stream', topology: 'point' },
  LineStream: { family: 'stream', topology: 'line' },
  TriangleStream: { family: 'stream', topology: 'triangle' },
  RaytracingAccelerationStructure: { family: 'accelerationStructure' },
  RayQuery: { family: 'rayQuery' },
}

const ALIASES: Record<string, string> = {
  sampler: 'SamplerState',
  texture: 'Texture2D',
  texture2D: 'Texture2D',
  'vk::SubpassInput': 'SubpassInput',
  'vk::SubpassInputMS': 'SubpassInputMS',
}

let traitsByName: Map<string, ObjectTraits> | undefined

export function objectTraitsByName(): ReadonlyMap<string, ObjectTraits> {
  if (traitsByName !== undefined) return traitsByName
  const table = new Map<string, ObjectTraits>()
  for (const [name, row] of Object.entries({ ...WRITABLE_ROWS, ...OTHER_ROWS })) {
    const traits = { ...DEFAULT_TRAITS, ...row }
    table.set(name, traits)
    if (name.startsWith('Texture') && row.family === undefined) {
      table.set(`vk::Sampled${name}`, { ...traits, isCombined: true })
    }
    if (name in WRITABLE_ROWS) {
      table.set(`RW${name}`, { ...traits, isWritable: true })
      table.set(`RasterizerOrdered${name}`, { ...traits, isWritable: true, isRasterizerOrdered: true })
    }
  }
  table.set('vk::SampledTextureCUBE', table.get('vk::SampledTextureCube')!)
  table.set('vk::SampledTextureCUBEArray', table.get('vk::SampledTextureCubeArray')!)
  for (const [alias, name] of Object.entries(ALIASES)) table.set(alias, table.get(name)!)
  return (traitsByName = table)
}

/** Its members are reached as if it were its `<T>`. */
export function isBlockObject(traits: ObjectTraits): boolean {
  return traits.family === 'constantBuffer' || traits.family === 'textureBuffer'
}

const AXES: Record<TextureDimension, number> = { '1d': 1, '2d': 2, '3d': 3, cube: 3, buffer: 1, subpass: 2 }

/** The components of a texture's coordinate, with its layer. */
export function coordinateLength(traits: ObjectTraits): number {
  return AXES[traits.dimension] + (traits.isArrayed ? 1 : 0)
}
