/** The format of a storage image or a texel buffer, by SPIR-V's name. */
import type { Reporter } from '../../diagnostics/reporter.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { sampledScalarOf, texelScalarOf } from '../../hlsl/types/texels.ts'
import { leafCount, typeName } from '../../hlsl/types/types.ts'
import type { ResourceDeclaration } from './resources.ts'

const FORMATS = `Unknown Rgba32f Rgba16f R32f Rgba8 Rgba8Snorm Rg32f Rg16f R11fG11fB10f R16f Rgba16 Rgb10A2 Rg16 Rg8 R16 R8
  Rgba16Snorm Rg16Snorm Rg8Snorm R16Snorm R8Snorm Rgba32i Rgba16i Rgba8i R32i Rg32i Rg16i Rg8i R16i R8i Rgba32ui
  Rgba16ui Rgba8ui R32ui Rgb10a2ui Rg32ui Rg16ui Rg8ui R16ui R8ui R64ui R64i`

const CHANNELS = ['', 'R', 'Rg', '', 'Rgba']
const SUFFIXES = { float: 'f', int: 'i', uint: 'ui', bool: 'ui' }

/** WebGPU has no images of unknown format, so with `mustBeKnown` a normalised one is taken to have 8 bits. */
export function imageFormatOf(declaration: ResourceDeclaration, mustBeKnown: boolean, reporter: Reporter): string {
  const { traits, element, elementModifiers } = declaration.type
  if (traits.family !== 'texture' || (!traits.isWritable && traits.dimension !== 'buffer')) return 'Unknown'
  const explicit = explicitFormat(declaration, reporter)
  if (explicit !== undefined) return explicit
  const scalar = texelScalarOf(element)
  const channels = CHANNELS[leafCount(element)]
  if (channels === '' || (scalar.bits === 64 && (channels !== 'R' || !scalar.isInteger))) return 'Unknown'
  if (elementModifiers & (Modifier.Unorm | Modifier.Snorm) && scalar.class === 'float') {
    return mustBeKnown ? `${channels}8${elementModifiers & Modifier.Snorm ? 'Snorm' : ''}` : 'Unknown'
  }
  const bits = scalar.name.startsWith('min') ? 16 : scalar.bits
  return `${channels}${bits}${SUFFIXES[scalar.class]}`
}

function explicitFormat({ attributes, type }: ResourceDeclaration, reporter: Reporter): string | undefined {
  const attribute = attributes.find(({ name }) => name === 'vk::image_format' || name.startsWith('spv::format_'))
  if (attribute === undefined) return undefined
  const given = String(attribute.arguments[0] ?? attribute.name.slice('spv::format_'.length))
  const formats = FORMATS.split(/\s+/)
  const spelling = given
    .toLowerCase()
    .replace('r11g11b10f', 'r11fg11fb10f')
    .replace(/^none$/, 'unknown')
  const format = formats.find((name) => name.toLowerCase() === spelling)
  if (format === undefined) {
    const spellings = formats.map((name) => name.toLowerCase())
    return reporter.fail('bad-attribute', `unknown image format '${given}'${didYouMean(given, spellings)}`, attribute)
  }
  const sampled = sampledScalarOf(type.element)
  const formatClass = format.endsWith('ui') ? 'uint' : format.endsWith('i') ? 'int' : 'float'
  const fits = formatClass === sampled.class && format.startsWith('R64') === (sampled.bits === 64)
  if (fits || format === 'Unknown') return format
  reporter.warn('ignored-attribute', `the format '${given}' does not hold '${typeName(type.element)}'`, attribute)
  return 'Unknown'
}
