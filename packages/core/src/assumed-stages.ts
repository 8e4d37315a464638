/**
 * `__SHADER_TARGET_STAGE` is needed before the entry points, and with them their stages, are known. So a file that asks
 * for it, where the options name no stage, is read once for each value. An entry point belongs to the reading that
 * assumed its own stage.
 */
import { CompileError, type Diagnostic } from './api/diagnostic.ts'
import type { Stage } from './api/options.ts'
import type { ErrorCode } from './diagnostics/codes.ts'
import { FileLinker } from './front/4-interface/link/file.ts'
import { chooseEntryPoint, type EntryPoint } from './front/4-interface/stage/index.ts'
import { type Analysis, analyze, type PipelineOptions } from './pipeline.ts'

export interface Reading {
  readonly analysis: Analysis
  readonly entryPoints: EntryPoint[]
  /** All the readings of a file share one. */
  readonly linker: FileLinker
}

type Selection = Omit<Reading, 'linker'>

type Selector = (analysis: Analysis) => EntryPoint[]

/** Stands for all the ray tracing stages, which share one value. */
const LIBRARY: Stage = 'raygeneration'
// prettier-ignore
const ASSUMED_STAGES: readonly Stage[] = [
  'fragment', 'vertex', 'compute', 'geometry', 'hull', 'domain', 'mesh', 'amplification', LIBRARY,
]

/** These may only say that the file is not meant for the stage that was assumed. */
const LESS_TELLING: readonly string[] = ['error-directive', 'empty-file', 'entry-point'] satisfies ErrorCode[]

/** The one entry point that the options ask for. */
export function readEntryPoint(
  source: string,
  options: PipelineOptions,
): Omit<Reading, 'entryPoints'> & { entry: EntryPoint } {
  const [first, second] = readEntryPoints(source, options, (analysis) => [
    chooseEntryPoint(analysis.program, options, analysis.reporter),
  ])
  if (second !== undefined) failAmbiguous(first.entryPoints[0], second.entryPoints[0], second.analysis)
  return { analysis: first.analysis, entry: first.entryPoints[0], linker: first.linker }
}

/** All the entry points of a library see one value, as in DXC. */
export function readLibrary(source: string, options: PipelineOptions): Analysis {
  return analyze(source, options, { stage: LIBRARY, isUsed: false })
}

/** Those that `select` picks, each with the analysis to generate it from. Nearly every file has one reading. */
export function readEntryPoints(source: string, options: PipelineOptions, select: Selector): Reading[] {
  if (options.library) {
    const analysis = readLibrary(source, options)
    return [{ analysis, entryPoints: select(analysis), linker: new FileLinker([]) }]
  }
  const outcomes = new Map<Stage, Selection | CompileError>()
  const files: { file: Analysis; stage: Stage }[] = []
  for (const stage of ASSUMED_STAGES) {
    const assumption = { stage, isUsed: false }
    try {
      const analysis = analyze(source, options, assumption)
      files.push({ file: analysis, stage })
      const reading = { analysis, entryPoints: select(analysis) }
      if (!assumption.isUsed) return [{ ...reading, linker: new FileLinker([{ file: analysis }]) }]
      outcomes.set(stage, reading)
    } catch (error) {
      if (!assumption.isUsed || !(error instanceof CompileError)) throw error
      outcomes.set(stage, error)
    }
  }
  const readings = readingsOfOwnStages(outcomes)
  if (readings.length === 0) failWithoutReading([...outcomes.values()])
  requireDistinctNames(readings)
  const linker = new FileLinker(files)
  return readings.map((reading) => ({ ...reading, linker }))
}

/** The warnings and includes of all readings, each once. */
export function reportsOf(readings: readonly Reading[]): { warnings: Diagnostic[]; includes: string[] } {
  const warnings = readings.flatMap(({ analysis }) => analysis.reporter.diagnostics)
  const includes = [...new Set(readings.flatMap(({ analysis }) => analysis.includes))]
  if (readings.length === 1) return { warnings, includes }
  return { warnings: [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values()], includes }
}

function assumedFor({ stage }: EntryPoint): Stage {
  return ASSUMED_STAGES.includes(stage) ? stage : LIBRARY
}

function isReading(outcome: Selection | CompileError): outcome is Selection {
  return !(outcome instanceof CompileError)
}

/** A reading that failed matters only if another has seen an entry point of its stage. */
function readingsOfOwnStages(outcomes: ReadonlyMap<Stage, Selection | CompileError>): Selection[] {
  const seen = [...outcomes.values()].filter(isReading).flatMap(({ entryPoints }) => entryPoints)
  return [...new Set(seen.map(assumedFor))].flatMap((stage) => {
    const outcome = outcomes.get(stage)!
    if (!isReading(outcome)) throw outcome
    const entryPoints = outcome.entryPoints.filter((entry) => assumedFor(entry) === stage)
    return entryPoints.length === 0 ? [] : [{ analysis: outcome.analysis, entryPoints }]
  })
}

function failWithoutReading(outcomes: (Selection | CompileError)[]): never {
  const errors = outcomes.filter((outcome) => outcome instanceof CompileError)
  const telling = errors.find(({ diagnostics }) =>
    diagnostics.some(({ severity, code }) => severity === 'error' && !LESS_TELLING.includes(code)),
  )
  const reading = outcomes.filter(isReading).find(({ entryPoints }) => entryPoints.length > 0)
  if (telling !== undefined || reading === undefined) throw telling ?? errors[0]
  const [{ definition, stage }] = reading.entryPoints
  const message = `'${definition.name}' is a ${stage} shader only where __SHADER_TARGET_STAGE says otherwise; set the option 'stage'`
  return reading.analysis.reporter.fail('entry-point', message, definition)
}

function requireDistinctNames(readings: Selection[]): void {
  const byName = new Map<string, EntryPoint>()
  for (const { analysis, entryPoints } of readings) {
    for (const entry of entryPoints) {
      const other = byName.get(entry.definition.qualifiedName)
      if (other !== undefined) failAmbiguous(other, entry, analysis)
      byName.set(entry.definition.qualifiedName, entry)
    }
  }
}

function failAmbiguous(first: EntryPoint, second: EntryPoint, { reporter }: Analysis): never {
  const message = `__SHADER_TARGET_STAGE decides between a ${first.stage} and a ${second.stage} shader; choose with the option 'stage'`
  return reporter.fail('entry-point', message, second.definition)
}
