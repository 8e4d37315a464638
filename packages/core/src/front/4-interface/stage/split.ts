/** Takes a parameter or a result apart into stage variables. */
import { LIMITS } from '../../../diagnostics/limits.ts'
import type { Semantic } from '../../../hlsl/types/annotations.ts'
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import {
  type Declared,
  findAttribute,
  innermost,
  leafCount,
  numericOf,
  type Type,
  typeName,
} from '../../../hlsl/types/types.ts'
import { integerArgument } from './attributes.ts'
import { locationCountOf, placeExplicitly } from './locations.ts'
import type { Split, StageVariable } from './plan.ts'
import type { Planner } from './planner.ts'
import { checkBuiltinType, findBuiltin, systemValueOf } from './semantics.ts'
import { describeSite, directionOf, Site } from './sites.ts'
import { builtinAt, BUILTINS, SYSTEM_VALUES } from './system-values.ts'

export interface SplitRequest {
  readonly declared: Declared
  /** Of one vertex. */
  readonly type: Type
  readonly site: Site
  readonly copies?: number
  readonly stream?: number
  /** For what has no semantic and is a builtin by its role. */
  readonly builtin?: string
}

/** What a struct hands down to its members. The semantic and the location count up as members take them. */
interface Inherited {
  readonly modifiers: Modifier
  readonly semantic: { readonly first: Semantic; next: number } | undefined
  readonly location: { next: number } | undefined
}

const NOTHING_INHERITED: Inherited = { modifiers: Modifier.None, semantic: undefined, location: undefined }
const INTERPOLATED = Site.LastOut | Site.MeshPrimitiveOut | Site.FragmentIn
const COMPONENTS_PER_LOCATION = 4

export function split(planner: Planner, request: SplitRequest): Split {
  const { declared, type } = request
  if (leafCount(type) > LIMITS.locations * COMPONENTS_PER_LOCATION) failTooMany(planner, request)
  const isResult = !('storage' in declared)
  const name = isResult ? 'output' : declared.name
  const shortName = type.kind === 'struct' ? '' : name
  return splitPart(planner, request, declared, type, name, shortName, inherit(planner, declared, NOTHING_INHERITED))
}

function inherit(planner: Planner, declared: Declared, outer: Inherited): Inherited {
  const { semantic, modifiers } = declared
  const location = findAttribute(declared, 'vk::location')
  const interpolation = modifiers & Modifier.Interpolation || outer.modifiers & Modifier.Interpolation
  return {
    modifiers: interpolation | ((modifiers | outer.modifiers) & Modifier.Precise),
    semantic: outer.semantic ?? (semantic && { first: semantic, next: semantic.index }),
    location: location === undefined ? outer.location : { next: integerArgument(planner.reporter, location, 0) },
  }
}

function splitPart(
  planner: Planner,
  request: SplitRequest,
  declared: Declared,
  type: Type,
  path: string,
  name: string,
  inherited: Inherited,
): Split {
  if (type.kind === 'array' && type.length === 0) {
    planner.reporter.fail('bad-type', `'${path}' needs a length, as ${describeSite(request.site)}`, declared)
  }
  if (leafCount(type) === 0) return { kind: 'empty', type }
  if (type.kind === 'struct') {
    const parts = type.fields.map((field) => {
      if (field.bits !== undefined && request.site & (Site.MeshPointOut | Site.MeshPrimitiveOut)) {
        planner.reporter.fail('unsupported', "bit-fields are not supported in a mesh shader's outputs", field)
      }
      const fieldPath = field.isBase ? path : `${path}.${field.name}`
      const fieldName = field.isBase ? name : name === '' ? field.name : `${name}.${field.name}`
      return splitPart(planner, request, field, field.type, fieldPath, fieldName, inherit(planner, field, inherited))
    })
    return { kind: 'struct', type, parts }
  }
  if (type.kind === 'array' && innermost(type).kind === 'struct') {
    const parts = Array.from({ length: type.length }, (_, i) =>
      splitPart(planner, request, declared, type.element, `${path}[${i}]`, `${name}[${i}]`, inherited),
    )
    return { kind: 'array', type, parts }
  }
  if (request.site === Site.FragmentIn && isPointSize(planner, declared, inherited)) {
    return { kind: 'empty', type, absent: declared }
  }
  return { kind: 'variable', type, variable: addVariable(planner, request, declared, type, path, name, inherited) }
}

/** A pixel shader often takes the struct that the vertex shader gives, where this has no location. */
function isPointSize({ options }: Planner, declared: Declared, { semantic }: Inherited): boolean {
  const builtin = findAttribute(declared, 'vk::builtin')?.arguments[0]
  return builtin === undefined ? options.dx9 === true && semantic?.first.name === 'PSIZE' : builtin === 'PointSize'
}

function addVariable(
  planner: Planner,
  request: SplitRequest,
  declared: Declared,
  type: Type,
  path: string,
  name: string,
  inherited: Inherited,
): StageVariable {
  const { reporter } = planner
  const { site, copies = 0, stream } = request
  if (numericOf(innermost(type)) === undefined) {
    reporter.fail('bad-type', `a value of type '${typeName(type)}' cannot be ${describeSite(site)}`, declared)
  }
  const locationCount = locationCountOf(type)
  const semantic = takeSemantic(planner, declared, inherited, site, locationCount)
  let builtin = request.builtin ?? findBuiltin(planner, declared, semantic, site)
  if (builtin === 'BaryCoordKHR' && inherited.modifiers & Modifier.NoPerspective) builtin = 'BaryCoordNoPerspKHR'
  if (builtin === undefined) checkLocated(planner, declared, semantic, site)
  else checkBuiltinType(planner, declared, type, builtin, site)

  const isShared = builtin !== undefined && site & Site.PointIn && !((BUILTINS[builtin]?.sites ?? site) & site)
  const isPatch = site & Site.Patch && (builtin === undefined || builtin.startsWith('TessLevel'))
  const variable: StageVariable = {
    path,
    name,
    declared,
    type,
    direction: directionOf(site),
    semantic: semantic?.text,
    builtin,
    copies: isShared ? 0 : copies,
    modifiers: effectiveModifiers(inherited.modifiers, type, site),
    frequency: isPatch ? 'patch' : site === Site.MeshPrimitiveOut && !request.builtin ? 'primitive' : 'vertex',
    stream,
    semanticIndex: semantic?.index ?? 0,
    locationCount: builtin === undefined ? locationCount : 0,
    location: undefined,
    isPinned: false,
    component: undefined,
    blendIndex: undefined,
    distances: undefined,
  }
  planner.variables.push(variable)
  if (builtin !== undefined) return variable

  planner.locationsTaken[variable.direction] += locationCount
  if (planner.locationsTaken[variable.direction] > LIMITS.locations) failTooMany(planner, request)
  if (inherited.location !== undefined) {
    variable.location = inherited.location.next
    inherited.location.next += locationCount
  }
  const isTarget = semantic !== undefined && systemValueOf(planner, semantic, site) === SYSTEM_VALUES.SV_TARGET
  placeExplicitly(planner, variable, site, isTarget)
  variable.isPinned = variable.location !== undefined
  return variable
}

/** A semantic on a struct overrides those of its members, though glslang lets a builtin keep its own. */
function takeSemantic(
  planner: Planner,
  { semantic: own }: Declared,
  { semantic: source }: Inherited,
  site: Site,
  count: number,
): Semantic | undefined {
  if (source === undefined) return undefined
  const { first, next } = source
  if (planner.dialect.keepsInnerSystemValues && own !== undefined && own !== first) {
    const value = systemValueOf(planner, own, site)
    if (value !== undefined && builtinAt(value, site) !== undefined) return own
  }
  source.next += count
  if (next === first.index) return first
  const text = first.text.slice(0, first.name.length) + next
  return { text, name: first.name, index: next, start: first.start, end: first.end }
}

function checkLocated(planner: Planner, declared: Declared, semantic: Semantic | undefined, site: Site): void {
  const subject = 'storage' in declared || 'slot' in declared ? `'${declared.name}'` : 'the return value'
  if (site & Site.Unlocated) {
    const message = `${subject} needs a system value that can be ${describeSite(site)}`
    planner.reporter.fail('bad-semantic', message, semantic ?? declared)
  }
  // Other varyings can go by their order, but an output that lacks its SV_Position would draw nothing.
  if (
    semantic === undefined &&
    site & Site.LastOut &&
    planner.dialect.needsOutputSemantics &&
    !findAttribute(declared, 'vk::location')
  ) {
    const message = `${subject} needs a semantic such as 'SV_Position' or 'TEXCOORD0', as ${describeSite(site)}`
    planner.reporter.error('bad-semantic', message, declared)
  }
}

/** Only floats of up to 32 bits are interpolated. */
function effectiveModifiers(modifiers: Modifier, type: Type, site: Site): Modifier {
  const precise = modifiers & Modifier.Precise
  if (!(site & INTERPOLATED)) return precise
  const numeric = numericOf(innermost(type))!
  const isFlat = modifiers & Modifier.NoInterpolation || numeric.class !== 'float' || numeric.bits === 64
  return isFlat ? Modifier.NoInterpolation | precise : modifiers
}

function failTooMany(planner: Planner, { declared, site }: SplitRequest): never {
  const message = `the ${directionOf(site)}s of '${planner.definition.name}' take more than ${LIMITS.locations} locations`
  return planner.reporter.fail('limit-exceeded', message, declared)
}
