/** What may be typed at a point. */
import type { Position } from '../diagnostics/span.ts'
import { DIRECTIVES } from '../front/1-preprocess/directives.ts'
import { KEYWORDS, Token } from '../front/1-preprocess/token.ts'
import { KNOWN_ATTRIBUTES } from '../front/3-check/declarations/attributes.ts'
import { SYSTEM_VALUES } from '../front/4-interface/stage/system-values.ts'
import { CONSTANTS } from '../hlsl/builtins/constants.ts'
import { intrinsicNames, methodNames } from '../hlsl/builtins/index.ts'
import { builtinTypeNames } from '../hlsl/types/names.ts'
import type { NumericType } from '../hlsl/types/numeric.ts'
import { type Type, typeName } from '../hlsl/types/types.ts'
import { builtinSignatures, describe, isSupported } from './describe.ts'
import { comparePoints, type FileView, type Point } from './file-view.ts'
import { typeBefore } from './names/references.ts'
import { type Definition, isType, type Region } from './names/regions.ts'
import type { Target } from './targets.ts'
import type { Unit } from './unit.ts'

export interface Completion {
  readonly name: string
  readonly kind: Target['kind'] | 'keyword' | 'semantic' | 'attribute'
  readonly detail?: string
  /** Describing every name in sight would be most of the work, so that is left until one is looked at. */
  readonly target?: Target
}

// prettier-ignore
const USER_SEMANTICS = [
  'POSITION', 'NORMAL', 'TANGENT', 'BINORMAL', 'COLOR', 'TEXCOORD', 'BLENDINDICES', 'BLENDWEIGHT', 'PSIZE',
]

/** A colon in a statement that has one of these is no annotation's. */
const TAKE_OTHER_COLONS = [Token.Question, Token.Case, Token.Default]
const RECORD_KEYWORDS = [Token.Struct, Token.Enum]

export function completionsAt(unit: Unit, view: FileView, point: Point): Completion[] {
  const { scanned } = view
  const last = view.indexBefore(point)
  const touchesLast = last >= 0 && comparePoints(point, view.rangeOf(last).end) <= 0
  const isInLiteral = [Token.Number, Token.String, Token.Invalid, Token.UnclosedComment].includes(scanned.kindAt(last))
  if ((touchesLast && isInLiteral) || (!touchesLast && isInComment(view, last, point))) return []
  const before = touchesLast && view.isWord(last) ? last - 1 : last
  const time = view.positionsOf(before + 1).at(0) ?? view.timeOf(before + 1)
  const directive = scanned.kindAt(before) === Token.End ? undefined : view.directiveOf(before)
  if (directive === before) return named(DIRECTIVES, 'keyword')
  if (directive !== undefined && scanned.texts[directive + 1] !== 'define') return macrosAt(unit, time)

  const kind = scanned.kindAt(before)
  if (kind === Token.Dot)
    return view
      .positionsOf(before)
      .slice(0, 1)
      .flatMap((dot) => membersOf(unit, typeBefore(unit, dot)))
  if (kind === Token.ColonColon && scanned.texts[before - 1] === 'vk' && opensAttribute(view, before - 2)) {
    return attributes().flatMap(({ name }) => (name.startsWith('vk::') ? named([name.slice(4)], 'attribute') : []))
  }
  if (kind === Token.ColonColon) return declared(qualifiedRegion(unit, view, before, time)?.allMembers(time))
  if (opensAttribute(view, before)) return attributes()
  if (kind === Token.Colon && takesSemantic(view, before)) return semantics()
  const visible = unit.definitions.regionAt(time).allVisible(time)
  return [...declared(visible), ...macrosAt(unit, time), ...builtins().filter(({ name }) => !visible.has(name))]
}

function named(names: readonly string[], kind: Completion['kind']): Completion[] {
  return names.map((name) => ({ name, kind }))
}

function declared(definitions: Map<string, Definition> | undefined): Completion[] {
  return [...(definitions?.values() ?? [])]
    .filter(({ name }) => !/^operator\b/.test(name))
    .map((target) => ({ name: target.name, kind: target.kind, target }))
}

function macrosAt({ macros }: Unit, time: Position): Completion[] {
  return [...macros].flatMap(([name, definitions]): Completion[] => {
    const definition = definitions.findLast(({ since, until }) => since <= time && time <= until)
    return definition === undefined ? [] : [{ name, kind: 'macro', target: { kind: 'macro', name, definition } }]
  })
}

let knownBuiltins: Completion[] | undefined

function builtins(): Completion[] {
  return (knownBuiltins ??= [
    ...intrinsicNames()
      .filter((name) => isSupported(name))
      .map((name): Completion => ({ name, kind: 'intrinsic', target: { kind: 'intrinsic', name } })),
    ...named(Object.keys(CONSTANTS), 'builtinConstant'),
    ...named(builtinTypeNames(), 'builtinType'),
    ...named(Object.keys(KEYWORDS), 'keyword'),
  ])
}

function attributes(): Completion[] {
  const names = KNOWN_ATTRIBUTES.trim().split(/\s+/)
  return named(
    names.map((name) => name.replace('combinedimagesampler', 'combinedImageSampler')),
    'attribute',
  )
}

function semantics(): Completion[] {
  const systemValues = Object.values(SYSTEM_VALUES).map((value) => value!.spelling)
  return [...named([...systemValues, ...USER_SEMANTICS], 'semantic'), ...named(['register', 'packoffset'], 'keyword')]
}

function membersOf(unit: Unit, type: Type | undefined): Completion[] {
  switch (type?.kind) {
    case 'numeric':
      return swizzlesOf(type)
    case 'array':
      return [{ name: 'Length', kind: 'builtinMember', detail: 'uint' }]
    case 'object':
      return methodNames(type)
        .filter((name) => isSupported(name, type))
        .map((name) => ({ name, kind: 'builtinMethod', detail: builtinSignatures(name, type).at(0)?.label }))
    case 'struct': {
      const members = unit.definitions.records.get(type.start)?.allMembers(Infinity)
      if (members === undefined) {
        return type.fields.map((field) => ({ name: field.name, kind: 'builtinMember', detail: typeName(field.type) }))
      }
      return declared(members)
        .filter(({ target }) => !isType(target as Definition))
        .map((member) => ({ ...member, detail: describe(unit, member.target!) }))
    }
    default:
      return []
  }
}

/** Each component, and each run of neighbours. All 680 swizzles of a `float4` would hide the ones that people write. */
function swizzlesOf(type: NumericType): Completion[] {
  const swizzle = (name: string, length: number): Completion => {
    return { name, kind: 'builtinMember', detail: type.vectorOrScalar(length).name }
  }
  if (type.shape === 'matrix') {
    return Array.from({ length: type.size }, (_, index) => {
      const [row, column] = [Math.floor(index / type.columns), index % type.columns]
      return [swizzle(`_m${row}${column}`, 1), swizzle(`_${row + 1}${column + 1}`, 1)]
    }).flat()
  }
  if (type.size === 1) return [1, 2, 3, 4].map((length) => swizzle('x'.repeat(length), length))
  const swizzles: Completion[] = []
  for (const letters of ['xyzw', 'rgba']) {
    for (let length = 1; length <= type.size; length++) {
      for (let at = 0; at + length <= type.size; at++) swizzles.push(swizzle(letters.slice(at, at + length), length))
    }
  }
  return swizzles
}

/** The region that the names before the `::` at `colons` lead to. */
export function qualifiedRegion(unit: Unit, view: FileView, colons: number, time: Position): Region | undefined {
  const { scanned } = view
  const { definitions } = unit
  const names: string[] = []
  let index = colons
  for (; scanned.kindAt(index) === Token.ColonColon && scanned.kindAt(index - 1) === Token.Identifier; index -= 2) {
    names.push(scanned.texts[index - 1])
  }
  const isGlobal = scanned.kindAt(index) === Token.ColonColon
  const outermost = isGlobal
    ? definitions.global
    : definitions.regionAt(time).find(names.pop()!, time, isType).at(-1)?.members
  return names.reduceRight((region, name) => region?.member(name, time, isType).at(-1)?.members, outermost)
}

/** A `[` that follows no value cannot be an index. */
function opensAttribute({ scanned }: FileView, bracket: number): boolean {
  if (scanned.kindAt(bracket) !== Token.LeftBracket) return false
  let before = bracket - 1
  for (let depth = 0; before >= 0 && (depth > 0 || scanned.kindAt(before) === Token.RightBracket); before--) {
    if (scanned.kindAt(before) === Token.RightBracket) depth++
    else if (scanned.kindAt(before) === Token.LeftBracket) depth--
  }
  return scanned.kindAt(before) !== Token.Identifier && scanned.kindAt(before) !== Token.RightParen
}

export function takesSemantic({ scanned }: FileView, colon: number): boolean {
  if (RECORD_KEYWORDS.includes(scanned.kindAt(colon - 2))) return false
  for (let index = colon - 1; index >= 0; index--) {
    const kind = scanned.kindAt(index)
    if (TAKE_OTHER_COLONS.includes(kind)) return false
    if (kind === Token.Semicolon || kind === Token.LeftBrace || kind === Token.RightBrace) break
  }
  return true
}

/** The point lies between the token at `last` and the next. */
function isInComment(view: FileView, last: number, point: Point): boolean {
  const { file } = view.scanned
  const from = last < 0 ? { line: 0, character: 0 } : view.rangeOf(last).end
  const lastLine = view.rangeOf(view.scanned.tokenCount - 1).end.line
  let gap = ''
  for (let line = from.line; line <= Math.min(point.line, lastLine); line++) {
    const text = line === point.line ? file.lineText(line).slice(0, point.character) : `${file.lineText(line)}\n`
    gap += text.slice(line === from.line ? from.character : 0)
  }
  return gap.replace(/\/\*[^]*?\*\/|\/\/.*\n/g, '').includes('/')
}
