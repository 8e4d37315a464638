/** Definition and references. */
import {
  definitionsOf,
  type Identity,
  identityOf,
  isDefinition,
  isSamePlace,
  occurrencesOf,
  type Place,
  type Point,
  type Target,
  targetsOf,
} from '@unplugin-hlsl/core/analysis'
import { type Location, Range } from 'vscode-languageserver'
import type { OpenFile } from '../project/project.ts'
import { includedFileAt } from './include-paths.ts'

export interface Search {
  readonly identity: Identity
  readonly places: Place[]
  /** In text that is not compiled, where the word may stand for a namesake. */
  readonly doubtful: Place[]
  /** The shaders that include any of the places. */
  readonly shaders: string[]
}

export function targetsAt({ reading, view }: OpenFile, point: Point): Target[] {
  const index = view?.wordAt(point)
  return view === undefined || index === undefined ? [] : targetsOf(reading.unit, view, index)
}

export function definitionAt(file: OpenFile, point: Point): Location[] {
  const { project, reading } = file
  const included = includedFileAt(file, point)
  if (included !== undefined) return [project.locationOf({ file: included, range: Range.create(0, 0, 0, 0) })]
  const places = targetsAt(file, point).flatMap((target) => definitionsOf(reading.unit, target))
  return distinct(places).map((place) => project.locationOf(place))
}

export function referencesAt(file: OpenFile, point: Point, withDeclarations: boolean): Location[] {
  const places = targetsAt(file, point).flatMap((target) => {
    const { identity, places } = search(file, target)
    return places.filter((place) => withDeclarations || !identity.declarations.some((each) => isSamePlace(each, place)))
  })
  return distinct(places).map((place) => file.project.locationOf(place))
}

/** Through every shader of the workspace that includes a file with the name in it. */
export function search({ project, reading }: OpenFile, target: Target): Search {
  const identity = identityOf(reading.unit, target)
  const isLocal = target.kind === 'macroParameter' || (isDefinition(target) && target.home.kind === 'block')
  const isShared = !isLocal && (identity.isMacro || identity.declarations.length > 0)
  const shaders = new Set([reading.fileName])
  const files = new Set<string>()
  const places: Place[] = []
  const doubtful: Place[] = []
  for (const shader of shaders) {
    const unit = project.readWhole(shader)?.unit
    const isRelated = shader === reading.fileName || unit?.fileNames.some((name) => files.has(name))
    if (unit === undefined || !isRelated) continue
    const found = occurrencesOf(unit, identity)
    for (const place of found.doubtful) doubtful.push(place)
    for (const place of [...found.certain, ...found.unchecked]) {
      places.push(place)
      if (files.has(place.file)) continue
      files.add(place.file)
      if (isShared) for (const above of project.shadersAbove(place.file)) shaders.add(above)
    }
  }
  const sure = new Set(places.map(keyOf))
  return {
    identity,
    places: distinct(places),
    doubtful: doubtful.filter((each) => !sure.has(keyOf(each))),
    shaders: [...shaders],
  }
}

function keyOf({ file, range: { start } }: Place): string {
  return `${start.line}:${start.character}:${file}`
}

function distinct(places: Place[]): Place[] {
  return [...new Map(places.map((place) => [keyOf(place), place])).values()]
}
