/** The three ways to tell the stage of an entry point where the options do not. */
import type { Stage } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import { nearestName } from '../../../diagnostics/suggest.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { isInput, isOutput, isUniformParameter, patchKindOf } from '../../../hlsl/types/parameters.ts'
import { type Declared, findAttribute, innermost, isStream, type StructType } from '../../../hlsl/types/types.ts'
import type { FunctionDefinition, Statement } from '../../3-check/tree.ts'
import { chosenArgument } from './attributes.ts'
import { Site } from './sites.ts'
import { builtinAt, SYSTEM_VALUES, type SystemValue } from './system-values.ts'

const SHADER_ARGUMENTS: Record<string, Stage> = {
  vertex: 'vertex',
  pixel: 'fragment',
  fragment: 'fragment',
  compute: 'compute',
  geometry: 'geometry',
  hull: 'hull',
  domain: 'domain',
  mesh: 'mesh',
  amplification: 'amplification',
  raygeneration: 'raygeneration',
  intersection: 'intersection',
  anyhit: 'anyhit',
  closesthit: 'closesthit',
  miss: 'miss',
  callable: 'callable',
}

const FILE_SUFFIXES: Record<string, Stage> = {
  ...SHADER_ARGUMENTS,
  vert: 'vertex',
  vs: 'vertex',
  frag: 'fragment',
  ps: 'fragment',
  fs: 'fragment',
  comp: 'compute',
  cs: 'compute',
  geom: 'geometry',
  gs: 'geometry',
  tesc: 'hull',
  hs: 'hull',
  tese: 'domain',
  ds: 'domain',
  ms: 'mesh',
  task: 'amplification',
  as: 'amplification',
  rgen: 'raygeneration',
  rint: 'intersection',
  rahit: 'anyhit',
  rchit: 'closesthit',
  rmiss: 'miss',
  rcall: 'callable',
}

export function stageOfAttribute(definition: FunctionDefinition, reporter: Reporter): Stage | undefined {
  const attribute = findAttribute(definition, 'shader')
  if (attribute === undefined) return undefined
  if (attribute.arguments[0] === 'node') reporter.fail('unsupported', 'work graphs are not supported', attribute)
  return chosenArgument(reporter, attribute, SHADER_ARGUMENTS)
}

export function stageOfFileName(fileName = ''): Stage | undefined {
  const name = fileName.toLowerCase()
  const stem = name.endsWith('.hlsl') ? name.slice(0, -'.hlsl'.length) : name
  const dot = stem.lastIndexOf('.')
  const suffix = stem.slice(dot + 1)
  return dot >= 0 && Object.hasOwn(FILE_SUFFIXES, suffix) ? FILE_SUFFIXES[suffix] : undefined
}

export function stageOfSignature(definition: FunctionDefinition): Stage | undefined {
  const { parameters } = definition
  const has = (name: string): boolean => findAttribute(definition, name) !== undefined
  if (parameters.some(({ modifiers }) => modifiers & Modifier.MeshOutput)) return 'mesh'
  if (has('numthreads')) return dispatchesMesh(definition) ? 'amplification' : 'compute'
  if (has('maxvertexcount') || parameters.some(({ type }) => isStream(type))) return 'geometry'
  if (has('patchconstantfunc') || has('outputcontrolpoints')) return 'hull'
  if (has('domain') || parameters.some((parameter) => patchKindOf(parameter) === 'OutputPatch')) return 'domain'
  if (parameters.some((parameter) => patchKindOf(parameter) === 'InputPatch')) return 'hull'
  return has('earlydepthstencil') ? 'fragment' : stageOfSemantics(definition)
}

function stageOfSemantics({ result, parameters }: FunctionDefinition): Stage | undefined {
  const varying = parameters.filter((parameter) => !isUniformParameter(parameter))
  const inputs = surveySemantics(varying.filter(isInput)).names
  const outputs = surveySemantics([result, ...varying.filter(isOutput)]).names
  if (outputs.includes('POSITION') || hasBuiltin(outputs, Site.VertexOut)) return 'vertex'
  if (hasBuiltin(outputs, Site.FragmentOut) || outputs.some(isTarget)) return 'fragment'
  if (hasBuiltin(inputs, Site.ComputeIn)) return 'compute'
  const specific = inputs.filter((name) => name !== 'SV_VIEWID')
  if (hasBuiltin(specific, Site.VertexIn) && !hasBuiltin(specific, Site.FragmentIn)) return 'vertex'
  if (outputs.length === 0) return hasBuiltin(specific, Site.FragmentIn) ? 'fragment' : undefined
  return outputs.every((name) => name === 'COLOR' || name === 'DEPTH') ? 'fragment' : 'vertex'
}

/** A misspelt system value counts as the right one, so that the error is about the spelling and not the stage. */
function meaningOf(name: string): SystemValue | undefined {
  if (!name.startsWith('SV_')) return undefined
  return SYSTEM_VALUES[name] ?? SYSTEM_VALUES[nearestName(name, Object.keys(SYSTEM_VALUES)) ?? '']
}

function isTarget(name: string): boolean {
  return meaningOf(name) === SYSTEM_VALUES.SV_TARGET
}

function hasBuiltin(names: string[], site: Site): boolean {
  return names.some((name) => {
    const value = meaningOf(name)
    return value !== undefined && builtinAt(value, site) !== undefined
  })
}

export interface SemanticSurvey {
  /** In upper case, without their indices. */
  readonly names: string[]
  /** Whether every input and output has a semantic. */
  isComplete: boolean
}

export function surveySemantics(declarations: readonly Declared[]): SemanticSurvey {
  const survey: SemanticSurvey = { names: [], isComplete: true }
  const seen = new Set<StructType>()
  function visit(declared: Declared): void {
    const type = innermost(declared.type)
    if (type.kind === 'void') return
    if (declared.semantic !== undefined) {
      survey.names.push(declared.semantic.name)
    } else if (type.kind !== 'struct') {
      survey.isComplete &&= findAttribute(declared, 'vk::builtin') !== undefined
    } else if (!seen.has(type)) {
      seen.add(type)
      type.fields.forEach(visit)
    }
  }
  declarations.forEach(visit)
  return survey
}

function dispatchesMesh(entry: FunctionDefinition): boolean {
  const reached = new Set([entry])
  for (const { body, calls } of reached) {
    if (hasDispatch(body)) return true
    for (const { callee } of calls) reached.add(callee)
  }
  return false
}

/** `DispatchMesh` gives no value, so it is always a statement of its own. */
function hasDispatch(statement: Statement | undefined): boolean {
  switch (statement?.kind) {
    case 'expression':
      return statement.expression.kind === 'builtinCall' && statement.expression.builtin.name === 'DispatchMesh'
    case 'block':
      return statement.statements.some(hasDispatch)
    case 'if':
      return hasDispatch(statement.whenTrue) || hasDispatch(statement.whenFalse)
    case 'loop':
      return hasDispatch(statement.body)
    case 'switch':
      return statement.cases.some(({ statements }) => statements.some(hasDispatch))
    default:
      return false
  }
}
