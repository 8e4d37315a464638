/** The index of the last element of an ascending list that is at most `value`, or -1. */
export function lastAtOrBefore<T>(list: readonly T[], value: number, key: (element: T) => number): number {
  let low = 0
  let high = list.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (key(list[middle]) <= value) low = middle + 1
    else high = middle
  }
  return low - 1
}

interface Splice {
  /** In the joined text. */
  offset: number
  /** The characters taken out up to here, this splice counted. */
  removed: number
}

/** Blanks after the backslash are forgiven, as C compilers do. */
const CONTINUATION = /\\[ \t\r]*\n/g
const BYTE_ORDER_MARK = 0xfeff

/** The text of one file. Lines are found only when a diagnostic or `__LINE__` asks. */
export class SourceFile {
  readonly name: string
  /** What is scanned: continued lines are joined, and every line ends in a line feed. Offsets count in this. */
  readonly text: string
  readonly written: string
  private readonly lineStarts = [0]
  private splices: Splice[] | undefined = undefined

  constructor(name: string, source: string) {
    let written = source.charCodeAt(0) === BYTE_ORDER_MARK ? source.slice(1) : source
    if (written.includes('\r')) written = written.replace(/\r(?!\r?\n)/g, '\n')
    this.name = name
    this.written = written
    this.text = written.includes('\\') ? written.replace(CONTINUATION, '') : written
  }

  /** The line and column of a character, both counted from 0. */
  pointAt(offset: number): { line: number; column: number } {
    const writtenOffset = offset + this.removedBefore(offset)
    const lineStarts = this.findLineStarts(writtenOffset)
    const line = lastAtOrBefore(lineStarts, writtenOffset, (start) => start)
    return { line, column: writtenOffset - lineStarts[line] }
  }

  /** For a line no later than one that `pointAt` gave. */
  lineText(line: number): string {
    const { written } = this
    const start = this.lineStarts[line]
    let end = written.indexOf('\n', start)
    if (end < 0) end = written.length
    while (end > start && written[end - 1] === '\r') end--
    return written.slice(start, end)
  }

  /** Most warnings are about the declarations at the top, so lines are found only as far as they are needed. */
  private findLineStarts(offset: number): number[] {
    const { lineStarts, written } = this
    for (let last = lineStarts[lineStarts.length - 1]; last <= offset && last <= written.length;) {
      const lineFeed = written.indexOf('\n', last)
      // The end of the text counts as one more line feed, so that the last line is searched only once.
      last = (lineFeed < 0 ? written.length : lineFeed) + 1
      lineStarts.push(last)
    }
    return lineStarts
  }

  private removedBefore(offset: number): number {
    if (this.text.length === this.written.length) return 0
    const splices = this.findSplices()
    const splice = lastAtOrBefore(splices, offset, (each) => each.offset)
    return splice < 0 ? 0 : splices[splice].removed
  }

  private findSplices(): Splice[] {
    if (this.splices !== undefined) return this.splices
    const splices: Splice[] = []
    let removed = 0
    for (const match of this.written.matchAll(CONTINUATION)) {
      const offset = match.index - removed
      removed += match[0].length
      splices.push({ offset, removed })
    }
    return (this.splices = splices)
  }
}
