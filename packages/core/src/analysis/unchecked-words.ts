/** What a word may stand for where nothing has resolved it: in an inactive branch, an unused macro or a broken statement. */
import type { ScannedFile } from '../front/1-preprocess/scanned-file.ts'
import { Token } from '../front/1-preprocess/token.ts'
import { isIntrinsic, methodNames } from '../hlsl/builtins/index.ts'
import { objectTraitsByName } from '../hlsl/types/objects.ts'
import { plainObject } from '../hlsl/types/types.ts'
import { takesSemantic } from './completions.ts'
import type { FileView } from './file-view.ts'
import { type Definition, isFunction, isType } from './names/regions.ts'
import { isBoundary } from './read/parse.ts'
import type { Unit } from './unit.ts'

export interface Candidates {
  readonly definitions: Definition[]
  /** It may also be something built in, or something that only inactive text declares. */
  readonly mayBeOther?: boolean
}

const NONE: Candidates = { definitions: [] }
const BUILTIN_FIELD = /^([xyzw]{1,4}|[rgba]{1,4}|(_m?\d\d)+|Length|mips|sample)$/

/** `namesakes` are all the definitions that are spelt like it. */
export function candidatesFor(unit: Unit, view: FileView, index: number, namesakes: Definition[]): Candidates {
  const { scanned } = view
  const name = scanned.texts[index]
  const before = scanned.kindAt(index - 1)
  const isCalled = scanned.kindAt(index + 1) === Token.LeftParen
  const members = namesakes.filter(({ home }) => home.kind === 'record')
  if (before === Token.Dot) {
    return { definitions: members, mayBeOther: isCalled ? isBuiltinMethod(name) : BUILTIN_FIELD.test(name) }
  }
  // An active word that has no target is an attribute or the like, unless the parser had to pass over it.
  const isActive = view.positionsOf(index).length > 0
  if (isActive && before !== Token.ColonColon && !unit.hasSyntaxErrors) return NONE
  const directive = view.directiveOf(index)
  if (directive !== undefined) {
    const keyword = scanned.texts[directive + 1]
    if (keyword === 'pragma' && index > directive + 2) return { definitions: namesakes.filter(isFunction) }
    if (keyword !== 'define' || index === directive + 1) return NONE
  }
  if (before === Token.ColonColon) return { definitions: namesakes.filter(({ home }) => home.kind !== 'block') }
  if (before === Token.Colon && takesSemantic(view, index - 1)) return NONE
  const mayBeMember = before >= Token.Identifier && scanned.kindAt(index + 1) < Token.Identifier
  if (mayBeMember && isInInactiveStruct(view, index)) return { definitions: members, mayBeOther: true }

  const fits = (definition: Definition): boolean => !isCalled || isFunction(definition) || isType(definition)
  // An inactive branch may come before the declaration, and be its twin.
  const definitions = unit.definitions.regionAt(view.timeOf(index)).find(name, Infinity, fits)
  return { definitions, mayBeOther: isCalled && isIntrinsic(name) }
}

function isBuiltinMethod(name: string): boolean {
  return [...objectTraitsByName().keys()].some((object) => methodNames(plainObject(object)).includes(name))
}

function isInInactiveStruct(view: FileView, index: number): boolean {
  const { scanned } = view
  const open = enclosingBrace(scanned, index)
  if (view.positionsOf(open).length > 0) return false
  for (let at = open - 1; at >= 0 && !isBoundary(scanned.kindAt(at)); at--) {
    if (scanned.kindAt(at) === Token.Struct) return true
  }
  return false
}

/** -1 at the top of the file. */
function enclosingBrace(scanned: ScannedFile, index: number): number {
  let at = index
  for (let depth = 0; at >= 0; at--) {
    if (scanned.kindAt(at) === Token.RightBrace) depth++
    else if (scanned.kindAt(at) === Token.LeftBrace && depth-- === 0) break
  }
  return at
}
