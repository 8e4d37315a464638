import type { ScalarType } from '../../../ir/types.ts'

export interface StorageFormat {
  readonly name: string
  /** The scalar class of what a shader reads and writes. */
  readonly texel: string
  /** The device needs `texture-formats-tier1`. */
  readonly isOptional: boolean
  readonly readWrite: 'always' | 'tier2' | 'never'
}

const SUFFIXES: Record<string, string> = { '': 'unorm', Snorm: 'snorm', f: 'float', i: 'sint', ui: 'uint' }

const PACKED_FORMATS: Record<string, string | undefined> = {
  R11fG11fB10f: 'rg11b10ufloat',
  Rgb10A2: 'rgb10a2unorm',
  Rgb10a2ui: 'rgb10a2uint',
}

const CORE_FORMAT = /^(rgba8|rgba16(uint|sint|float)|(r|rg|rgba)32)/
const TIER2_READ_WRITE_FORMAT = /^(r|rgba)(8unorm|(8|16|32)(uint|sint|float))$/

function formatName(format: string, texel: ScalarType): string | undefined {
  if (format === 'Unknown' || format === '') return `rgba32${texel.class === 'int' ? 'sint' : texel.class}`
  const parts = /^((?:R|Rg|Rgba)(?:8|16|32))(Snorm|f|i|ui|)$/.exec(format)
  return parts === null ? PACKED_FORMATS[format] : parts[1].toLowerCase() + SUFFIXES[parts[2]]
}

/** From SPIR-V's name for the format. */
export function storageFormat(format: string, texel: ScalarType): StorageFormat | undefined {
  const name = formatName(format, texel)
  if (name === undefined) return undefined
  let readWrite: StorageFormat['readWrite'] = TIER2_READ_WRITE_FORMAT.test(name) ? 'tier2' : 'never'
  if (name.startsWith('r32')) readWrite = 'always'
  const integerClass = name.endsWith('sint') ? 'int' : 'uint'
  return { name, texel: name.endsWith('int') ? integerClass : 'float', isOptional: !CORE_FORMAT.test(name), readWrite }
}
