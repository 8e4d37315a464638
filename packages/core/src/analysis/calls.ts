/** The call whose arguments are being typed. */
import { Token } from '../front/1-preprocess/token.ts'
import { isIntrinsic } from '../hlsl/builtins/index.ts'
import { qualifiedRegion } from './completions.ts'
import { builtinSignatures, macroSignature, type Signature, signatureOf } from './describe.ts'
import type { FileView, Point } from './file-view.ts'
import { typeBefore } from './names/references.ts'
import { type Definition, isFunction } from './names/regions.ts'
import { isBoundary } from './read/parse.ts'
import { macroAt, type Target } from './targets.ts'
import type { Unit } from './unit.ts'

export interface Overload extends Signature {
  readonly target: Target
}

export interface OpenCall {
  readonly overloads: Overload[]
  /** The index of the overload that the call has come to, or else of the first with enough parameters. */
  readonly likeliest: number
  readonly argument: number
}

/** The innermost one whose callee is known, so that `float2(…)` within a call still shows that call. */
export function openCallAt(unit: Unit, view: FileView, point: Point): OpenCall | undefined {
  const { scanned } = view
  let [depth, argument] = [0, 0]
  for (let index = view.indexBefore(point); index > 0 && !isBoundary(scanned.kindAt(index)); index--) {
    const kind = scanned.kindAt(index)
    if (kind === Token.Comma && depth === 0) argument++
    if (kind === Token.RightParen || kind === Token.RightBracket) depth++
    if (kind !== Token.LeftParen && kind !== Token.LeftBracket) continue
    if (depth > 0) {
      depth--
      continue
    }
    const callee = calleeBefore(view, index)
    const overloads = kind === Token.LeftParen && view.isWord(callee) ? overloadsOf(unit, view, callee) : []
    if (overloads.length > 0) return { overloads, argument, likeliest: choose(unit, view, callee, overloads, argument) }
    argument = 0
  }
  return undefined
}

/** It passes over the arguments of a template. */
function calleeBefore({ scanned }: FileView, open: number): number {
  if (scanned.kindAt(open - 1) !== Token.Greater) return open - 1
  let index = open - 1
  while (index > 0 && scanned.kindAt(index) !== Token.Less && !isBoundary(scanned.kindAt(index))) index--
  return index - 1
}

function choose(unit: Unit, view: FileView, callee: number, overloads: Overload[], argument: number): number {
  const call = unit.named[view.positionsOf(callee)[0]]
  const called = call?.kind === 'call' ? unit.definitions.byStart.get(call.callee.start) : undefined
  const exact = overloads.findIndex(({ target }) => called?.redeclarations.includes(target as Definition))
  return exact >= 0
    ? exact
    : Math.max(
        0,
        overloads.findIndex(({ parameters }) => parameters.length > argument),
      )
}

function overloadsOf(unit: Unit, view: FileView, callee: number): Overload[] {
  const { definitions } = unit
  const { scanned } = view
  const name = scanned.texts[callee]
  const time = view.positionsOf(callee).at(0) ?? view.timeOf(callee)
  const declared = (found: Definition[] = []): Overload[] =>
    found.filter((each) => each.redeclarations[0] === each).map((target) => ({ ...signatureOf(unit, target), target }))

  const definition = macroAt(unit, name, time)
  if (definition?.macro.parameters !== undefined && definition.since <= time && time <= definition.until) {
    return [{ ...macroSignature(name, definition.macro), target: { kind: 'macro', name, definition } }]
  }
  if (scanned.kindAt(callee - 1) === Token.Dot) {
    const type = typeBefore(unit, time - 1)
    if (type?.kind === 'struct') return declared(definitions.records.get(type.start)?.member(name, time, isFunction))
    if (type?.kind !== 'object') return []
    return builtinSignatures(name, type).map((each) => ({ ...each, target: { kind: 'builtinMethod', name } }))
  }
  if (scanned.kindAt(callee - 1) === Token.ColonColon) {
    return declared(qualifiedRegion(unit, view, callee - 1, time)?.member(name, time, isFunction))
  }
  const builtin = isIntrinsic(name) ? builtinSignatures(name) : []
  return [
    ...declared(definitions.regionAt(time).find(name, time, isFunction)),
    ...builtin.map((each): Overload => ({ ...each, target: { kind: 'intrinsic', name } })),
  ]
}
