/** Which functions of a file are entry points, and of which stage. */
import { CompileError } from '../../../api/diagnostic.ts'
import type { SourceOptions, Stage } from '../../../api/options.ts'
import { Reporter } from '../../../diagnostics/reporter.ts'
import { WHOLE_FILE } from '../../../diagnostics/span.ts'
import { didYouMean } from '../../../diagnostics/suggest.ts'
import { isUniformParameter } from '../../../hlsl/types/parameters.ts'
import { findAttribute } from '../../../hlsl/types/types.ts'
import type { Expression, FunctionDefinition, Program } from '../../3-check/tree.ts'
import { quotedList } from './attributes.ts'
import { stageOfAttribute, stageOfFileName, stageOfSignature, surveySemantics } from './infer-stage.ts'

export interface EntryPoint {
  definition: FunctionDefinition
  stage: Stage
  /** In a pass of an effect: the values of its `uniform` parameters. */
  arguments?: readonly Expression[]
}

const ENTRY_ATTRIBUTES = ['shader', 'numthreads', 'maxvertexcount', 'patchconstantfunc', 'domain', 'earlydepthstencil']

export function chooseEntryPoint(program: Program, options: SourceOptions, reporter: Reporter): EntryPoint {
  const definition =
    findNamed(program, options.entryPoint ?? 'main', reporter) ?? onlyCandidate(program, options, reporter)
  return {
    definition,
    stage: stageOf(program, definition, options, reporter) ?? failUnknownStage(definition, reporter),
  }
}

export function listEntryPoints(
  program: Program,
  options: SourceOptions,
  reporter: Reporter,
): { entryPoints: EntryPoint[]; defaultEntryPoint: EntryPoint | undefined } {
  const entryPoints: EntryPoint[] = []
  const names = new Set<string>()
  for (const definition of options.entryPoint === undefined ? findCandidates(program, options, reporter) : []) {
    const stage = stageOf(program, definition, options, reporter)
    if (stage === undefined || names.has(definition.qualifiedName)) continue
    names.add(definition.qualifiedName)
    entryPoints.push({ definition, stage })
  }
  const needsNone = program.techniques.size > 0 && options.entryPoint === undefined
  if ((entryPoints.length > 0 || needsNone) && findNamed(program, 'main', reporter) === undefined) {
    return { entryPoints, defaultEntryPoint: entryPoints.length === 1 ? entryPoints[0] : undefined }
  }
  const chosen = chooseEntryPoint(program, options, reporter)
  const index = entryPoints.findIndex(({ definition }) => definition.qualifiedName === chosen.definition.qualifiedName)
  entryPoints[index < 0 ? entryPoints.length : index] = chosen
  return { entryPoints, defaultEntryPoint: chosen }
}

/** What the text of a file says are its entry points, whichever one the options ask for. It reports nothing. */
export function listFileEntryPoints(program: Program): EntryPoint[] {
  const reporter = new Reporter()
  return findCandidates(program, {}, reporter).flatMap((definition) => {
    try {
      const stage = stageOf(program, definition, {}, reporter)
      return stage === undefined ? [] : { definition, stage }
    } catch (error) {
      if (error instanceof CompileError) return []
      throw error
    }
  })
}

/** The vertex and the fragment shader that pragmas name, or else the only ones. */
export function findPair(
  program: Program,
  entryPoints: readonly EntryPoint[],
): { vertex: EntryPoint; fragment: EntryPoint } | undefined {
  const [vertex, fragment] = ['vertex', 'fragment'].map((wanted) => {
    const ofStage = entryPoints.filter(({ stage }) => stage === wanted)
    const named = ofStage.findLast(({ definition }) => program.namedStages.has(definition.name))
    return named ?? (ofStage.length === 1 ? ofStage[0] : undefined)
  })
  return vertex && fragment && { vertex, fragment }
}

function isFree({ owner, isTemplateInstance }: FunctionDefinition): boolean {
  return owner === undefined && !isTemplateInstance
}

/** A name without its namespace will do where no function has exactly that name. */
export function functionsNamed(program: Program, name: string): FunctionDefinition[] {
  const exact = program.functions.filter((each) => each.qualifiedName === name && isFree(each))
  return exact.length > 0 ? exact : program.functions.filter((each) => each.name === name && isFree(each))
}

export function freeFunctionNames(program: Program): string[] {
  return program.functions.filter(isFree).map(({ name }) => name)
}

function findNamed(program: Program, name: string, reporter: Reporter): FunctionDefinition | undefined {
  const named = functionsNamed(program, name)
  if (named.length <= 1) return named.at(0)
  const likely = named.filter((each) => hasEntryAttribute(each) || hasEntrySignature(each))
  if (likely.length === 1) return likely[0]
  const [first, second] = likely.length > 1 ? likely : named
  return reporter.fail('entry-point', `the entry point '${name}' is overloaded; rename one of the functions`, second, [
    { message: 'the other one is here', where: first },
  ])
}

function onlyCandidate(program: Program, options: SourceOptions, reporter: Reporter): FunctionDefinition {
  const { entryPoint } = options
  const candidates = findCandidates(program, options, reporter)
  const list = quotedList(candidates.map(({ qualifiedName }) => qualifiedName))
  if (entryPoint !== undefined) {
    const advice = didYouMean(entryPoint, freeFunctionNames(program)) || (list && `; the candidates are ${list}`)
    return reporter.fail('entry-point', `the entry point '${entryPoint}' is not defined${advice}`, WHOLE_FILE)
  }
  if (candidates.length === 1) return candidates[0]
  const named = candidates.filter(({ name }) => options.stage && program.namedStages.get(name) === options.stage)
  if (named.length === 1) return named[0]
  const message =
    candidates.length === 0
      ? "there is no entry point; name a function 'main', give it semantics, or set the option 'entryPoint'"
      : `there are several entry points: ${list}; choose one with the option 'entryPoint'`
  return reporter.fail('entry-point', message, WHOLE_FILE)
}

function findCandidates(program: Program, options: SourceOptions, reporter: Reporter): FunctionDefinition[] {
  const called = new Set<FunctionDefinition>()
  const patchFunctions = new Set<string | number | undefined>()
  for (const definition of program.functions) {
    for (const { callee } of definition.calls) called.add(callee)
    patchFunctions.add(findAttribute(definition, 'patchconstantfunc')?.arguments[0])
  }
  const free = program.functions.filter((each) => isFree(each) && !patchFunctions.has(each.name))
  const candidates = free.filter(
    (each) =>
      hasEntryAttribute(each) || program.namedStages.has(each.name) || (!called.has(each) && hasEntrySignature(each)),
  )
  const wanted = options.stage ?? stageOfFileName(options.fileName)
  if (wanted === undefined) return candidates
  if (candidates.length === 0) {
    // glslang's shaders may have no semantics at all. A stage says that the file is a shader, and not a header.
    const uncalled = free.filter((each) => !called.has(each))
    return uncalled.length === 1 ? uncalled : []
  }
  const fitting = candidates.filter((each) => {
    const declared = stageOfAttribute(each, reporter) ?? program.namedStages.get(each.name)
    if (declared !== undefined) return declared === wanted || options.stage === undefined
    return (stageOfSignature(each) ?? wanted) === wanted
  })
  return fitting.length > 0 ? fitting : candidates
}

export function couldBeEntryPoint(definition: FunctionDefinition): boolean {
  return definition.name === 'main' || hasEntryAttribute(definition) || hasEntrySignature(definition)
}

/** Whether choosing an entry point may come to this function, whose body must then be known. */
export function mayBeChosen(definition: FunctionDefinition, { entryPoint }: SourceOptions): boolean {
  const isNamed = definition.name === entryPoint || definition.qualifiedName === entryPoint
  return isFree(definition) && (isNamed || couldBeEntryPoint(definition))
}

function hasEntryAttribute({ attributes }: FunctionDefinition): boolean {
  return attributes.some(({ name }) => ENTRY_ATTRIBUTES.includes(name))
}

/** A helper may take or return a struct that has semantics, but seldom has them on everything. */
function hasEntrySignature({ result, parameters }: FunctionDefinition): boolean {
  if (result.semantic !== undefined) return true
  // Most functions are ruled out by this alone, without a look into their structs.
  if (result.type.kind === 'numeric' && findAttribute(result, 'vk::builtin') === undefined) return false
  const { names, isComplete } = surveySemantics([result, ...parameters.filter((each) => !isUniformParameter(each))])
  return isComplete && names.length > 0
}

function stageOf(
  program: Program,
  definition: FunctionDefinition,
  options: SourceOptions,
  reporter: Reporter,
): Stage | undefined {
  return (
    options.stage ??
    stageOfAttribute(definition, reporter) ??
    program.namedStages.get(definition.name) ??
    stageOfFileName(options.fileName) ??
    stageOfSignature(definition)
  )
}

function failUnknownStage(definition: FunctionDefinition, reporter: Reporter): never {
  const advice = `add an attribute such as '[shader("pixel")]', name the file like 'x.frag.hlsl', or set the option 'stage'`
  return reporter.fail('entry-point', `cannot tell the stage of '${definition.name}'; ${advice}`, definition)
}
