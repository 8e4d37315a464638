import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import { ABANDON, type Parser } from './parser.ts'

/** Reads items up to a closing brace or the end. An item with an error is passed over, and the next is read. */
export function parseItems<T>(p: Parser, items: T, parseItem: (p: Parser, items: T) => void): T {
  const { kinds, scopes, depth, chainDepth } = p
  for (;;) {
    let start = p.at
    let { current } = scopes
    const { enclosing } = scopes
    try {
      while (kinds[p.at] !== Token.RightBrace && kinds[p.at] !== Token.End) {
        start = p.at
        current = scopes.current
        parseItem(p, items)
      }
      return items
    } catch (thrown) {
      if (thrown !== ABANDON) throw thrown
      p.depth = depth
      p.chainDepth = chainDepth
      p.templateOwner = undefined
      scopes.current = current
      scopes.enclosing = enclosing
      p.at = endOfBrokenItem(p, start)
      // What else is missing at the end of the file is likely a result of this error.
      if (kinds[p.at] === Token.End) p.reporter.failIfErrors()
    }
  }
}

/** Just past the first `;` or `}` after the error that ends the item at `start`, or at the enclosing `}`. */
function endOfBrokenItem(p: Parser, start: Position): Position {
  const { kinds } = p
  let braces = 0
  let semicolonsOfFor = 0
  for (let at = start; ; at++) {
    const kind = kinds[at]
    if (kind === Token.End || (kind === Token.RightBrace && braces === 0)) return at
    if (kind === Token.LeftBrace) braces++
    if (kind === Token.RightBrace) braces--
    if (braces > 0) continue
    if (kind === Token.For) semicolonsOfFor = 2
    if (kind === Token.Semicolon && semicolonsOfFor-- > 0) continue
    if ((kind !== Token.Semicolon && kind !== Token.RightBrace) || at < p.at) continue
    if (!continuesItem(p, start, at)) return at + 1
  }
}

function continuesItem({ kinds }: Parser, start: Position, end: Position): boolean {
  const next = kinds[end + 1]
  if (next === Token.Else || (next === Token.While && kinds[start] === Token.Do)) return true
  const continuesList = next === Token.Semicolon || next === Token.Comma || next === Token.RightParen
  return kinds[end] === Token.RightBrace && continuesList
}

/** Passes a `{ … }` whose contents mean nothing to a shader. */
export function skipBraces(p: Parser): void {
  const open = p.expect(Token.LeftBrace)
  for (let depth = 0; p.kinds[p.at] !== Token.End; p.at++) {
    if (p.kinds[p.at] === Token.LeftBrace) depth++
    else if (p.kinds[p.at] === Token.RightBrace && depth-- === 0) break
  }
  p.close(Token.RightBrace, open)
}
