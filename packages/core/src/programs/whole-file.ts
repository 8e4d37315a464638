/** Compiles all that a file has: its entry points, and its techniques. */
import { CompileError } from '../api/diagnostic.ts'
import type { Stage } from '../api/options.ts'
import type { CompileAllResult, CompiledEntryPoint } from '../api/result.ts'
import { type Reading, readEntryPoints, reportsOf } from '../assumed-stages.ts'
import { Reporter } from '../diagnostics/reporter.ts'
import { resourceVariantOf } from '../front/4-interface/resources.ts'
import { type EntryPoint, findPair, listEntryPoints } from '../front/4-interface/stage/index.ts'
import { type Analysis, generate, generateLibrary, type PipelineOptions } from '../pipeline.ts'
import { generateTechniques } from './techniques.ts'

/** Entry points that `isLeftOut` picks count towards the default, and are not compiled. */
export function compileWholeFile(
  source: string,
  options: PipelineOptions,
  isLeftOut: (name: string) => boolean = () => false,
): CompileAllResult {
  const defaults = new Set<EntryPoint | undefined>()
  const readings = readEntryPoints(source, options, ({ program, reporter }) => {
    const { entryPoints, defaultEntryPoint } = listEntryPoints(program, options, reporter)
    defaults.add(defaultEntryPoint)
    return entryPoints
  })
  const [{ analysis: first }] = readings
  const analysisFor = (wanted: Stage): Analysis =>
    readings.find(({ entryPoints }) => entryPoints.some(({ stage }) => stage === wanted))?.analysis ?? first
  const isWhole = options.entryPoint === undefined && options.stage === undefined && !options.library
  const techniques = isWhole ? generateTechniques(first, analysisFor) : []
  const entryPoints = readings.flatMap((reading) => generateReading(reading, techniques.length > 0, isLeftOut))

  // The only entry point of one reading is no default if another reading has more.
  const listed = readings.flatMap((reading) => reading.entryPoints)
  const chosen = listed.find(
    (entry) => defaults.has(entry) && (readings.length === 1 || entry.definition.name === 'main'),
  )
  const nameOf = (entry: EntryPoint | undefined): string | undefined => {
    const name = entry?.definition.qualifiedName
    return name !== undefined && (isLeftOut(name) || entryPoints.some((each) => each.name === name)) ? name : undefined
  }
  const pair = findPair(first.program, listed)
  const [vertex, fragment] = [nameOf(pair?.vertex), nameOf(pair?.fragment)]
  return {
    entryPoints,
    defaultEntryPoint: nameOf(chosen),
    ...(vertex !== undefined && fragment !== undefined && { program: { vertex, fragment } }),
    techniques,
    keywordSets: first.keywordSets,
    ...reportsOf(readings),
  }
}

export function libraryEntries({ program, options, reporter }: Analysis): EntryPoint[] {
  return listEntryPoints(program, { ...options, entryPoint: undefined }, reporter).entryPoints
}

function generateReading(
  { analysis, entryPoints, linker }: Reading,
  hasTechniques: boolean,
  isLeftOut: (name: string) => boolean,
): CompiledEntryPoint[] {
  if (analysis.options.library) return generateLibrary(analysis, libraryEntries(analysis))
  return entryPoints.flatMap((entry) => {
    if (isLeftOut(entry.definition.qualifiedName)) return []
    const plan = linker.plan(analysis, entry)
    const takesUniforms = resourceVariantOf(analysis.program, entry) === entry
    if (!hasTechniques || !takesUniforms) return generate(analysis, plan, entryPoints)
    // It may need the constants that its passes give it, as a texel offset does.
    try {
      return generate({ ...analysis, reporter: new Reporter() }, plan, entryPoints)
    } catch (error) {
      if (error instanceof CompileError) return []
      throw error
    }
  })
}
