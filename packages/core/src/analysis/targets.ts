/** What a word of a file stands for, and where that is declared. */
import type { Position, Span } from '../diagnostics/span.ts'
import { useEnd, useStart } from '../front/1-preprocess/locations.ts'
import { Token } from '../front/1-preprocess/token.ts'
import { comparePoints, type FileView, type Place, rangeIn } from './file-view.ts'
import type { Builtin } from './names/references.ts'
import type { Definition } from './names/regions.ts'
import type { MacroDefinition } from './read/preprocess.ts'
import type { Unit } from './unit.ts'

/** All macros of one name count as one, since `#if` often chooses between them. */
export interface MacroTarget {
  readonly kind: 'macro'
  readonly name: string
  /** The one in force, if any is. */
  readonly definition: MacroDefinition | undefined
}

export interface MacroParameter {
  readonly kind: 'macroParameter'
  readonly name: string
  readonly place: Place
}

export type Target = Definition | Builtin | MacroTarget | MacroParameter

const TESTS_MACROS = ['if', 'elif', 'ifdef', 'ifndef', 'elifdef', 'elifndef', 'undef']
const OPERATORS = ['defined', '__has_include', '__has_feature']

export function isDefinition(target: Target): target is Definition {
  return 'home' in target
}

/** A word in a macro's body may stand for something else at each use. */
export function targetsOf(unit: Unit, view: FileView, index: number): Target[] {
  const { texts } = view.scanned
  const name = texts[index]
  const positions = view.positionsOf(index)
  if (positions.length > 0) return [...new Set(positions.flatMap((position) => unit.references.get(position) ?? []))]
  const directive = view.directiveOf(index)
  const keyword = directive === undefined ? undefined : texts[directive + 1]
  if (directive === index - 1 || keyword === 'error' || keyword === 'warning') return []
  if (keyword === 'include' && index !== directive! + 2) return []
  const isDefined = keyword === 'define' && index === directive! + 2
  const parameter =
    keyword === 'define' && !isDefined ? parametersOf(view, directive! + 2).find((at) => texts[at] === name) : undefined
  if (parameter !== undefined) {
    return [{ kind: 'macroParameter', name, place: { file: view.name, range: view.rangeOf(parameter) } }]
  }
  const isTested = keyword !== undefined && TESTS_MACROS.includes(keyword) && !OPERATORS.includes(name)
  if (!isDefined && !isTested && !unit.macros.has(name)) return []
  const own = unit.macros
    .get(name)
    ?.find(({ macro }) => macro.nameAt === index && macro.reader?.scanned === view.scanned)
  return [{ kind: 'macro', name, definition: own ?? macroAt(unit, name, view.timeOf(index)) }]
}

/** The definition in force, or else the last. */
export function macroAt({ macros }: Unit, name: string, time: Position): MacroDefinition | undefined {
  const definitions = macros.get(name)
  return definitions?.findLast(({ since }) => since <= time) ?? definitions?.at(-1)
}

/** The indices of the parameters of the macro whose name is at `nameAt`. */
function parametersOf({ scanned }: FileView, nameAt: number): number[] {
  const { offsets, texts } = scanned
  const indices: number[] = []
  if (texts[nameAt + 1] !== '(' || offsets[nameAt + 1] !== offsets[nameAt] + texts[nameAt].length) return indices
  for (let index = nameAt + 2; ![Token.End, Token.RightParen].includes(scanned.kindAt(index)); index++) {
    if (scanned.kindAt(index) >= Token.Identifier) indices.push(index)
  }
  return indices
}

/** Where a token is written. For one that `##` made, or that is in no file, it is the use of its macro. */
export function placeOf(unit: Unit, position: Position): Place {
  const token = unit.stream.tokenAt(position)
  const { file, base } = unit.stream.locations.inclusionOf(token.location)
  const offset = token.location - base
  const length = /^\w*/.exec(file.text.slice(offset, offset + token.text.length + 1))![0].length
  const isWritten = length === token.text.length && file.text.startsWith(token.text, offset) && file.name[0] !== '<'
  if (!isWritten) return placeOfSpan(unit, { start: position, end: position })
  return { file: file.name, range: rangeIn(file, offset, length) }
}

/** With the whole of any macro's use at either end. */
export function placeOfSpan({ stream }: Unit, { start, end }: Span): Place {
  const { locations } = stream
  const first = stream.tokenAt(start)
  const from = useStart(first)
  const to = useEnd(stream.tokenAt(end))
  const inclusion = locations.inclusionOf(from)
  const last = to >= from && locations.inclusionOf(to) === inclusion ? to : useEnd(first)
  return { file: inclusion.file.name, range: rangeIn(inclusion.file, from - inclusion.base, last - from) }
}

function placeOfMacro(unit: Unit, { macro }: MacroDefinition): Place[] {
  const view = unit.view(macro.reader!.scanned.file.name)
  return view === undefined ? [] : [{ file: view.name, range: view.rangeOf(macro.nameAt) }]
}

/** Empty for what the language or the options declare. */
export function declarationsOf(unit: Unit, target: Target): Place[] {
  if (isDefinition(target)) return target.redeclarations.map(({ at }) => placeOf(unit, at))
  if (target.kind === 'macroParameter') return [target.place]
  if (target.kind !== 'macro') return []
  return (unit.macros.get(target.name) ?? []).flatMap((definition) => placeOfMacro(unit, definition))
}

/** Of its declarations, those that give it its body or its value. */
export function definitionsOf(unit: Unit, target: Target): Place[] {
  if (target.kind === 'macro') return target.definition === undefined ? [] : placeOfMacro(unit, target.definition)
  if (!isDefinition(target)) return declarationsOf(unit, target)
  const { kinds } = unit.stream
  const whole = target.redeclarations.filter(({ heading }) => kinds[heading.at(-1)!.end + 1] === Token.LeftBrace)
  return (whole.length > 0 ? whole : target.redeclarations).map(({ at }) => placeOf(unit, at))
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.file === b.file && comparePoints(a.range.start, b.range.start) === 0
}
