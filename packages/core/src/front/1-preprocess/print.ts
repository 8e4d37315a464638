import type { SourceRange } from '../../diagnostics/source-range.ts'
import { quote } from './literals.ts'
import { Scanner } from './scanner.ts'
import type { TokenStream } from './token-stream.ts'
import { Token } from './token.ts'

/** A longer gap is bridged by `#line`. */
const MOST_BLANK_LINES = 4
const DEEPEST_INDENT = 80

/** Source text that gives the same tokens on the same lines. */
export function printTokens(stream: TokenStream): string {
  const { pragmas } = stream
  const pieces: string[] = []
  let file = stream.mainFileName
  let line = 1
  let previous: SourceRange | undefined
  let nextPragma = 0
  for (let position = 0; ; position++) {
    for (; nextPragma < pragmas.length && pragmas[nextPragma].position === position; nextPragma++) {
      pieces.push(`${previous === undefined ? '' : '\n'}#pragma ${pragmas[nextPragma].text}\n`)
      line += previous === undefined ? 1 : 2
      previous = undefined
    }
    if (stream.kinds[position] === Token.End) break
    const place = stream.place(position, position)
    const wantedLine = place.line + place.lineShift
    // The tokens of a macro's body go back to the line of its name, after arguments that are on later lines.
    const staysOnLine = wantedLine === line || (wantedLine < line && stream.tokenAt(position).expansion !== undefined)
    if (previous !== undefined && place.shownName === file && staysOnLine) {
      if (needsSpace(stream, position, previous, place)) pieces.push(' ')
    } else {
      const gap = wantedLine - line
      if (place.shownName === file && gap >= 0 && gap <= MOST_BLANK_LINES) pieces.push('\n'.repeat(gap))
      else pieces.push(`${previous === undefined ? '' : '\n'}#line ${wantedLine} ${quote(place.shownName)}\n`)
      pieces.push(' '.repeat(Math.min(place.column, DEEPEST_INDENT)))
      file = place.shownName
      line = wantedLine
    }
    pieces.push(stream.spelling(position))
    previous = place
  }
  if (previous !== undefined) pieces.push('\n')
  return pieces.join('')
}

function needsSpace(stream: TokenStream, position: number, previous: SourceRange, place: SourceRange): boolean {
  const token = stream.tokenAt(position)
  const before = stream.tokenAt(position - 1)
  if (token.expansion === undefined && before.expansion === undefined) {
    return token.location !== before.location + before.text.length
  }
  const isSpaced =
    token.expansion === undefined
      ? place.column > previous.endColumn
      : token.followsSpace && previous.column <= place.column
  if (isSpaced || (before.kind === Token.Dot && token.kind === Token.Dot)) return true
  const scanner = new Scanner(before.text + token.text)
  scanner.next()
  return scanner.start !== 0 || scanner.offset !== before.text.length
}
