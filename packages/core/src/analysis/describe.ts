/** The text that an editor shows of a name: its declaration, its comment and its signatures. */
import type { Span } from '../diagnostics/span.ts'
import { type LooseToken, useEnd, useStart } from '../front/1-preprocess/locations.ts'
import type { Macro } from '../front/1-preprocess/macros.ts'
import type { ScannedFile } from '../front/1-preprocess/scanned-file.ts'
import { spell } from '../front/1-preprocess/substitute.ts'
import type { BuiltinRequest, BuiltinResolution } from '../hlsl/builtins/builtin.ts'
import { resolveIntrinsic, resolveMethod } from '../hlsl/builtins/index.ts'
import { type ObjectType, typeName, VOID } from '../hlsl/types/types.ts'
import type { Builtin } from './names/references.ts'
import type { Definition } from './names/regions.ts'
import { isDefinition, type Target } from './targets.ts'
import type { Unit } from './unit.ts'

export interface Signature {
  label: string
  /** Each is a part of the label, in order. */
  parameters: string[]
}

const MOST_TOKENS_SHOWN = 200

function tokensOf({ stream }: Unit, { start, end }: Span): LooseToken[] {
  const length = Math.min(end - start + 1, MOST_TOKENS_SHOWN)
  return Array.from({ length }, (_, index) => stream.tokenAt(start + index))
}

function textOf(unit: Unit, span: Span): string {
  const isCut = span.end - span.start >= MOST_TOKENS_SHOWN
  return isCut ? `${spell(tokensOf(unit, span))} …` : spell(tokensOf(unit, span)).replace(/ ?[;,]$/, '')
}

/** As HLSL. */
export function describe(unit: Unit, target: Target): string {
  if (isDefinition(target)) return target.heading.map((span) => textOf(unit, span)).join(' ')
  if (target.kind === 'macroParameter') return target.name
  if (target.kind !== 'macro') return describeBuiltin(target)
  const macro = target.definition?.macro
  if (macro === undefined) return `${target.name} // not defined`
  return `#define ${spell(macro.reader!.lineFrom(macro.nameAt).slice(0, MOST_TOKENS_SHOWN))}`
}

function describeBuiltin({ kind, name, use }: Builtin): string {
  if (use?.kind === 'builtinCall') {
    const parameters = use.builtin.parameters.map(({ direction, type }) =>
      direction === 'out' || direction === 'inout' ? `${direction} ${typeName(type)}` : typeName(type),
    )
    return `${typeName(use.type)} ${name}(${parameters.join(', ')})`
  }
  if (use?.kind === 'constant') return `${typeName(use.type)} ${name} = ${use.value}`
  if (use !== undefined) return `${typeName(use.type)} ${name}`
  const forms = kind === 'intrinsic' ? builtinSignatures(name) : []
  return forms.map(({ label }) => label).join('\n') || name
}

export function signatureOf(unit: Unit, definition: Definition): Signature {
  const parameters = (definition.parameters ?? []).map((span) => textOf(unit, span))
  return { label: describe(unit, definition), parameters }
}

export function macroSignature(name: string, macro: Macro): Signature {
  const parameters = [...(macro.parameters?.indices.keys() ?? [])].map((each) => each.replace('__VA_ARGS__', '...'))
  return { label: `${name}(${parameters.join(', ')})`, parameters }
}

/** No builtin takes this, so each answers with what it does take. That keeps one list of forms for builds and editors. */
const IMPOSSIBLE_CALL: BuiltinRequest = {
  argumentTypes: Array.from({ length: 20 }, () => VOID),
  templateArgument: undefined,
  options: {},
}

function refusalOf(name: string, object?: ObjectType): BuiltinResolution {
  return object === undefined ? resolveIntrinsic(name, IMPOSSIBLE_CALL) : resolveMethod(object, name, IMPOSSIBLE_CALL)
}

export function isSupported(name: string, object?: ObjectType): boolean {
  const refusal = refusalOf(name, object)
  return !('code' in refusal) || refusal.code !== 'unsupported'
}

/** Of an intrinsic, or of a method of `object`. */
export function builtinSignatures(name: string, object?: ObjectType): Signature[] {
  const refusal = refusalOf(name, object)
  const forms = 'message' in refusal ? /; it takes (.*)/.exec(refusal.message)?.[1] : undefined
  return (forms?.split(/ or (?=\(|no arguments)/) ?? []).map((form) => {
    if (form === 'no arguments') return { label: `${name}()`, parameters: [] }
    const [, list = form, remark = ''] = /^\(([^)]*)\) ?(.*)/.exec(form) ?? []
    const parameters = list.match(/\w(?:[^,[\]<]|<[^>]*>)*/g) ?? []
    return { label: `${name}(${list})${remark && ` // ${remark}`}`, parameters }
  })
}

/** The comment just above its declaration, or else the one after it on its line. */
export function commentOf(unit: Unit, target: Target): string | undefined {
  if (isDefinition(target)) {
    return [target, ...target.redeclarations].map((each) => commentOfDefinition(unit, each)).find(Boolean)
  }
  const macro = target.kind === 'macro' ? target.definition?.macro : undefined
  const view = macro && unit.view(macro.reader!.scanned.file.name)
  if (macro === undefined || view === undefined) return undefined
  const directive = macro.nameAt - 2
  return commentAbove(view.scanned, directive) || commentAfter(view.scanned, view.scanned.afterDirective(directive) - 2)
}

function commentOfDefinition(unit: Unit, { extent, kind }: Definition): string | undefined {
  const { stream } = unit
  const start = useStart(stream.tokenAt(extent.start))
  const { file, base } = stream.locations.inclusionOf(start)
  const view = unit.view(file.name)
  if (view === undefined) return undefined
  const { scanned } = view
  const last = view.indexAtOffset(useEnd(stream.tokenAt(extent.end)) - base - 1)
  const hasComma = (kind === 'parameter' || kind === 'enumerator') && scanned.texts[last + 1] === ','
  return commentAbove(scanned, view.indexAtOffset(start - base)) || commentAfter(scanned, hasComma ? last + 1 : last)
}

/** The blanks and comments between a token and the one before it. */
function gapBefore({ file, offsets, texts }: ScannedFile, index: number): string {
  return file.text.slice(index <= 0 ? 0 : offsets[index - 1] + texts[index - 1].length, offsets[index])
}

function commentAbove(scanned: ScannedFile, index: number): string {
  const gap = gapBefore(scanned, index)
  // The rest of the line before belongs to the token before.
  const ownLines = index === 0 ? gap : gap.replace(/^[^\n]*/, '')
  const pieces = ownLines.match(/\/\*[^]*?\*\/|\/\/.*|\n[ \t\r]*\n/g) ?? []
  return withoutMarks(pieces.slice(pieces.findLastIndex((piece) => piece[0] === '\n') + 1).join('\n'))
}

function commentAfter(scanned: ScannedFile, index: number): string {
  return index < 0 ? '' : withoutMarks(/^[^\n]*/.exec(gapBefore(scanned, index + 1))![0])
}

function withoutMarks(comment: string): string {
  const lines = comment.split('\n').map((line) => line.trim().replace(/^(\/\/+[!<]?|\/\*+[!<]?|\*(?!\/)) ?|\*\/$/g, ''))
  // A ruler, such as a line of dashes, says nothing.
  return lines
    .filter((line) => !/^[-=*/]{4,}$/.test(line))
    .join('\n')
    .trim()
}
