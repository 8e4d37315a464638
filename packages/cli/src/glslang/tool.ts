/** What the flags of `glslangValidator` come to. */
import type { CompileOptions, GlslangOptions, Stage } from '@unplugin-hlsl/core/api'
import {
  type Command,
  CommandError,
  emptySettings,
  type Format,
  type Output,
  refuseMistakes,
  STANDARD_STREAM,
} from '../command.ts'
import { macroOptions, type Tool } from '../flag.ts'
import { pathInOutputDir, textTargetOf } from '../own-flags.ts'
import { FLAG_SECTIONS, type GlslangSettings, IGNORED_FLAGS } from './flags.ts'
import { glslangBindingRules } from './shifts.ts'
import { STAGE_SUFFIXES, stageOfSuffix } from './stages.ts'

export const GLSLANG: Tool<GlslangSettings> = {
  usage: `Usage: hlslc [FLAG]... FILE...

Compiles HLSL to SPIR-V, WGSL or GLSL, with the flags of glslangValidator. With no output flag it only checks.
With -T or -spirv it takes the flags of DXC instead: see hlslc -spirv --help.
With --dts it writes types for TypeScript: see hlslc --dts --help.`,
  sections: FLAG_SECTIONS,
  ignored: IGNORED_FLAGS,
  helpCommand: 'hlslc --help',
  emptySettings: () => ({ ...emptySettings(), shifts: [] }),
  toCommand,
}

function toCommand(settings: GlslangSettings): Command {
  checkCombination(settings)
  const { files, includeDirs, reports, depfile } = settings
  return {
    files,
    includeDirs,
    reports,
    depfile,
    preprocessTo: settings.preprocessesOnly ? STANDARD_STREAM : undefined,
    optionsFor: (file) => ({ ...compileOptions(settings), bindingRules: bindingRules(settings, file) }),
    outputsFor: (file, { stage }) => outputs(settings, file, stage),
  }
}

function checkCombination(settings: GlslangSettings): void {
  const { files, reports, output, outputDir, writesSpirv, depfile, preprocessesOnly } = settings
  const textTarget = textTargetOf(settings)
  const namesOutput = output !== undefined || outputDir !== undefined
  const writesText = settings.variableName !== undefined || settings.hexText
  const writesFile = namesOutput ? output !== STANDARD_STREAM : !textTarget && (writesSpirv || writesText)
  refuseMistakes([
    [output !== undefined && outputDir !== undefined, '-o and --out-dir cannot be used together'],
    [output !== undefined && files.length > 1, '-o takes the output of one file; use --out-dir for several'],
    [preprocessesOnly && (reports.size > 0 || namesOutput || depfile), '-E only prints the source'],
    [textTarget && writesText, `--vn and -x write SPIR-V, so cannot be used with --${textTarget}`],
    [depfile && !writesFile, '--depfile needs an output file'],
  ])
}

/** What glslang does with HLSL, where the compiler's own default differs. */
const HLSL_DEFAULTS: CompileOptions = {
  hlslVersion: 2018,
  layout: 'glslang',
  reciprocalPositionW: true,
  linkStages: false,
}

function compileOptions(settings: GlslangSettings): CompileOptions & GlslangOptions {
  const { options, saysHlsl, sourceEntryPoint } = settings
  const predefined: [string, string][] = settings.writesSpirv ? [['VULKAN', '100']] : []
  const defaults: CompileOptions = saysHlsl ? HLSL_DEFAULTS : {}
  return {
    ...defaults,
    ...options,
    ...macroOptions(new Map([...predefined, ...settings.macros])),
    entryPoint: sourceEntryPoint ?? options.entryPoint,
    entryPointName: sourceEntryPoint === undefined ? undefined : (options.entryPoint ?? 'main'),
    meansAsGlslang: saysHlsl && options.hlslVersion === undefined,
  }
}

function bindingRules(settings: GlslangSettings, file: string): GlslangOptions['bindingRules'] {
  const { shifts, options, shiftsByRegister = false } = settings
  if (shifts.length === 0) return undefined
  const stage = options.stage ?? stageOfSuffix(file)
  if (stage === undefined && shifts.some((shift) => shift.stage !== undefined)) {
    throw new CommandError(`a shift for one stage needs the stage of ${file}; give it with -S`)
  }
  return glslangBindingRules(shifts, stage, shiftsByRegister)
}

const EXTENSIONS: Record<string, string> = { binary: 'spv', words: 'h', hex: 'h' }

function formatOf(settings: GlslangSettings): Format {
  const { variableName, hexText } = settings
  const textTarget = textTargetOf(settings)
  if (textTarget !== undefined) return { kind: textTarget }
  if (variableName !== undefined) return { kind: 'words', name: variableName }
  return { kind: hexText ? 'hex' : 'binary' }
}

function outputs(settings: GlslangSettings, file: string, stage: Stage): Output[] {
  const format = formatOf(settings)
  const path = settings.output ?? pathInOutputDir(settings, file, EXTENSIONS[format.kind] ?? format.kind)
  if (path !== undefined) return [{ path, format }]
  if (format.kind === textTargetOf(settings)) return [{ path: STANDARD_STREAM, format }]
  return settings.writesSpirv || format.kind !== 'binary' ? [{ path: `${STAGE_SUFFIXES[stage]}.spv`, format }] : []
}
