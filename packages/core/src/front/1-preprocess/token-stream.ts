import type { DiagnosticNote } from '../../api/diagnostic.ts'
import { lastAtOrBefore } from '../../diagnostics/source-file.ts'
import type { SourceFile } from '../../diagnostics/source-file.ts'
import { type Locator, noteAt, type SourceRange } from '../../diagnostics/source-range.ts'
import { type Position, type Where, WHOLE_FILE } from '../../diagnostics/span.ts'
import { type Location, Locations, type LooseToken, looseToken, useEnd, useStart } from './locations.ts'
import type { ScannedFile } from './scanned-file.ts'
import { TokenRuns } from './token-runs.ts'
import { isPunctuator, spellPunctuator, Token } from './token.ts'

/** A `#pragma` that the preprocessor leaves to later steps. It stands before the token at `position`. */
export interface Pragma {
  position: Position
  text: string
  /** Its own tokens, which are not in the stream. */
  where: Where
}

export interface MatrixPacking {
  position: Position
  isRowMajor: boolean
}

/** Room past the last token, where the parser's look-ahead reads `End`. */
const LOOK_AHEAD = 8
const LONGEST_TRAIL = 8
const FIRST_MARK: Position = WHOLE_FILE - 1

/** The preprocessor's output, which a `Position` indexes. The last token is `End`. */
export class TokenStream implements Locator {
  readonly mainFileName: string
  readonly runs = new TokenRuns()
  /** Filled by `close`. */
  kinds: Uint8Array = new Uint8Array(0)
  /** The names of the included files, each once, in order of first use. */
  readonly includes: string[] = []
  /** Every token comes from one of these two. */
  readonly scannedFiles: ScannedFile[] = []
  readonly pastedTexts: string[] = []
  readonly pragmas: Pragma[] = []
  readonly matrixPackings: MatrixPacking[] = []
  readonly locations = new Locations()
  /** Where each run of tokens from included files starts and ends, in turn. */
  private readonly includedBounds: Position[] = []
  private readonly marks: LooseToken[] = []

  constructor(mainFileName: string) {
    this.mainFileName = mainFileName
  }

  get length(): number {
    return this.runs.length
  }

  /** The `End` token stands just after the last real one, which is where a missing brace belongs. */
  close(): void {
    const { runs } = this
    const location = runs.length === 0 ? 0 : useEnd(runs.tokenAt(runs.length - 1))
    runs.addLoose(looseToken(Token.End, '', location, undefined, false))
    this.kinds = runs.reserve(LOOK_AHEAD).subarray(0, runs.length + LOOK_AHEAD)
  }

  /** False only if no token is this word. It does not look through the tokens. */
  mayHave(word: string): boolean {
    return this.scannedFiles.some((file) => file.mentions(word)) || this.pastedTexts.includes(word)
  }

  /** Unlike the text as it is written, this knows what the parser has left of a `>>`. */
  spelling(position: Position): string {
    const kind = this.kinds[position]
    return isPunctuator(kind) ? spellPunctuator(kind) : this.runs.textAt(position)
  }

  /** Without the one at `end`. */
  textsBetween(start: Position, end: Position): string[] {
    return Array.from({ length: end - start }, (_, i) => this.runs.textAt(start + i))
  }

  /** It takes one jump, unless there are macros or directives between the braces. */
  closingBrace(open: Position): Position | undefined {
    const { kinds, runs } = this
    for (let at = open, depth = 0; kinds[at] !== Token.End; at++) {
      if (kinds[at] === Token.LeftBrace) {
        depth++
        at = runs.skipPlainBlock(at)
      }
      if (kinds[at] === Token.RightBrace && --depth === 0) return at
    }
    return undefined
  }

  /** A position for a token that is not in the stream, such as one of a directive. */
  mark(token: LooseToken): Position {
    return FIRST_MARK - (this.marks.push(token) - 1)
  }

  /** A position for the gap that follows a token. */
  markAfter(position: Position): Position {
    const token = this.tokenAt(position)
    return token.expansion === undefined
      ? this.mark(looseToken(Token.End, '', useEnd(token), undefined, false))
      : position
  }

  /** Notes that the tokens from here on come from the shader's own file, or from another. */
  switchFile(isOwn: boolean): void {
    const wasOwn = this.includedBounds.length % 2 === 0
    if (isOwn !== wasOwn) this.includedBounds.push(this.length)
  }

  /** Whether all of these tokens come from included files. */
  isIncluded(start: Position, end: Position = start): boolean {
    const bounds = this.includedBounds
    const index = lastAtOrBefore(bounds, start, (bound) => bound)
    return index % 2 === 0 && end < (bounds[index + 1] ?? Infinity)
  }

  /** Slow: it is for diagnostics and printing. */
  startsLine(position: Position): boolean {
    if (position === 0) return true
    const before = this.place(position - 1, position - 1)
    const here = this.place(position, position)
    return before.file !== here.file || before.endLine < here.line
  }

  tokenAt(position: Position): LooseToken {
    if (position <= FIRST_MARK) return this.marks[FIRST_MARK - position]
    return this.runs.tokenAt(Math.max(0, Math.min(position, this.length - 1)))
  }

  files(): SourceFile[] {
    return this.locations.files(this.mainFileName)
  }

  place(start: Position, end: Position): SourceRange {
    const { locations } = this
    const first = this.tokenAt(start)
    const from = useStart(first)
    const to = useEnd(this.tokenAt(end))
    // Macro arguments can be reordered, and a span can end in another file.
    const isInOrder = to >= from && locations.inclusionOf(from) === locations.inclusionOf(to)
    return locations.place(from, isInOrder ? to : useEnd(first))
  }

  trail(position: Position): DiagnosticNote[] {
    const { locations } = this
    const macros: [Location, string][] = []
    let token = this.tokenAt(position)
    const pasted = token.expansion?.pastedMacros?.get(token.location)
    if (pasted !== undefined) macros.push([token.location, describePaste(pasted)])
    for (; token.expansion !== undefined; token = token.expansion.name) {
      macros.push([token.location, `in the macro '${token.expansion.name.text}'`])
    }
    const includes: [Location, string][] = []
    let { includedAt } = locations.inclusionOf(token.location)
    for (; includedAt !== undefined; includedAt = locations.inclusionOf(includedAt).includedAt) {
      includes.push([includedAt, 'included from here'])
    }
    return keepEnds(macros)
      .concat(keepEnds(includes))
      .map(([at, message]) => noteAt(locations.place(at), message))
  }
}

function describePaste(macro: string): string {
  const cure = 'pass it through another macro first, or set hlslVersion to 2016'
  return `'##' pastes the name of the macro '${macro}', not its value; ${cure}`
}

function keepEnds<T>(trail: T[]): T[] {
  if (trail.length <= LONGEST_TRAIL) return trail
  return [...trail.slice(0, LONGEST_TRAIL / 2), ...trail.slice(-LONGEST_TRAIL / 2)]
}
