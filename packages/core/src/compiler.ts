/** `unplugin-hlsl/compiler`: pure and synchronous, with no Node import. */
import { CompileError } from './api/diagnostic.ts'
import type { CompileFunctionsResult, FunctionOptions } from './api/functions.ts'
import type { SourceOptions, StageSource } from './api/options.ts'
import type { CompileAllResult, CompileResult, LinkResult } from './api/result.ts'
import { readEntryPoint, readLibrary } from './assumed-stages.ts'
import { scanUnityPragmas } from './front/1-preprocess/index.ts'
import { chooseEntryPoint } from './front/4-interface/stage/index.ts'
import { generate, generateLibrary, resultOf } from './pipeline.ts'
import { compileExports } from './programs/functions/index.ts'
import { compileWithKernels, withKernelMacros } from './programs/kernels.ts'
import { LINKED_STAGES, linkSources } from './programs/two-files.ts'
import { libraryEntries } from './programs/whole-file.ts'
import { rejectOption, validateOptions } from './validate-options.ts'

export {
  CompileError,
  type Diagnostic,
  type DiagnosticNote,
  formatDiagnostic,
  type SourceLocation,
} from './api/diagnostic.ts'
export type * from './api/effects.ts'
export type * from './api/functions.ts'
export type * from './api/glsl.ts'
export type * from './api/options.ts'
export type * from './api/reflection.ts'
export type * from './api/result.ts'
export type * from './api/scanned-sources.ts'
export type * from './api/source-map.ts'

const SOURCE_KEYS = [
  'fileName',
  'resolveInclude',
  'scannedSources',
  'watchedMacros',
  'sourceRoot',
  'bindingRules',
  'meansAsGlslang',
]
const STAGE_KEYS = ['fileName', 'entryPoint', 'defines']

/** Compiles one entry point. A fault in the shader is a `CompileError`, and one in the options a `TypeError`. */
export function compile(source: string, options: SourceOptions = {}): CompileResult {
  validateArguments(source, options)
  if (options.library) return compileLibrary(source, options)
  const { analysis, entry, linker } = readEntryPoint(source, withKernelMacros(source, options))
  return resultOf(analysis, generate(analysis, linker.plan(analysis, entry)))
}

/** `entryPoint` only chooses whose reflection is given. */
function compileLibrary(source: string, options: SourceOptions): CompileResult {
  const analysis = readLibrary(source, options)
  const entryPoints = generateLibrary(analysis, libraryEntries(analysis))
  const chosen =
    options.entryPoint && chooseEntryPoint(analysis.program, options, analysis.reporter).definition.qualifiedName
  return resultOf(analysis, entryPoints.find(({ name }) => name === chosen) ?? entryPoints[0])
}

/** Compiles every entry point and technique of a file, reading and checking it once. */
export function compileAll(source: string, options: SourceOptions = {}): CompileAllResult {
  validateArguments(source, options)
  try {
    return compileWithKernels(source, options)
  } catch (error) {
    if (error instanceof CompileError && /multi_compile|shader_feature/.test(source)) {
      error.keywordSets = scanUnityPragmas(source, options).keywordSets
    }
    throw error
  }
}

/** Compiles the functions of a file as WGSL and GLSL, for another shader to call. It needs no entry point. */
export function compileFunctions(source: string, { scope, ...options }: FunctionOptions = {}): CompileFunctionsResult {
  validateArguments(source, options)
  if (scope !== undefined && typeof scope !== 'string') rejectOption(scope, 'scope', 'a string')
  return compileExports(source, { ...options, scope })
}

/** Compiles two stages as one program: varyings meet by semantic, and no two resources share a binding. */
export function link(
  stages: { vertex: StageSource; fragment: StageSource },
  options: Omit<SourceOptions, 'stage' | 'entryPoint' | 'library'> = {},
): LinkResult {
  validateOptions(options, SOURCE_KEYS)
  for (const key of ['stage', 'entryPoint', 'library'] as const) {
    if ((options as SourceOptions)[key] !== undefined) throw new TypeError(`link() does not take the option '${key}'`)
  }
  for (const stage of LINKED_STAGES) validateStageSource(stages?.[stage], stage)
  return linkSources(stages, options)
}

function validateStageSource(given: StageSource | undefined, stage: string): void {
  if (typeof given?.source !== 'string') throw new TypeError(`link() needs '${stage}: { source }', with a string`)
  const { source: _, ...options } = given
  const stray = Object.keys(options).find((key) => !STAGE_KEYS.includes(key))
  if (stray !== undefined)
    throw new TypeError(`Unknown key '${stage}.${stray}'; a stage takes source, ${STAGE_KEYS.join(', ')}`)
  validateOptions(options, SOURCE_KEYS)
}

function validateArguments(source: string, options: SourceOptions): void {
  if (typeof source !== 'string') throw new TypeError('the source must be a string')
  validateOptions(options, SOURCE_KEYS)
}
