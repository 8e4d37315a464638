import { didYouMean } from '@unplugin-hlsl/core/suggest'
import { CommandError, emptyCommand, STANDARD_INPUT, type Command } from './command.ts'
import { FLAG_SECTIONS, IGNORED_FLAGS, type Flag } from './flags.ts'

interface Match {
  flag: Flag
  name: string
  /** A value in the same argument, as in `-Idir` or `--layout=gl`. */
  joined?: string
}

function matchFlag(argument: string): Match {
  const flags = Object.values(FLAG_SECTIONS).flat()
  const exact = flags.find(({ names }) => names.includes(argument))
  if (exact) return { flag: exact, name: argument }

  const [, name = argument, joined] = /^(--[^=]+)=(.*)$/s.exec(argument) ?? /^(-\w)(.+)$/s.exec(argument) ?? []
  const flag = flags.find(({ names, value, joins }) => names.includes(name) && (name.length > 2 ? value : joins))
  if (flag) return { flag, name, joined }

  const known = [...flags.flatMap(({ names }) => names), ...IGNORED_FLAGS].filter((each) => each.startsWith('--'))
  throw new CommandError(`unknown flag '${argument}'${didYouMean(argument, known) || '; see hlslc --help'}`)
}

function applyFlag(command: Command, argument: string, rest: string[]): void {
  const { flag, name, joined } = matchFlag(argument)
  const value = flag.value === undefined ? '' : (joined ?? rest.shift())
  if (value === undefined) throw new CommandError(`${name} needs a value: ${flag.value}`)
  try {
    flag.apply(command, value, rest)
  } catch (error) {
    throw error instanceof CommandError ? new CommandError(`${name} ${error.message}`) : error
  }
}

export function parseArguments(args: readonly string[]): Command {
  const command = emptyCommand()
  const rest = [...args]
  for (let argument = rest.shift(); argument !== undefined; argument = rest.shift()) {
    if (argument === '--') command.files.push(...rest.splice(0))
    else if (argument === STANDARD_INPUT || !argument.startsWith('-')) command.files.push(argument)
    else if (!IGNORED_FLAGS.includes(argument)) applyFlag(command, argument, rest)
  }
  if (!command.reports.has('help') && !command.reports.has('version')) checkCombination(command)
  return command
}

function checkCombination(command: Command): void {
  const { files, reports, options, output, outputDir, writesSpirv, depfile } = command
  const namesOutput = output !== undefined || outputDir !== undefined
  const writesText = command.variableName !== undefined || command.hexText
  const mistakes: [unknown, string][] = [
    [files.length === 0, 'no input file; see hlslc --help'],
    [files.filter((file) => file === STANDARD_INPUT).length > 1, 'standard input can be read only once'],
    [output !== undefined && outputDir !== undefined, '-o and --out-dir cannot be used together'],
    [output !== undefined && files.length > 1, '-o takes the output of one file; use --out-dir for several'],
    [reports.has('preprocessed') && (reports.size > 1 || namesOutput || depfile), '-E only prints the source'],
    [options.wgsl && writesText, '--vn and -x write SPIR-V, so cannot be used with --wgsl'],
    [depfile && !namesOutput && (options.wgsl || !(writesSpirv || writesText)), '--depfile needs an output file'],
  ]
  const mistake = mistakes.find(([isMade]) => isMade)
  if (mistake) throw new CommandError(mistake[1])
}
