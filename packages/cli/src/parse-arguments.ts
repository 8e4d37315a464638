import { didYouMean } from '@unplugin-hlsl/core/suggest'
import { CommandError, refuseMistakes, type Settings, STANDARD_STREAM } from './command.ts'
import type { Flag, FlagTable } from './flag.ts'

interface Match<Of extends Settings> {
  flag: Flag<Of>
  name: string
  /** A value in the same argument, as in `-Idir` or `--layout=gl`. */
  joined?: string
}

function flagsOf<Of extends Settings>({ sections, ignored }: FlagTable<Of>): Flag<Of>[] {
  const withoutEffect = ignored.map((usage): Flag => {
    const [name, value] = usage.split(/[ =]/)
    return { names: [name], value, help: '', apply() {} }
  })
  return [...Object.values(sections).flat(), ...withoutEffect]
}

function matchFlag<Of extends Settings>(flags: Flag<Of>[], argument: string): Match<Of> | undefined {
  const exact = flags.find(({ names }) => names.includes(argument))
  if (exact) return { flag: exact, name: argument }
  for (const flag of flags) {
    for (const name of flag.value === undefined ? [] : flag.names) {
      const start = flag.joins && !name.startsWith('--') ? name : `${name}=`
      if (argument.startsWith(start)) return { flag, name, joined: argument.slice(start.length) }
    }
  }
  return undefined
}

function applyFlag<Of extends Settings>(settings: Of, { flag, name, joined }: Match<Of>, rest: string[]): void {
  const value = flag.value === undefined ? '' : (joined ?? rest.shift())
  if (value === undefined) throw new CommandError(`${name} needs a value: ${flag.value}`)
  try {
    flag.apply(settings, value, rest)
  } catch (error) {
    throw error instanceof CommandError ? new CommandError(`${name} ${error.message}`) : error
  }
}

function refuseIfKnown<Of extends Settings>({ refused = {} }: FlagTable<Of>, argument: string): void {
  const name = argument.split('=')[0].replace(/^\//, '-')
  if (name.startsWith('-') && Object.hasOwn(refused, name))
    throw new CommandError(`${name} is not supported: ${refused[name]}`)
}

export function parseArguments<Of extends Settings>(table: FlagTable<Of>, args: readonly string[]): Of {
  const settings = table.emptySettings()
  const flags = flagsOf(table)
  const rest = [...args]
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    refuseIfKnown(table, argument)
    const match = matchFlag(flags, table.asFlag?.(argument) ?? argument)
    if (match !== undefined) applyFlag(settings, match, rest)
    else if (argument === '--') settings.files.push(...rest.splice(0))
    else if (argument === STANDARD_STREAM || !argument.startsWith('-')) settings.files.push(argument)
    else {
      const longNames = flags.flatMap(({ names }) => names).filter((name) => name.length > 4)
      const hint = didYouMean(argument.split('=')[0], longNames) || `; see ${table.helpCommand}`
      throw new CommandError(`unknown flag '${argument}'${hint}`)
    }
  }
  return settings
}

export function requireInputs({ files }: Settings, helpCommand: string): void {
  refuseMistakes([
    [files.length === 0, `no input file; see ${helpCommand}`],
    [files.filter((file) => file === STANDARD_STREAM).length > 1, 'standard input can be read only once'],
  ])
}
