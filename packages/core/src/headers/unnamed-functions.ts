import type { Position, Span } from '../diagnostics/span.ts'
import { Token } from '../preprocess/token.ts'
import type { TokenRun } from './known-headers.ts'
import type { OptionalFunction } from './optional-functions.ts'

/** Those of `functions`, which are in order, that neither `entryPoint` nor any code that stays names. */
export function unnamedAmong(
  functions: readonly OptionalFunction[],
  tokens: TokenRun,
  entryPoint: string,
): OptionalFunction[] {
  const unnamed = new Map<string, OptionalFunction[]>()
  for (const optional of functions) {
    const overloads = unnamed.get(optional.name)
    if (overloads === undefined) unnamed.set(optional.name, [optional])
    else overloads.push(optional)
  }

  /** The first and last tokens of each run that stays and is not searched yet. */
  const waiting: Span[] = []
  const keep = (name: string): void => {
    waiting.push(...(unnamed.get(name) ?? []))
    unnamed.delete(name)
  }
  keep(entryPoint.slice(entryPoint.lastIndexOf(':') + 1))
  let next = 0
  for (const { start, end } of functions) {
    if (start > next) waiting.push({ start: next, end: start - 1 })
    next = end + 1
  }
  waiting.push({ start: next, end: tokens.texts.length - 1 })

  while (waiting.length > 0) {
    const { start, end } = waiting.pop()!
    for (let at = findName(tokens, unnamed, start, end); at <= end; at = findName(tokens, unnamed, at + 1, end)) {
      keep(tokens.texts[at])
    }
  }
  return functions.filter(({ name }) => unnamed.has(name))
}

/** The first token from `start` to `end` that is one of `names`, or else the position after `end`. */
function findName(
  { kinds, texts }: TokenRun,
  names: ReadonlyMap<string, unknown>,
  start: Position,
  end: Position,
): Position {
  let at = start
  while (at <= end && !(kinds[at] === Token.Identifier && names.has(texts[at]))) at++
  return at
}
