/** The steps of the compiler, in order. docs/architecture.md describes each. */
import type { GlslangOptions } from './api/glslang-options.ts'
import type { HostOptions } from './api/host-options.ts'
import type { SourceOptions } from './api/options.ts'
import type { CompiledEntryPoint, CompileResult, KeywordSet } from './api/result.ts'
import { glslBackEnd } from './back/glsl/index.ts'
import { spirvBackEnd, type SpirvEntryPoint, writeSpirv } from './back/spirv/index.ts'
import { type MappedTexts, mapTexts } from './back/text/source-map.ts'
import { wgslBackEnd } from './back/wgsl/index.ts'
import { Reporter } from './diagnostics/reporter.ts'
import { type Position, WHOLE_FILE } from './diagnostics/span.ts'
import { withinStack } from './diagnostics/stack.ts'
import { preprocess, type StageAssumption } from './front/1-preprocess/index.ts'
import { readUnityPragmas } from './front/1-preprocess/unity-pragmas.ts'
import { isDirect3d9Effect } from './front/2-parse/effects.ts'
import { parse } from './front/2-parse/index.ts'
import { NEEDS_UNMENTIONED } from './front/3-check/declarations/bodies.ts'
import { check } from './front/3-check/index.ts'
import type { FunctionDefinition, Program } from './front/3-check/tree.ts'
import { type InterfacePlan, planInterface, reflectInterface, settleBindings } from './front/4-interface/index.ts'
import { isOwnFunction } from './front/4-interface/plain-functions.ts'
import { type EntryPoint, mayBeChosen } from './front/4-interface/stage/index.ts'
import { nameEntryPoints } from './front/4-interface/stage/named-entry-points.ts'
import { createEvaluator, lower, type LoweredEntryPoint } from './front/5-lower/index.ts'
import { type BackEnd, type LoweringStyle, PLAIN_LOWERING } from './ir/back-end.ts'
import type { Module, Resource } from './ir/module.ts'
import { RAY_QUERY } from './ir/types.ts'
import { guardArithmetic } from './passes/guards/arithmetic.ts'
import { dropConstantMisses } from './passes/guards/constant-misses.ts'
import { guardRanges } from './passes/guards/ranges.ts'
import { legalize } from './passes/legalize.ts'
import { optimize } from './passes/optimize.ts'

export type PipelineOptions = SourceOptions & GlslangOptions & HostOptions

/** A checked file, from which any of its entry points can be generated. */
export interface Analysis {
  readonly program: Program
  readonly options: PipelineOptions
  readonly reporter: Reporter
  readonly includes: string[]
  readonly keywordSets: KeywordSet[]
  readonly isIncluded: (at: Position) => boolean
}

type ExportFilter = (definition: FunctionDefinition) => boolean

/** With `mayBeExported`, the file is read for those of its own functions, and not for entry points. */
export function analyze(
  source: string,
  given: PipelineOptions,
  assumption?: StageAssumption,
  mayBeExported?: ExportFilter,
): Analysis {
  try {
    return runFrontEnd(source, given, assumption, mayBeExported, 'mentioned')
  } catch (thrown) {
    if (thrown !== NEEDS_UNMENTIONED) throw thrown
    return runFrontEnd(source, given, assumption, mayBeExported, 'all')
  }
}

function runFrontEnd(
  source: string,
  given: PipelineOptions,
  assumption: StageAssumption | undefined,
  mayBeExported: ExportFilter | undefined,
  extent: 'mentioned' | 'all',
): Analysis {
  const reporter = new Reporter(given.warnings)
  return withinStack(reporter, WHOLE_FILE, () => {
    const tokens = preprocess(source, given, reporter, assumption)
    const options = given.dx9 === undefined && isDirect3d9Effect(tokens) ? { ...given, dx9: true } : given
    const { entryPoints: named, keywordSets } = readUnityPragmas(tokens.pragmas)
    const entryNames = ['main', ...(options.entryPoint?.split('::') ?? []), ...named.map(({ name }) => name)]
    const declarations = parse(tokens, options, reporter, extent === 'mentioned' ? entryNames : undefined)
    reporter.failIfErrors()
    const evaluate = createEvaluator(options, reporter)
    const isNamed = ({ name }: FunctionDefinition): boolean => named.some((each) => each.name === name)
    const isIncluded = (at: Position): boolean => tokens.isIncluded(at)
    const program = check(declarations, options, reporter, evaluate, (each) =>
      mayBeExported === undefined
        ? mayBeChosen(each, options) || isNamed(each)
        : mayBeExported(each) && isOwnFunction(each, isIncluded),
    )
    nameEntryPoints(program, named, reporter)
    return { program, options, reporter, includes: tokens.includes, keywordSets, isIncluded }
  })
}

/** SPIR-V comes first, so that a fault of the shader is not reported as something that another target lacks. */
const BACK_ENDS: readonly BackEnd[] = [spirvBackEnd, wgslBackEnd, glslBackEnd]

interface LegalEntryPoint extends LoweredEntryPoint {
  readonly mentioned: ReadonlySet<Resource>
}

/** What the entry points of a library gather, one after the other. */
interface Library {
  readonly entryPoints: SpirvEntryPoint[]
  readonly counters: Set<string>
}

/** Each entry point gets the one module that has them all. */
export function generateLibrary(analysis: Analysis, entries: readonly EntryPoint[]): CompiledEntryPoint[] {
  const { program, options, reporter } = analysis
  const library: Library = { entryPoints: [], counters: new Set() }
  const compiled = entries.map((entry) =>
    generate(analysis, planInterface(program, entry, options, reporter), entries, library),
  )
  if (library.entryPoints.length === 0) return compiled
  const { words, capabilities, extensions, deviceFeatures } = writeSpirv(
    library.entryPoints,
    analysis.options,
    analysis.reporter,
  )
  for (const each of compiled) {
    each.spirv = words
    const features = [...new Set([...each.reflection.vulkan.features, ...deviceFeatures])].sort()
    Object.assign(each.reflection, { capabilities, extensions, vulkan: { features } })
  }
  return compiled
}

/** `siblings` are the entry points that are compiled along with it. */
export function generate(
  analysis: Analysis,
  plan: InterfacePlan,
  siblings: readonly EntryPoint[] = [],
  library?: Library,
): CompiledEntryPoint {
  return withinStack(analysis.reporter, plan.entry.definition, () => runBackEnds(analysis, plan, siblings, library))
}

function runBackEnds(
  analysis: Analysis,
  plan: InterfacePlan,
  siblings: readonly EntryPoint[],
  library: Library | undefined,
): CompiledEntryPoint {
  const { options, reporter } = analysis
  const { entry } = plan
  const plain = lowerToLegal(analysis, plan, PLAIN_LOWERING)
  const used = new Set(Array.from(plain.mentioned, ({ point }) => point))
  const bindings = settleBindings(plan, used, options, reporter, library?.counters)
  const { reflection, reflected } = reflectInterface(plan, bindings, plain, options, reporter)

  const compiled: CompiledEntryPoint = { name: entry.definition.qualifiedName, spirv: new Uint32Array(), reflection }
  for (const backEnd of BACK_ENDS) {
    const { hasStage } = backEnd
    const isLeftOut = hasStage?.(entry.stage) === false && siblings.some(({ stage }) => hasStage(stage))
    if (isLeftOut || !backEnd.isAskedFor(options)) continue
    // A back end may rewrite its module, so no two share one.
    const { lowering } = backEnd
    const { module, mentioned } = lowering === PLAIN_LOWERING ? plain : lowerToLegal(analysis, plan, lowering)
    if (backEnd.takesOptimizedIr && (options.optimize ?? true)) optimize(module)
    addGuards(module, backEnd, options)
    // A ray query is no part of the interface: each module makes its own.
    const unused = new Set([...mentioned].filter(({ point, type }) => !used.has(point) && type !== RAY_QUERY))
    Object.assign(compiled, backEnd.write({ module, unused, reflection, reflected, options, reporter }))
    if (backEnd === spirvBackEnd) library?.entryPoints.push({ module, reflected })
  }
  reporter.failIfErrors()
  return withSourceMaps(analysis, compiled, compiled.name)
}

export function withSourceMaps<T extends MappedTexts>({ options, reporter }: Analysis, texts: T, name: string): T {
  return options.sourceMap ? mapTexts(texts, name, reporter.locator!, options) : texts
}

/** Direct3D's values at the edges, where a target has others. */
export function addGuards(module: Module, { lowering }: BackEnd, options: PipelineOptions): void {
  const { guards = true } = options
  const isText = lowering.keepsVariables
  dropConstantMisses(module)
  if (guards && isText) guardRanges(module)
  guardArithmetic(module, { guards, isText })
}

function lowerToLegal({ options, reporter }: Analysis, plan: InterfacePlan, style: LoweringStyle): LegalEntryPoint {
  const lowered = lower(plan, style, options, reporter)
  return { ...lowered, mentioned: legalize(lowered.module, reporter) }
}

export function resultOf({ reporter, includes }: Analysis, entryPoint: CompiledEntryPoint): CompileResult {
  const { name: _, ...compiled } = entryPoint
  return { ...compiled, warnings: reporter.diagnostics, includes }
}
