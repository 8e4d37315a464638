// The reflection in the notation of `glslangValidator -q`, which gives types by their OpenGL numbers.
import type { Layout, Reflection, Resource } from '@unplugin-hlsl/core/api'
import { STAGE_SUFFIXES } from './stages.ts'

/** From the scalar to the four-component vector. */
const VECTOR_TYPES: Record<string, number[] | undefined> = {
  float: [0x1406, 0x8b50, 0x8b51, 0x8b52],
  double: [0x140a, 0x8ffc, 0x8ffd, 0x8ffe],
  float16_t: [0x8ff8, 0x8ff9, 0x8ffa, 0x8ffb],
  int: [0x1404, 0x8b53, 0x8b54, 0x8b55],
  uint: [0x1405, 0x8dc6, 0x8dc7, 0x8dc8],
  bool: [0x1405, 0x8dc6, 0x8dc7, 0x8dc8],
  int64_t: [0x140e, 0x8fe9, 0x8fea, 0x8feb],
  uint64_t: [0x140f, 0x8ff5, 0x8ff6, 0x8ff7],
}

/** OpenGL numbers the matrices of a scalar in this order. */
const MATRIX_SHAPES = ['2x2', '3x3', '4x4', '2x3', '2x4', '3x2', '3x4', '4x2', '4x3']
const FLOAT_MATRICES = [0x8b5a, 0x8b5b, 0x8b5c, 0x8b65, 0x8b66, 0x8b67, 0x8b68, 0x8b69, 0x8b6a]
const FIRST_DOUBLE_MATRIX = 0x8f46

/** For float, int and uint texels. */
const TEXTURE_TYPES: Record<string, number[] | undefined> = {
  Texture1D: [0x8b5d, 0x8dc9, 0x8dd1],
  Texture2D: [0x8b5e, 0x8dca, 0x8dd2],
  Texture3D: [0x8b5f, 0x8dcb, 0x8dd3],
  TextureCube: [0x8b60, 0x8dcc, 0x8dd4],
  Texture1DArray: [0x8dc0, 0x8dce, 0x8dd6],
  Texture2DArray: [0x8dc1, 0x8dcf, 0x8dd7],
  TextureCubeArray: [0x900c, 0x900e, 0x900f],
  Texture2DMS: [0x9108, 0x9109, 0x910a],
  Texture2DMSArray: [0x910b, 0x910c, 0x910d],
  Buffer: [0x8dc2, 0x8dd0, 0x8dd8],
  RWTexture1D: [0x904c, 0x9057, 0x9062],
  RWTexture2D: [0x904d, 0x9058, 0x9063],
  RWTexture3D: [0x904e, 0x9059, 0x9064],
  RWBuffer: [0x9051, 0x905c, 0x9067],
  RWTexture1DArray: [0x9052, 0x905d, 0x9068],
  RWTexture2DArray: [0x9053, 0x905e, 0x9069],
}

const BLOCK_TYPE = 0xffffffff

interface Entry {
  name: string
  type: number
  offset?: number
  size?: number
  index?: number
  binding?: number
  suffix?: string
}

function numericType(type: string): number {
  const [, scalar, rows = '1', columns] = /^(.*?)(?:([1-4])(?:x([1-4]))?)?(?:\[.*)?$/.exec(type)!
  if (columns === undefined) return VECTOR_TYPES[scalar.replace('half', 'float')]?.[Number(rows) - 1] ?? 0
  const shape = MATRIX_SHAPES.indexOf(`${rows}x${columns}`)
  if (shape < 0) return 0
  return scalar === 'float' ? FLOAT_MATRICES[shape] : scalar === 'double' ? FIRST_DOUBLE_MATRIX + shape : 0
}

function textureType(type: string): number {
  const [, name, texel] = /^(\w*)(?:<(u?int))?/.exec(type)!
  return TEXTURE_TYPES[name.replace(/^sampler(?=\d)/, 'Texture')]?.[[undefined, 'int', 'uint'].indexOf(texel)] ?? 0
}

function arrayLength(type: string): number {
  return Number(/\[(\d+)\]/.exec(type)?.[1] ?? 1)
}

function memberEntries(layout: Layout, name: string, offset: number, index: number): Entry[] {
  if (layout.members === undefined) {
    const suffix = layout.arrayStride === undefined ? '' : `, arrayStride ${layout.arrayStride}`
    return [{ name, type: numericType(layout.type), offset, size: arrayLength(layout.type), index, suffix }]
  }
  const prefix = name === '' ? '' : `${name}.`
  return layout.members.flatMap((each) => memberEntries(each, prefix + each.name, offset + each.offset, index))
}

function isBlock({ kind }: Resource): boolean {
  return kind === 'uniformBuffer' || kind === 'storageBuffer'
}

function uniformEntries(resource: Resource, blocks: Resource[]): Entry[] {
  const { name, type, kind, count, binding, layout } = resource
  if (!isBlock(resource)) return [{ name, type: textureType(type), size: count === 'unbounded' ? 0 : count, binding }]
  const prefix = kind === 'storageBuffer' ? `${name}.@data` : ''
  return memberEntries(layout ?? { type: 'uint', size: 4 }, prefix, 0, blocks.indexOf(resource))
}

function blockEntry({ name, binding, layout }: Resource, index: number): Entry {
  const suffix = `, numMembers ${layout?.members?.length ?? 1}`
  return { name, type: BLOCK_TYPE, size: layout?.size ?? 4, index, binding, suffix }
}

export function databaseText(reflection: Reflection): string {
  const { stage, resources, builtins, workgroupSize = [] } = reflection
  const stages = 1 << Object.keys(STAGE_SUFFIXES).indexOf(stage)
  const line = ({ name, type, offset = -1, size = 1, index = -1, binding = -1, suffix = '' }: Entry): string =>
    `${name}: offset ${offset}, type ${type.toString(16)}, size ${size}, index ${index}, binding ${binding}, ` +
    `stages ${stages}${suffix}\n`
  const varyings = (direction: 'input' | 'output'): Entry[] =>
    [...reflection[`${direction}s`], ...builtins.filter((each) => each.direction === direction)].map(
      ({ name, type }) => ({ name, type: numericType(type), offset: 0, size: arrayLength(type), index: 0 }),
    )

  const used = resources.filter((resource) => resource.used)
  const blocks = used.filter(isBlock)
  const sections: Record<string, Entry[]> = {
    Uniform: used.flatMap((resource) => uniformEntries(resource, blocks)),
    'Uniform block': blocks.map(blockEntry),
    'Buffer variable': [],
    'Buffer block': [],
    'Pipeline input': stage === 'vertex' ? varyings('input') : [],
    'Pipeline output': stage === 'fragment' ? varyings('output') : [],
  }
  return [
    ...Object.entries(sections).map(([title, entries]) => `${title} reflection:\n${entries.map(line).join('')}\n`),
    ...workgroupSize.map((size, axis) => (size > 1 ? `Local size ${'XYZ'[axis]}: ${size}\n` : '')),
  ].join('')
}
