import { basename, isAbsolute, join, relative } from 'node:path'
import { compile } from '@unplugin-hlsl/core'
import type { CompileOptions, CompileResult, Diagnostic, GlslangOptions, Reflection } from '@unplugin-hlsl/core/api'
import { preprocessToText } from '@unplugin-hlsl/core/preprocess'
import { validateOptions } from '@unplugin-hlsl/core/validate-options'
import { IncludeDirs, ShaderFiles } from '@unplugin-hlsl/host'
import { CommandError, STANDARD_INPUT, type Command } from './command.ts'
import { databaseText } from './database.ts'
import { binary, cHeader, hexText, renameEntryPoint } from './formats.ts'
import { glslangBindingRules } from './shifts.ts'
import { STAGE_SUFFIXES, stageOfSuffix } from './stages.ts'
import type { OutputFile } from './write-files.ts'

/** What came of one input file. Nothing of it has been printed or written yet. */
export interface Job {
  file: string
  printed: string
  warnings: Diagnostic[]
  dependencies: string[]
  reflection?: Reflection
  output?: OutputFile
}

const STANDARD_INPUT_NAME = 'stdin'

/** Relative to the current folder, if it lies within. */
export function shortPath(path: string): string {
  const inside = relative('', path)
  return isAbsolute(path) && !inside.startsWith('..') ? inside : path
}

function optionsFor(command: Command, file: string): CompileOptions & GlslangOptions {
  const { options, shifts } = command
  const glslangMacros = command.writesSpirv ? { VULKAN: 100 } : {}
  const chosen: CompileOptions = {
    ...options,
    entryPoint: command.sourceEntryPoint ?? options.entryPoint,
    hlslVersion: options.hlslVersion ?? (command.saysHlsl ? 2018 : undefined),
    spirvVersion: options.spirvVersion ?? command.vulkanSpirvVersion,
    defines: { ...glslangMacros, ...Object.fromEntries(command.defines) } as CompileOptions['defines'],
  }
  try {
    validateOptions(chosen)
  } catch (error) {
    throw new CommandError((error as TypeError).message)
  }
  const meansAsGlslang = command.saysHlsl && options.hlslVersion === undefined
  if (shifts.length === 0) return { ...chosen, meansAsGlslang }

  const stage = options.stage ?? stageOfSuffix(file)
  if (stage === undefined && shifts.some((shift) => shift.stage !== undefined)) {
    throw new CommandError(`a shift for one stage needs the stage of ${file}; give it with -S`)
  }
  return {
    ...chosen,
    meansAsGlslang,
    bindingRules: glslangBindingRules(shifts, stage, command.shiftsByRegister ?? false),
  }
}

function outputPath(command: Command, file: string, { stage }: Reflection): string | undefined {
  const { output, outputDir, options } = command
  const isText = command.variableName !== undefined || command.hexText
  if (output !== undefined) return output
  if (outputDir !== undefined) {
    return join(outputDir, `${basename(file, '.hlsl')}.${options.wgsl ? 'wgsl' : isText ? 'h' : 'spv'}`)
  }
  return !options.wgsl && (command.writesSpirv || isText) ? `${STAGE_SUFFIXES[stage]}.spv` : undefined
}

function outputContents(command: Command, { spirv, wgsl }: CompileResult): OutputFile['contents'] {
  if (wgsl !== undefined) return wgsl
  if (command.variableName !== undefined) return cHeader(spirv, command.variableName)
  return command.hexText ? hexText(spirv) : binary(spirv)
}

function withEntryPointName(result: CompileResult, entryPoint: string): CompileResult {
  return {
    ...result,
    spirv: renameEntryPoint(result.spirv, entryPoint),
    reflection: { ...result.reflection, entryPoint },
  }
}

/** Loading it takes longer than most compiles do. */
function loadInspect(): Promise<typeof import('@unplugin-hlsl/core/inspect')> {
  return import('@unplugin-hlsl/core/inspect')
}

export async function runJob(command: Command, argument: string, readInput: () => string): Promise<Job> {
  const { reports } = command
  const isInput = argument === STANDARD_INPUT
  const file = isInput ? STANDARD_INPUT_NAME : argument
  const options = optionsFor(command, file)
  const files = new ShaderFiles(file, new IncludeDirs(command.includeDirs), isInput ? readInput() : undefined)
  if (reports.has('preprocessed')) {
    return { file, printed: files.run(preprocessToText, options), warnings: [], dependencies: [] }
  }

  let result = files.run(compile, options)
  if (command.sourceEntryPoint !== undefined) result = withEntryPointName(result, command.options.entryPoint ?? 'main')
  const { spirv, reflection, wgsl, warnings, includes } = result
  const path = outputPath(command, file, reflection)
  const printed = [
    reports.has('tree') ? files.run((await loadInspect()).dumpTree, options) : '',
    reports.has('database') ? databaseText(reflection) : '',
    reports.has('listing') ? (await loadInspect()).disassemble(spirv) : '',
    path === undefined ? (wgsl ?? '') : '',
  ]
  return {
    file,
    printed: printed.join(''),
    warnings,
    dependencies: [...(isInput ? [] : [file]), ...includes.map(shortPath)],
    reflection,
    output: path === undefined ? undefined : { path, contents: outputContents(command, result) },
  }
}
