/** Where a name is used, and whether it can be renamed. */
import { KEYWORDS } from '../front/1-preprocess/token.ts'
import { builtinNameKind } from '../hlsl/types/names.ts'
import { type FileView, type Place, rangeIn } from './file-view.ts'
import { isFunction } from './names/regions.ts'
import { declarationsOf, isDefinition, isSamePlace, placeOf, type Target, targetsOf } from './targets.ts'
import { candidatesFor } from './unchecked-words.ts'
import type { Unit } from './unit.ts'

/** What tells one thing from another in any unit: two shaders that include a header agree on its places. */
export interface Identity {
  readonly name: string
  readonly isMacro: boolean
  readonly declarations: Place[]
}

export interface Occurrences {
  readonly certain: Place[]
  /** In text that is never checked, such as an inactive `#if` branch, where the name can stand for nothing else. */
  readonly unchecked: Place[]
  /** In such text, where it may stand for this or for a namesake. */
  readonly doubtful: Place[]
}

export function identityOf(unit: Unit, target: Target): Identity {
  return { name: target.name, isMacro: target.kind === 'macro', declarations: declarationsOf(unit, target) }
}

export function occurrencesOf(unit: Unit, { name, isMacro, declarations }: Identity): Occurrences {
  const isIt = (target: Target): boolean => {
    if (isMacro || target.kind === 'macro') return isMacro && target.kind === 'macro'
    const own = declarationsOf(unit, target)
    if (declarations.length === 0) return own.length === 0
    return own.some((place) => declarations.some((each) => isSamePlace(each, place)))
  }
  const namesakes = unit.definitions.all.filter((definition) => definition.name === name)
  const found: Occurrences = { certain: [], unchecked: [], doubtful: [] }
  for (const file of unit.fileNames) {
    if (!unit.mentions(file, name)) continue
    const view = unit.view(file)!
    view.scanned.texts.forEach((text, index) => {
      if (isPatchFunctionName(view, index, name) && namesakes.filter(isFunction).some(isIt)) {
        found.certain.push({ file, range: rangeIn(view.scanned.file, view.scanned.offsets[index] + 1, name.length) })
      }
      if (text !== name) return
      const place = { file, range: view.rangeOf(index) }
      const targets = targetsOf(unit, view, index)
      if (targets.some(isIt)) found.certain.push(place)
      if (targets.length > 0) return
      const { definitions, mayBeOther } = candidatesFor(unit, view, index, namesakes)
      if (!definitions.some(isIt)) return
      if (mayBeOther || !definitions.every(isIt)) found.doubtful.push(place)
      else found.unchecked.push(place)
    })
  }
  return found
}

/** As in `[patchconstantfunc("name")]`. */
function isPatchFunctionName({ scanned: { texts } }: FileView, index: number, name: string): boolean {
  return texts[index] === `"${name}"` && texts[index - 2]?.toLowerCase() === 'patchconstantfunc'
}

/** Why `name` cannot be declared, if it cannot. */
export function faultOfName(name: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name)) return `'${name}' is not a name that HLSL allows`
  if (Object.hasOwn(KEYWORDS, name)) return `'${name}' is a keyword`
  return builtinNameKind(name) === undefined ? undefined : `'${name}' is a built-in type`
}

/** A rename keeps each token in its position. Gives the first that then stands for something else, or for nothing. */
export function firstChangedMeaning(before: Unit, after: Unit, oldName: string, newName: string): Place | undefined {
  const meaningAt = ({ references }: Unit, position: number): number | string | undefined => {
    const target = references.get(position)
    return target !== undefined && isDefinition(target) ? target.redeclarations[0].at : target?.kind
  }
  for (let position = 0; position < before.stream.length; position++) {
    const [was, is] = [before.stream.runs.textAt(position), after.stream.runs.textAt(position)]
    const isSpeltAlike = was === is || (was.includes(oldName) && is.includes(newName))
    if (!isSpeltAlike || meaningAt(before, position) !== meaningAt(after, position)) return placeOf(before, position)
  }
  return undefined
}
