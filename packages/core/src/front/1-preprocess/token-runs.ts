import { lastAtOrBefore } from '../../diagnostics/source-file.ts'
import type { Position } from '../../diagnostics/span.ts'
import { emptyList } from '../../lists.ts'
import type { LooseToken } from './locations.ts'
import type { Reader } from './reader.ts'

/** Tokens that follow each other in one file, or among those that macros have made. */
interface Run {
  readonly start: Position
  /** Just past its last token. */
  end: Position
  /** Undefined for the tokens of macros. */
  readonly reader: Reader | undefined
  /** Added to a position, it gives the token's index in the file or among those of macros. */
  readonly shift: number
}

const NO_RUN: Run = { start: 0, end: 0, reader: undefined, shift: 0 }
/** Over so few tokens, walking on from run to run is quicker than a search. */
const NEAR = 64

/** Where the preprocessor's output comes from. Text that it leaves as it is costs one entry, however long. */
export class TokenRuns {
  length = 0
  /** Of each token. What lies past `length` is `End`. */
  kinds = new Uint8Array(0)
  private readonly runs = emptyList<Run>()
  private readonly loose = emptyList<LooseToken>()
  /** The one that was asked about last. The parser's next question is nearly always about the same, or a later one. */
  private recent = NO_RUN
  private recentIndex = 0

  /** Makes room in `kinds` for so many more. */
  reserve(count: number): Uint8Array {
    const needed = this.length + count
    if (needed <= this.kinds.length) return this.kinds
    const larger = new Uint8Array(2 * needed)
    larger.set(this.kinds)
    return (this.kinds = larger)
  }

  /** The caller has written their kinds. */
  addText(reader: Reader, first: number, end: number): void {
    if (first === end) return
    const start = this.length
    this.length += end - first
    this.runs.push({ start, end: this.length, reader, shift: first - start })
  }

  addLoose(token: LooseToken): void {
    this.reserve(1)[this.length] = token.kind
    const start = this.length++
    const index = this.loose.push(token) - 1
    const last = this.runs.at(-1)
    if (last !== undefined && last.reader === undefined) last.end = this.length
    else this.runs.push({ start, end: this.length, reader: undefined, shift: index - start })
  }

  tokenAt(position: Position): LooseToken {
    const { reader, shift } = this.runAt(position)
    return reader === undefined ? this.loose[position + shift] : reader.tokenAt(position + shift)
  }

  /** Empty where there is no token. */
  textAt(position: Position): string {
    let run = this.recent
    if (position < run.start || position >= run.end) {
      if (position < 0 || position >= this.length) return ''
      run = this.runAt(position)
    }
    const index = position + run.shift
    return run.reader === undefined ? this.loose[index].text : run.reader.scanned.texts[index]
  }

  /** For a `{`: the `}` that closes it, if all between them is text of one file. Otherwise, the position itself. */
  skipPlainBlock(open: Position): Position {
    const { reader, shift, end } = this.runAt(open)
    const close = open + (reader?.scanned.distanceToClose(open + shift) ?? 0)
    return close < end ? close : open
  }

  private runAt(position: Position): Run {
    const { runs } = this
    let index = this.recentIndex
    const isNear = position >= runs[index].start && position < runs[index].end + NEAR
    if (isNear) while (position >= runs[index].end) index++
    else index = lastAtOrBefore(runs, position, ({ start }) => start)
    this.recentIndex = index
    return (this.recent = runs[index])
  }
}
