/** The formats that a storage image can have, by SPIR-V's names. */
const FORMATS = `Unknown Rgba32f Rgba16f R32f Rgba8 Rgba8Snorm Rg32f Rg16f R11fG11fB10f R16f Rgba16 Rgb10A2 Rg16 Rg8 R16 R8
  Rgba16Snorm Rg16Snorm Rg8Snorm R16Snorm R8Snorm Rgba32i Rgba16i Rgba8i R32i Rg32i Rg16i Rg8i R16i R8i Rgba32ui
  Rgba16ui Rgba8ui R32ui Rgb10a2ui Rg32ui Rg16ui Rg8ui R16ui R8ui R64ui R64i`

const OTHER_NAMES = new Map([
  ['none', 'unknown'],
  ['r11g11b10f', 'r11fg11fb10f'],
  ['rg11b10ufloat', 'r11fg11fb10f'],
])

const WEBGPU_SUFFIXES: Record<string, string> = { unorm: '', float: 'f', sint: 'i', uint: 'ui' }

let formatsByLowerCase: Map<string, string> | undefined

/** Takes the spellings of `vk::image_format`, and WebGPU's, in any letter case. */
export function findImageFormat(spelling: string): string | undefined {
  const given = spelling.toLowerCase()
  const wanted = OTHER_NAMES.get(given) ?? given.replace(/(unorm|float|sint|uint)$/, (end) => WEBGPU_SUFFIXES[end])
  formatsByLowerCase ??= new Map(FORMATS.split(/\s+/).map((name) => [name.toLowerCase(), name]))
  return formatsByLowerCase.get(wanted)
}

export function imageFormatSpellings(): string[] {
  return FORMATS.toLowerCase().split(/\s+/)
}
