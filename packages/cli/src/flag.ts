/** The shape of a tool's table of flags, and what its rows are made of. */
import type { CompileOptions, WarningLevel } from '@unplugin-hlsl/core/api'
import { type Command, CommandError, type Report, type Settings } from './command.ts'

export interface Flag<Of extends Settings = Settings> {
  /** The help shows the first two. */
  names: string[]
  /** What the help calls its value, if it takes one. With a leading `=`, it is written after one. */
  value?: string
  /** The value may follow the name with nothing between. */
  joins?: boolean
  help: string
  /** `rest` holds the arguments not read yet, for a flag that takes several. */
  apply(settings: Of, value: string, rest: string[]): void
}

/** One way to read the command line. */
export interface FlagTable<Of extends Settings> {
  usage: string
  sections: Record<string, Flag<Of>[]>
  /** Flags for what is always so here, or for what leaves the module's meaning alone. `-f X` and `-f=X` take values. */
  ignored: string[]
  /** Flags that cannot be honoured, each with the reason. */
  refused?: Record<string, string>
  /** The flag that an argument stands for, if the tool has other ways to spell one. */
  asFlag?(argument: string): string
  /** How to ask for the help. */
  helpCommand: string
  emptySettings(): Of
}

/** A compiler that `hlslc` stands in for. */
export interface Tool<Of extends Settings> extends FlagTable<Of> {
  toCommand(settings: Of): Command
}

export function reject(value: string, expected: string): never {
  throw new CommandError(`takes ${expected}, not '${value}'`)
}

export function oneOf<Choice extends string | number>(value: string, choices: readonly Choice[]): Choice {
  return choices.find((choice) => `${choice}` === value) ?? reject(value, `one of ${choices.join(', ')}`)
}

export function rowOf<Row>(value: string, table: Record<string, Row>): Row {
  return table[oneOf(value, Object.keys(table))]
}

export function isNumber(value: string | undefined): boolean {
  return /^\d{1,9}$/.test(value ?? '')
}

export function parseNumber(value = ''): number {
  return isNumber(value) ? Number(value) : reject(value, 'a whole number')
}

export function parseCName(value: string): string {
  return /^[A-Za-z_]\w*$/.test(value) ? value : reject(value, 'a C name')
}

export function splitAtEquals(text: string, otherwise = ''): [name: string, value: string] {
  const at = text.indexOf('=')
  return at < 0 ? [text, otherwise] : [text.slice(0, at), text.slice(at + 1)]
}

export function setsOptions(options: CompileOptions): Flag['apply'] {
  return (settings) => void Object.assign(settings.options, options)
}

export function reports(report: Report): Flag['apply'] {
  return (settings) => void settings.reports.add(report)
}

export function setWarning({ options }: Settings, code: string, level: WarningLevel): void {
  options.warnings = { ...options.warnings, [code]: level }
}

export function macroOptions(macros: Settings['macros']): Pick<CompileOptions, 'defines' | 'undefines'> {
  const defined = [...macros].filter((macro): macro is [string, string] => macro[1] !== undefined)
  const undefines = [...macros.keys()].filter((name) => macros.get(name) === undefined)
  return { defines: Object.fromEntries(defined), undefines }
}
