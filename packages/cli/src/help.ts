import { FLAG_SECTIONS, IGNORED_FLAGS, type Flag } from './flags.ts'

const USAGE_WIDTH = 36

function helpLine({ names, value, joins, help }: Flag): string {
  const shown = joins ? `${names[0]}${value}` : [names.slice(0, 2).join(', '), value].filter(Boolean).join(' ')
  const separator = shown.length < USAGE_WIDTH ? '' : `\n  ${' '.repeat(USAGE_WIDTH)}`
  return `  ${shown.padEnd(USAGE_WIDTH)}${separator}${help}`
}

export function helpText(): string {
  const sections = Object.entries(FLAG_SECTIONS).map(([title, flags]) => `${title}:\n${flags.map(helpLine).join('\n')}`)
  const ignored = IGNORED_FLAGS.join(' ').replaceAll(/(.{1,90})(?: |$)/g, '  $1\n')
  const usage = 'Usage: hlslc [FLAG]... FILE...\n\nCompiles HLSL to SPIR-V or WGSL. With no output flag it only checks.'
  return [usage, ...sections, `Accepted for glslang's sake, with no effect:\n${ignored}`].join('\n\n')
}
