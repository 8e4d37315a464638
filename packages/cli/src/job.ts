import { compile, compileAll } from '@unplugin-hlsl/core'
import type { CompileAllResult, CompileOptions, Diagnostic, Reflection } from '@unplugin-hlsl/core/api'
import { preprocessToText } from '@unplugin-hlsl/core/preprocess'
import { validateOptions } from '@unplugin-hlsl/core/validate-options'
import {
  type ConfigOptions,
  decodeSource,
  findConfig,
  IncludeDirs,
  readConfig,
  ShaderFiles,
  withConfig,
} from '@unplugin-hlsl/host'
import { type Command, CommandError, STANDARD_STREAM, type Terminal } from './command.ts'
import { contentsIn, loadInspect } from './formats.ts'
import { databaseText } from './glslang/database.ts'
import { shortPath } from './messages.ts'
import type { OutputFile } from './write-outputs.ts'

/** What came of one input file. Nothing of it has been printed or written yet. */
export interface Job {
  file: string
  warnings: Diagnostic[]
  /** What a depfile says is made of the `dependencies`. */
  target: string
  dependencies: string[]
  reflection?: Reflection
  /** For a library, where they are to be printed: those of its entry points, by name. */
  reflections?: Record<string, Reflection>
  outputs: OutputFile[]
}

const STANDARD_INPUT_NAME = 'stdin'

function checkedOptions(command: Command, file: string): CompileOptions {
  const options = command.optionsFor(file)
  try {
    validateOptions(options, ['bindingRules', 'meansAsGlslang'])
  } catch (error) {
    throw new CommandError((error as TypeError).message)
  }
  return options
}

/** The flags alone say which target is written. */
function configured(given: ConfigOptions, configPath: string | undefined): ConfigOptions {
  if (configPath === undefined) return given
  const { spirv: _spirv, wgsl: _wgsl, glsl: _glsl, engine: _engine, ...config } = readConfig(configPath)
  return withConfig(given, config)
}

function readStandardInput(terminal: Terminal): string {
  try {
    return decodeSource(terminal.readInput())
  } catch (error) {
    throw new CommandError(`cannot read standard input: ${(error as Error).message}`)
  }
}

function reflectionsByName({ entryPoints }: CompileAllResult): Record<string, Reflection> {
  return Object.fromEntries(entryPoints.map(({ name, reflection }) => [name, reflection]))
}

export async function runJob(command: Command, argument: string, terminal: Terminal): Promise<Job> {
  const { reports, preprocessTo } = command
  const isStream = argument === STANDARD_STREAM
  const file = isStream ? STANDARD_INPUT_NAME : argument
  const configPath = findConfig(file)
  const { includeDirs, ...options } = configured(
    { ...checkedOptions(command, file), includeDirs: command.includeDirs },
    configPath,
  )
  const files = new ShaderFiles(file, new IncludeDirs(includeDirs), isStream ? readStandardInput(terminal) : undefined)
  const dependencies = (): string[] => [
    ...(isStream ? [] : [file]),
    ...[...files.includers.keys(), ...(configPath === undefined ? [] : [configPath])].map(shortPath),
  ]
  if (preprocessTo !== undefined) {
    const outputs = [{ path: preprocessTo, contents: files.run(preprocessToText, options), origin: file }]
    return { file, warnings: [], target: preprocessTo, dependencies: dependencies(), outputs }
  }

  const result = files.run(compile, options)
  const { spirv, reflection, warnings } = result
  const printed = [
    reports.has('tree') ? files.run((await loadInspect()).dumpTree, options) : '',
    reports.has('database') ? databaseText(reflection) : '',
    reports.has('listing') ? (await loadInspect()).disassemble(spirv) : '',
  ].join('')
  const outputs: OutputFile[] =
    printed === '' ? [] : [{ path: STANDARD_STREAM, contents: printed, origin: 'the report' }]
  const wanted = command.outputsFor(file, reflection)
  for (const { path, format } of wanted)
    outputs.push({ path, contents: await contentsIn(format, result), origin: file })
  const reflections =
    options.library && reports.has('reflection') ? reflectionsByName(files.run(compileAll, options)) : undefined
  const target = wanted[0]?.path ?? file
  return { file, warnings, target, dependencies: dependencies(), reflection, reflections, outputs }
}
