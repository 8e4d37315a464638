/** What the flags of `dxc` come to. */
import { existsSync } from 'node:fs'
import { extname } from 'node:path'
import type { CompileOptions, Reflection } from '@unplugin-hlsl/core/api'
import { type Command, CommandError, emptySettings, type Output, refuseMistakes, STANDARD_STREAM } from '../command.ts'
import { macroOptions, type Tool } from '../flag.ts'
import { OWN_FLAGS, pathInOutputDir, textTargetOf } from '../own-flags.ts'
import { IGNORED_FLAGS, LANGUAGE_FLAGS, OUTPUT_FLAGS, REFUSED_FLAGS } from './flags.ts'
import type { DxcSettings } from './settings.ts'
import { BINDING_FLAGS, SPIRV_FLAGS } from './spirv-flags.ts'

export const DXC: Tool<DxcSettings> = {
  usage: `Usage: hlslc -spirv -T PROFILE [FLAG]... FILE...

Compiles HLSL to SPIR-V, with the flags and defaults of DXC. @FILE stands for the arguments in a file.`,
  sections: {
    Compilation: LANGUAGE_FLAGS,
    Output: OUTPUT_FLAGS,
    Bindings: BINDING_FLAGS,
    'SPIR-V': SPIRV_FLAGS,
    General: OWN_FLAGS,
  },
  ignored: IGNORED_FLAGS,
  refused: REFUSED_FLAGS,
  helpCommand: 'hlslc -spirv --help',
  asFlag,
  emptySettings: () => ({ ...emptySettings(), notes: [] }),
  toCommand,
}

export const ONLY_DXC_HAS = /^(-spirv|[-/]T([a-z]{2,3}_\d_\w+)?)$/

/** DXC also takes `/Fo`, which an absolute path such as `/Data/lit.hlsl` must not be mistaken for. */
function asFlag(argument: string): string {
  return argument.startsWith('/') && !existsSync(argument) ? `-${argument.slice(1)}` : argument
}

/** What DXC does unless it is told otherwise, where the compiler's own default differs. */
const DEFAULTS: CompileOptions = {
  entryPoint: 'main',
  dxcBindings: true,
  locationOrder: 'dxc',
  linkStages: false,
  reciprocalPositionW: true,
  rawMatrixPacking: 'column',
  legacyMacroExpansion: false,
}

function toCommand(settings: DxcSettings): Command {
  const preprocessTo = takePreprocessedFile(settings)
  checkCombination(settings)
  const { files, includeDirs, reports, messageFile } = settings
  return {
    files,
    includeDirs,
    reports,
    notesFor: (reflections) => [...settings.notes, ...layoutNotes(settings, reflections)],
    messageFile,
    preprocessTo,
    depfile: depfileOf(settings),
    optionsFor: () => compileOptions(settings),
    outputsFor: (file, reflection) => outputs(settings, file, reflection),
  }
}

function withExtension(file: string, extension: string): string {
  return file.slice(0, file.length - extname(file).length) + extension
}

/** Older versions of DXC take the output's name right after `-P`, where it looks like a second input. */
function takePreprocessedFile({ files, preprocessesAt, preprocessedFile }: DxcSettings): string | undefined {
  if (preprocessesAt === undefined) return undefined
  if (preprocessedFile !== undefined) return preprocessedFile
  if (files.length !== 2 || preprocessesAt === 2)
    return files[0] === STANDARD_STREAM ? files[0] : withExtension(files[0], '.i')
  const [output] = files.splice(preprocessesAt, 1)
  if (extname(output) !== extname(files[0])) return output
  throw new CommandError(`${output} may be an input or the output of -P; name the output with -Fi`)
}

function checkCombination(settings: DxcSettings): void {
  const { files, options, objectFile, headerFile, listingFile, outputDir, preprocessesAt, reports } = settings
  const textTarget = textTargetOf(settings)
  const namesOutput = (objectFile ?? headerFile ?? listingFile) !== undefined
  refuseMistakes([
    [files.length > 1 && preprocessesAt !== undefined, '-P takes one file'],
    [files.length > 1 && namesOutput, '-Fo, -Fh and -Fc take the output of one file; use --out-dir for several'],
    [files.length > 1 && settings.writesDependencies && !settings.depfile, '-MD takes one file; use -MF for several'],
    [preprocessesAt !== undefined && reports.size > 0, '-P only writes the source'],
    [objectFile !== undefined && outputDir !== undefined, '-Fo and --out-dir cannot be used together'],
    [textTarget && (headerFile ?? listingFile), `-Fh and -Fc write SPIR-V, so cannot be used with --${textTarget}`],
    [textTarget && options.library, `--${textTarget} writes one entry point, so -T cannot be a library`],
    [options.registerBindings && options.bindingShift, '-fvk-bind-register cannot be used with a shift'],
  ])
}

const RELAXED_LAYOUT = 'VK_KHR_relaxed_block_layout'

/** To DXC, Vulkan 1.0 includes this extension, so the module is no error. */
function layoutNotes({ options }: DxcSettings, reflections: Reflection[]): string[] {
  const isNeeded =
    options.spirvVersion === '1.0' && reflections.some(({ vulkan }) => vulkan.features.includes(RELAXED_LAYOUT))
  return isNeeded
    ? [`on Vulkan 1.0 the buffers' offsets need ${RELAXED_LAYOUT}; those of -fvk-use-gl-layout do not`]
    : []
}

function depfileOf({ depfile, writesDependencies, printsDependencies, files }: DxcSettings): string | undefined {
  if (depfile !== undefined) return depfile
  if (writesDependencies) return withExtension(files[0], '.d')
  return printsDependencies ? STANDARD_STREAM : undefined
}

function compileOptions({ options, macros, debugLevel }: DxcSettings): CompileOptions {
  const chosen = { ...DEFAULTS, ...options, ...macroOptions(macros), debugInfo: debugLevel ?? options.debugInfo }
  if (options.dx9) chosen.hlslVersion ??= 2016
  // Scripts pass -E with every profile, and DXC passes over it for a library.
  if (options.library) chosen.entryPoint = undefined
  return chosen
}

function outputs(settings: DxcSettings, file: string, { entryPoint }: Reflection): Output[] {
  const { options, objectFile, headerFile, listingFile, variableName, reports } = settings
  const name = variableName ?? `g_${(options.entryPoint ?? entryPoint).replaceAll(/\W/g, '_')}`
  const textTarget = textTargetOf(settings)
  const modulePath = objectFile ?? pathInOutputDir(settings, file, textTarget ?? 'spv')
  const named: Output[] = []
  if (modulePath !== undefined) named.push({ path: modulePath, format: { kind: textTarget ?? 'binary' } })
  if (headerFile !== undefined) named.push({ path: headerFile, format: { kind: 'bytes', name } })
  if (listingFile !== undefined) named.push({ path: listingFile, format: { kind: 'assembly' } })
  if (named.length > 0 || reports.size > 0 || depfileOf(settings) !== undefined) return named
  return [{ path: STANDARD_STREAM, format: { kind: textTarget ?? 'assembly' } }]
}
