/** `unplugin-hlsl/compiler`: pure and synchronous, with no Node import. */
import type { SourceOptions } from './api/options.ts'
import type { CompileAllResult, CompiledEntryPoint, CompileResult } from './api/result.ts'
import { readEntryPoint, readEntryPoints, readLibrary, reportsOf } from './assumed-stages.ts'
import { chooseEntryPoint, type EntryPoint, listEntryPoints } from './front/4-interface/stage/index.ts'
import { type Analysis, generate, generateLibrary } from './pipeline.ts'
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
export type * from './api/scanned-sources.ts'

const SOURCE_KEYS = ['fileName', 'resolveInclude', 'scannedSources', 'bindingRules', 'meansAsGlslang']

/** Compiles one entry point. A fault in the shader is a `CompileError`, and one in the options a `TypeError`. */
export function compile(source: string, options: SourceOptions = {}): CompileResult {
  validateArguments(source, options)
  if (options.library) return compileLibrary(source, options)
  const { analysis, entry } = readEntryPoint(source, options)
  return resultOf(analysis, generate(analysis, entry))
}

/** `entryPoint` only chooses whose reflection is given. */
function compileLibrary(source: string, options: SourceOptions): CompileResult {
  const analysis = readLibrary(source, options)
  const entryPoints = generateLibrary(analysis, libraryEntries(analysis))
  const chosen = options.entryPoint && chooseEntryPoint(analysis.program, options, analysis.reporter).definition.name
  return resultOf(analysis, entryPoints.find(({ name }) => name === chosen) ?? entryPoints[0])
}

function resultOf({ reporter, includes }: Analysis, entryPoint: CompiledEntryPoint): CompileResult {
  const { name: _, ...compiled } = entryPoint
  return { ...compiled, warnings: reporter.diagnostics, includes }
}

function libraryEntries({ program, options, reporter }: Analysis): EntryPoint[] {
  return listEntryPoints(program, { ...options, entryPoint: undefined }, reporter).entryPoints
}

/** Compiles every entry point of a file, reading and checking it once. */
export function compileAll(source: string, options: SourceOptions = {}): CompileAllResult {
  validateArguments(source, options)
  const defaults = new Set<EntryPoint | undefined>()
  const readings = readEntryPoints(source, options, ({ program, reporter }) => {
    const { entryPoints, defaultEntryPoint } = listEntryPoints(program, options, reporter)
    defaults.add(defaultEntryPoint)
    return entryPoints
  })
  const entryPoints = readings.flatMap(({ analysis, entryPoints: entries }) =>
    options.library
      ? generateLibrary(analysis, libraryEntries(analysis))
      : entries.map((entry) => generate(analysis, entry, entries)),
  )
  // The only entry point of one reading is no default if another reading has more.
  const defaultEntryPoint = readings
    .flatMap((reading) => reading.entryPoints)
    .find((entry) => defaults.has(entry) && (readings.length === 1 || entry.definition.name === 'main'))
  return {
    entryPoints,
    defaultEntryPoint: defaultEntryPoint?.definition.name,
    techniques: [],
    keywordSets: [],
    ...reportsOf(readings),
  }
}

function validateArguments(source: string, options: SourceOptions): void {
  if (typeof source !== 'string') throw new TypeError('the source must be a string')
  validateOptions(options, SOURCE_KEYS)
}
