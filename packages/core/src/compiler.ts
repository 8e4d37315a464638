/** `unplugin-hlsl/compiler`: pure and synchronous, with no Node import. */
import type { SourceOptions } from './api/options.ts'
import type { CompileAllResult, CompiledEntryPoint, CompileResult } from './api/result.ts'
import { chooseEntryPoint, type EntryPoint, listEntryPoints } from './front/4-interface/stage/index.ts'
import { type Analysis, analyze, generate, generateLibrary } from './pipeline.ts'
import { validateOptions } from './validate-options.ts'

export {
  CompileError,
  type Diagnostic,
  type DiagnosticNote,
  formatDiagnostic,
  type SourceLocation,
} from './api/diagnostic.ts'
export type * from './api/effects.ts'
export type * from './api/glsl.ts'
export type * from './api/options.ts'
export type * from './api/reflection.ts'
export type * from './api/result.ts'

const SOURCE_KEYS = ['fileName', 'resolveInclude', 'bindingRules', 'meansAsGlslang']

/** Compiles one entry point. A fault in the shader is a `CompileError`, and one in the options a `TypeError`. */
export function compile(source: string, options: SourceOptions = {}): CompileResult {
  validateArguments(source, options)
  return generateChosen(analyze(source, options))
}

function generateChosen(analysis: Analysis): CompileResult {
  const { program, options, reporter, includes } = analysis
  const { name: _, ...compiled } = options.library
    ? generateInLibrary(analysis)
    : generate(analysis, chooseEntryPoint(program, options, reporter))
  return { ...compiled, warnings: reporter.diagnostics, includes }
}

/** `entryPoint` only chooses whose reflection is given. */
function generateInLibrary(analysis: Analysis): CompiledEntryPoint {
  const { program, options, reporter } = analysis
  const entryPoints = generateLibrary(analysis, libraryEntries(analysis))
  const chosen = options.entryPoint && chooseEntryPoint(program, options, reporter).definition.name
  return entryPoints.find(({ name }) => name === chosen) ?? entryPoints[0]
}

function libraryEntries({ program, options, reporter }: Analysis): EntryPoint[] {
  return listEntryPoints(program, { ...options, entryPoint: undefined }, reporter).entryPoints
}

/** Compiles every entry point of a file, reading and checking it once. */
export function compileAll(source: string, options: SourceOptions = {}): CompileAllResult {
  validateArguments(source, options)
  return generateAll(analyze(source, options))
}

function generateAll(analysis: Analysis): CompileAllResult {
  const { program, options, reporter, includes } = analysis
  const listed = listEntryPoints(program, options, reporter)
  const entryPoints = options.library
    ? generateLibrary(analysis, libraryEntries(analysis))
    : listed.entryPoints.map((entry) => generate(analysis, entry, listed.entryPoints))
  const defaultEntryPoint = listed.defaultEntryPoint?.definition.name
  return { entryPoints, defaultEntryPoint, techniques: [], keywordSets: [], warnings: reporter.diagnostics, includes }
}

function validateArguments(source: string, options: SourceOptions): void {
  if (typeof source !== 'string') throw new TypeError('the source must be a string')
  validateOptions(options, SOURCE_KEYS)
}
