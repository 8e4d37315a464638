/** `defines: { FOG: false }` defines the macro as 0, so a bare `#ifdef FOG` would turn on what was meant to be off. */
import type { Context } from './context.ts'
import type { LooseToken } from './locations.ts'
import type { Reader } from './reader.ts'
import type { ScannedFile } from './scanned-file.ts'
import { Token } from './token.ts'

/** A condition that comes out as it does only because such a macro is defined. */
interface Test {
  readonly context: Context
  readonly reader: Reader
  /** The index of the `#if` that opens its conditional. */
  readonly start: number
  /** The index of its own directive. */
  readonly index: number
}

const ASKS_IF_DEFINED = ['defined', 'ifdef', 'ifndef', 'elifdef', 'elifndef']

/** It is no mistake where the conditional goes on to read or define the macro, or only insists that it is given. */
export function refuseTestOfFalse({ context, reader, start, index }: Test, name: LooseToken, holds: boolean): void {
  const { scanned } = reader
  if (!holds && isErrorDirective(scanned, scanned.afterDirective(index))) return
  const end = endOfConditional(scanned, index)
  let at = start
  while (at < end && !(scanned.texts[at] === name.text && !isAskedIfDefined(scanned, at))) at++
  context.spend(at - start, name)
  if (at < end) return
  const cause = `'${name.text}' is given as false in 'defines', which makes it 0 and still defined`
  context.error('bad-directive', `${cause}; test it with '#if ${name.text}', or give it as null`, name)
}

function isErrorDirective(scanned: ScannedFile, index: number): boolean {
  return scanned.kindAt(index) === Token.Directive && scanned.texts[index + 1] === 'error'
}

function endOfConditional({ branchEnds }: ScannedFile, index: number): number {
  let end = index
  while (branchEnds.has(end)) end = branchEnds.get(end)!
  return end
}

function isAskedIfDefined({ texts }: ScannedFile, at: number): boolean {
  return ASKS_IF_DEFINED.includes(texts[at - 1]) || (texts[at - 1] === '(' && texts[at - 2] === 'defined')
}
