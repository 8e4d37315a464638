/** The format of a storage image or a texel buffer, by SPIR-V's name. */
import { findImageFormat, imageFormatSpellings } from '../../api/image-formats.ts'
import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { didYouMean } from '../../diagnostics/suggest.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { sampledScalarOf, texelScalarOf } from '../../hlsl/types/texels.ts'
import { leafCount, type ObjectType, typeName } from '../../hlsl/types/types.ts'
import type { ResourceDeclaration } from './resources.ts'

const CHANNELS = ['', 'R', 'Rg', '', 'Rgba']
const SUFFIXES = { float: 'f', int: 'i', uint: 'ui', bool: 'ui' }

export function hasImageFormat({ traits }: ObjectType): boolean {
  return traits.family === 'texture' && (traits.isWritable || traits.dimension === 'buffer')
}

/** `mustBeKnown` is for WebGPU, which has no images of unknown format. */
export function imageFormatOf(
  declaration: ResourceDeclaration,
  mustBeKnown: boolean,
  { imageFormats = {} }: CompileOptions,
  reporter: Reporter,
): string {
  const { type } = declaration
  if (!hasImageFormat(type)) return 'Unknown'
  const chosen =
    formatOfOption(declaration, imageFormats, reporter) ??
    formatOfAttribute(declaration, reporter) ??
    formatOfTheRest(type, imageFormats['*'])
  return chosen === undefined || (chosen === 'Unknown' && mustBeKnown) ? formatOfType(type, mustBeKnown) : chosen
}

/**
 * A normalised type does not tell how wide its texels are. Where that must be known, a texture's have 8 bits, and a
 * buffer holds plain 32-bit numbers, as it then does for the `min16` types.
 */
function formatOfType({ element, elementModifiers, traits }: ObjectType, mustBeKnown: boolean): string {
  const scalar = texelScalarOf(element)
  const channels = CHANNELS[leafCount(element)]
  if (channels === '' || (scalar.bits === 64 && (channels !== 'R' || !scalar.isInteger))) return 'Unknown'
  const isMinimum = scalar.name.startsWith('min')
  if (mustBeKnown && traits.dimension === 'buffer')
    return `${channels}${isMinimum ? 32 : scalar.bits}${SUFFIXES[scalar.class]}`
  if (elementModifiers & (Modifier.Unorm | Modifier.Snorm) && scalar.class === 'float') {
    return mustBeKnown ? `${channels}8${elementModifiers & Modifier.Snorm ? 'Snorm' : ''}` : 'Unknown'
  }
  return `${channels}${isMinimum ? 16 : scalar.bits}${SUFFIXES[scalar.class]}`
}

function formatOfOption(
  declaration: ResourceDeclaration,
  formats: Record<string, string>,
  reporter: Reporter,
): string | undefined {
  const { name, type } = declaration
  if (!Object.hasOwn(formats, name)) return undefined
  const format = findImageFormat(formats[name])!
  if (holds(format, type)) return format
  const message = `the option 'imageFormats' gives '${name}' the format '${formats[name]}', which does not hold '${typeName(type.element)}'`
  return reporter.fail('bad-type', message, declaration)
}

function formatOfAttribute({ attributes, type }: ResourceDeclaration, reporter: Reporter): string | undefined {
  const attribute = attributes.find(({ name }) => name === 'vk::image_format' || name.startsWith('spv::format_'))
  if (attribute === undefined) return undefined
  const given = String(attribute.arguments[0] ?? attribute.name.slice('spv::format_'.length))
  const format = findImageFormat(given)
  if (format === undefined) {
    const advice = didYouMean(given, imageFormatSpellings())
    return reporter.fail('bad-attribute', `unknown image format '${given}'${advice}`, attribute)
  }
  if (holds(format, type)) return format
  reporter.warn('ignored-attribute', `the format '${given}' does not hold '${typeName(type.element)}'`, attribute)
  return 'Unknown'
}

function formatOfTheRest(type: ObjectType, spelling: string | undefined): string | undefined {
  if (spelling === undefined || !type.traits.isWritable) return undefined
  const format = findImageFormat(spelling)!
  return holds(format, type) ? format : undefined
}

function holds(format: string, { element }: ObjectType): boolean {
  const sampled = sampledScalarOf(element)
  const formatClass = format.endsWith('ui') ? 'uint' : format.endsWith('i') ? 'int' : 'float'
  return format === 'Unknown' || (formatClass === sampled.class && format.startsWith('R64') === (sampled.bits === 64))
}
