import type { DiagnosticNote } from '../../api/diagnostic.ts'
import { type Locator, noteAt, type SourceRange } from '../../diagnostics/source-range.ts'
import { type Position, WHOLE_FILE } from '../../diagnostics/span.ts'
import { emptyList } from '../../lists.ts'
import { type Location, Locations, type LooseToken, looseToken, useEnd, useStart } from './locations.ts'
import { isPunctuator, spellPunctuator, Token } from './token.ts'

/** A `#pragma` that the preprocessor leaves to later steps. It stands before the token at `position`. */
export interface Pragma {
  position: Position
  text: string
}

export interface MatrixPacking {
  position: Position
  isRowMajor: boolean
}

/** Room past the last token, where the parser's look-ahead reads `End`. */
const LOOK_AHEAD = 8
const LONGEST_TRAIL = 8
const FIRST_MARK: Position = WHOLE_FILE - 1

/** The preprocessor's output, as parallel arrays that a `Position` indexes. The last token is `End`. */
export class TokenStream implements Locator {
  readonly mainFileName: string
  kinds: Uint8Array
  /** Of words and literals. What a punctuator has here means nothing. */
  readonly texts = emptyList<string>()
  /** The names of the included files, each once, in order of first use. */
  readonly includes: string[] = []
  readonly pragmas: Pragma[] = []
  readonly matrixPackings: MatrixPacking[] = []
  readonly locations = new Locations()
  hasPastedArguments = false
  /** A location, or the complement of an index into `expanded`. */
  private origins: Int32Array
  private readonly expanded = emptyList<LooseToken>()
  private readonly marks: LooseToken[] = []

  constructor(mainFileName: string, capacity: number) {
    this.mainFileName = mainFileName
    this.kinds = new Uint8Array(capacity + LOOK_AHEAD)
    this.origins = new Int32Array(capacity)
  }

  get length(): number {
    return this.texts.length
  }

  push(kind: Token, text: string, origin: Location): void {
    const index = this.texts.length
    if (index === this.origins.length) this.grow()
    this.kinds[index] = kind
    this.origins[index] = origin
    this.texts.push(text)
  }

  pushLoose(token: LooseToken): void {
    const origin = token.expansion === undefined ? token.location : ~(this.expanded.push(token) - 1)
    this.push(token.kind, token.text, origin)
  }

  /** The `End` token stands just after the last real one, which is where a missing brace belongs. */
  close(): void {
    this.push(Token.End, '', this.length === 0 ? 0 : useEnd(this.tokenAt(this.length - 1)))
  }

  spelling(position: Position): string {
    const kind = this.kinds[position]
    return isPunctuator(kind) ? spellPunctuator(kind) : this.texts[position]
  }

  /** Keeps the written extent of a token that the parser is splitting, such as the `>>` that closes two templates. */
  keepSpelling(position: Position, text: string): void {
    const origin = this.origins[position]
    if (origin < 0) return
    this.origins[position] = ~(this.expanded.push(looseToken(this.kinds[position], text, origin, undefined, false)) - 1)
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

  isIncluded(position: Position): boolean {
    return this.locations.inclusionOf(useStart(this.tokenAt(position))).includedAt !== undefined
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
    const index = Math.max(0, Math.min(position, this.length - 1))
    const origin = this.origins[index]
    if (origin < 0) return this.expanded[~origin]
    return looseToken(this.kinds[index], this.spelling(index), origin, undefined, false)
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

  private grow(): void {
    const { kinds, origins } = this
    const capacity = origins.length * 4
    this.kinds = new Uint8Array(capacity + LOOK_AHEAD)
    this.kinds.set(kinds)
    this.origins = new Int32Array(capacity)
    this.origins.set(origins)
  }
}

function keepEnds<T>(trail: T[]): T[] {
  if (trail.length <= LONGEST_TRAIL) return trail
  return [...trail.slice(0, LONGEST_TRAIL / 2), ...trail.slice(-LONGEST_TRAIL / 2)]
}
