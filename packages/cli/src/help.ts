import type { Settings } from './command.ts'
import type { Flag, FlagTable } from './flag.ts'

const USAGE_WIDTH = 36

function helpLine<Of extends Settings>({ names, value, joins, help }: Flag<Of>): string {
  const shown =
    joins || value?.startsWith('=')
      ? `${names[0]}${value}`
      : [names.slice(0, 2).join(', '), value].filter(Boolean).join(' ')
  const separator = shown.length < USAGE_WIDTH ? '' : `\n  ${' '.repeat(USAGE_WIDTH)}`
  return `  ${shown.padEnd(USAGE_WIDTH)}${separator}${help}`
}

export function helpText<Of extends Settings>({ usage, sections, ignored }: FlagTable<Of>): string {
  const tables = Object.entries(sections).map(([title, flags]) => `${title}:\n${flags.map(helpLine).join('\n')}`)
  const withoutEffect = ignored.join(' ').replaceAll(/(.{1,90})(?: (?=-)|$)/g, '  $1\n')
  const text = [usage, ...tables].join('\n\n')
  return ignored.length === 0 ? `${text}\n` : `${text}\n\nAccepted, with no effect:\n${withoutEffect}`
}
