/** Gives each input and output that is no builtin its location. */
import type { CompileOptions } from '../../../api/options.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import { findAttribute, innermost, numericOf, type Type } from '../../../hlsl/types/types.ts'
import { integerArgument } from './attributes.ts'
import type { Direction, StageVariable } from './plan.ts'
import type { Planner } from './planner.ts'
import { Site } from './sites.ts'

const COMPONENTS = 4

/** The 32-bit components of one row. A matrix with one column is a vector, like one with one row. */
function rowWidthOf(type: NumericType): number {
  return (type.columns === 1 ? type.rows : type.columns) * (type.bits === 64 ? 2 : 1)
}

export function locationCountOf(type: Type): number {
  if (type.kind === 'array') return type.length * locationCountOf(type.element)
  const numeric = numericOf(type)!
  return (numeric.columns === 1 ? 1 : numeric.rows) * Math.ceil(rowWidthOf(numeric) / COMPONENTS)
}

/** `texcoord` and `TEXCOORD0` are one semantic. */
export function semanticKey(semantic: string): string {
  let end = semantic.length
  while (end > 0 && semantic[end - 1] >= '0' && semantic[end - 1] <= '9') end--
  return semantic.slice(0, end).toUpperCase() + Number(semantic.slice(end))
}

/** Applies what decides a variable's place whatever the others are, after `vk::location`. */
export function placeExplicitly(planner: Planner, variable: StageVariable, site: Site, isTarget: boolean): void {
  const { reporter } = planner
  const { declared, semantic, semanticIndex } = variable
  if (site !== Site.FragmentOut) variable.location ??= pinnedLocation(planner, semantic)
  else if (isTarget) variable.location ??= pinnedLocation(planner, `SV_Target${semanticIndex}`) ?? semanticIndex

  const index = findAttribute(declared, 'vk::index')
  if (index !== undefined) {
    if (site !== Site.FragmentOut) {
      reporter.fail('bad-attribute', "'vk::index' applies only to the outputs of a fragment shader", index)
    }
    variable.blendIndex = integerArgument(reporter, index, 0, 1)
  }
  const component = findAttribute(declared, 'vk::component')
  if (component === undefined) return
  const first = (variable.component = integerArgument(reporter, component, 0, COMPONENTS - 1))
  const numeric = numericOf(innermost(variable.type))!
  const fits = first + rowWidthOf(numeric) <= COMPONENTS && (numeric.bits !== 64 || first % 2 === 0)
  if (variable.location === undefined) {
    reporter.fail('bad-location', "'vk::component' needs a 'vk::location' beside it", component)
  } else if (!fits || locationCountOf(numeric) > 1) {
    reporter.fail('bad-location', `a '${numeric.name}' cannot start at component ${first} of a location`, component)
  }
}

function pinnedLocation(planner: Planner, semantic: string | undefined): number | undefined {
  const pins = planner.options.semanticLocations
  if (pins === undefined || semantic === undefined) return undefined
  const key = semanticKey(semantic)
  for (const name in pins) if (semanticKey(name) === key) return pins[name]
  return undefined
}

export function assignLocations(planner: Planner, direction: Direction): void {
  const located = planner.variables.filter((each) => each.direction === direction && each.builtin === undefined)
  if (located.length === 0) return
  const taken = claimExplicitLocations(planner, located)
  // Another stage may have a pinned semantic that this one lacks, and the rest must line up all the same.
  const isBetweenStages = planner.stage !== (direction === 'input' ? 'vertex' : 'fragment')
  if (isBetweenStages) for (const location of reservedLocations(planner.options)) taken.add(location)

  let next = 0
  for (const variable of inLocationOrder(planner, direction, located)) {
    if (variable.location !== undefined) continue
    let free = 0
    for (; free < variable.locationCount; next++) free = taken.has(next) ? 0 : free + 1
    variable.location = next - free
  }
}

export function reservedLocations({ semanticLocations = {} }: CompileOptions): Set<number> {
  const pins = Object.entries(semanticLocations).filter(([name]) => !semanticKey(name).startsWith('SV_TARGET'))
  return new Set(pins.map(([, location]) => location))
}

function inLocationOrder(
  { options, stage }: Planner,
  direction: Direction,
  variables: StageVariable[],
): StageVariable[] {
  const isOfPatches = stage === (direction === 'input' ? 'domain' : 'hull')
  if (options.locationOrder === 'alphabetical' || (options.locationOrder === 'dxc' && isOfPatches)) {
    return variables.toSorted(({ semantic: a = '' }, { semantic: b = '' }) => Number(a > b) - Number(a < b))
  }
  // Control points go first, so that a hull and a domain shader agree whatever the order of their parameters.
  return isOfPatches
    ? variables.toSorted((a, b) => Number(a.frequency === 'patch') - Number(b.frequency === 'patch'))
    : variables
}

function claimExplicitLocations(planner: Planner, located: StageVariable[]): Set<number> {
  const holders = new Map<number, StageVariable[]>()
  for (const variable of located) {
    if (variable.location === undefined) continue
    for (let at = variable.location; at < variable.location + variable.locationCount; at++) {
      const others = holders.get(at) ?? []
      const rival = others.find((other) => !canShare(variable, other))
      if (rival !== undefined) {
        reportOverlap(planner, variable, rival, at)
        break
      }
      others.push(variable)
      holders.set(at, others)
    }
  }
  return new Set(holders.keys())
}

function canShare(a: StageVariable, b: StageVariable): boolean {
  if ((a.blendIndex ?? 0) !== (b.blendIndex ?? 0)) return true
  const first = numericOf(innermost(a.type))!
  const second = numericOf(innermost(b.type))!
  const distance = (b.component ?? 0) - (a.component ?? 0)
  const areApart = distance >= rowWidthOf(first) || -distance >= rowWidthOf(second)
  return areApart && first.scalar === second.scalar && a.modifiers === b.modifiers
}

function reportOverlap(planner: Planner, variable: StageVariable, rival: StageVariable, location: number): void {
  const message = `${describe(variable)} and ${describe(rival)} both take ${variable.direction} location ${location}`
  planner.reporter.error('bad-location', message, variable.declared, [
    { message: `'${rival.name}' is declared here`, where: rival.declared },
  ])
}

function describe({ name, semantic }: StageVariable): string {
  return semantic === undefined ? `'${name}'` : `'${name} : ${semantic}'`
}
