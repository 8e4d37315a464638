/** One file of a unit: its tokens as they are written, and where each went in the token stream. */
import { lastAtOrBefore, type SourceFile } from '../diagnostics/source-file.ts'
import type { Position } from '../diagnostics/span.ts'
import { useStart } from '../front/1-preprocess/locations.ts'
import type { ScannedFile } from '../front/1-preprocess/scanned-file.ts'
import type { TokenStream } from '../front/1-preprocess/token-stream.ts'
import { Token } from '../front/1-preprocess/token.ts'
import type { FileRecord } from './read/preprocess.ts'

/** Both count from 0, and a character is a UTF-16 code unit. */
export interface Point {
  line: number
  character: number
}

export interface Range {
  start: Point
  end: Point
}

export interface Place {
  file: string
  range: Range
}

export function comparePoints(a: Point, b: Point): number {
  return a.line - b.line || a.character - b.character
}

export function rangeIn(file: SourceFile, offset: number, length: number): Range {
  const first = file.pointAt(offset)
  const last = length === 0 ? { ...first, column: first.column - 1 } : file.pointAt(offset + length - 1)
  return { start: { line: first.line, character: first.column }, end: { line: last.line, character: last.column + 1 } }
}

const NONE = -1

/** An `index` here counts the file's own tokens. */
export class FileView {
  readonly scanned: ScannedFile
  private readonly record: FileRecord
  /** For each token, the first position that it went to. One in a macro may have more. */
  private readonly firstPositions: Int32Array
  private readonly morePositions = new Map<number, Position[]>()
  private readonly times: Int32Array
  private readonly directives: Int32Array

  constructor(stream: TokenStream, record: FileRecord) {
    const { scanned } = record
    const count = scanned.tokenCount
    this.scanned = scanned
    this.record = record
    this.firstPositions = new Int32Array(count).fill(NONE)
    this.times = new Int32Array(count + 1).fill(NONE)
    this.directives = new Int32Array(count).fill(NONE)
    this.mapPositions(stream)
    this.times[count] = Math.min(record.endsAt ?? Infinity, stream.length - 1)
    for (let index = count - 1; index >= 0; index--) {
      if (this.times[index] === NONE) this.times[index] = this.times[index + 1]
      if (scanned.kindAt(index) === Token.Directive) this.directives.fill(index, index, scanned.afterDirective(index))
    }
  }

  get name(): string {
    return this.scanned.file.name
  }

  isWord(index: number): boolean {
    return this.scanned.kindAt(index) >= Token.Identifier
  }

  /** Empty for a macro's name, and for text that is not compiled. */
  positionsOf(index: number): Position[] {
    const first = this.firstPositions[index] ?? NONE
    return first === NONE ? [] : [first, ...(this.morePositions.get(index) ?? [])]
  }

  /** The position of the token, or else of the next that reached the stream. It tells which names are in sight. */
  timeOf(index: number): Position {
    return this.times[Math.min(index, this.times.length - 1)]
  }

  /** The index of the `#` of the directive that holds the token. */
  directiveOf(index: number): number | undefined {
    const directive = this.directives[index] ?? NONE
    return directive === NONE ? undefined : directive
  }

  rangeOf(index: number): Range {
    const { file, offsets, texts } = this.scanned
    return rangeIn(file, offsets[index], texts[index].length)
  }

  indexAtOffset(offset: number): number {
    return lastAtOrBefore(this.scanned.offsets, offset, (each) => each)
  }

  /** The last token that starts before the point, or -1. */
  indexBefore(point: Point): number {
    const { file, offsets } = this.scanned
    return lastAtOrBefore(offsets, -1, (offset) => comparePoints(rangeIn(file, offset, 0).start, point))
  }

  /** The word that the point is in or touches. */
  wordAt(point: Point): number | undefined {
    const before = this.indexBefore(point)
    return [before, before + 1].find((index) => {
      if (!this.isWord(index)) return false
      const { start, end } = this.rangeOf(index)
      return comparePoints(start, point) <= 0 && comparePoints(point, end) <= 0
    })
  }

  /** The lines of the `#if` branches that are not compiled, first and last. */
  inactiveLines(): [number, number][] {
    const { scanned, taken, skipped } = this.record
    const lineOf = (index: number): number => this.rangeOf(index).start.line
    return [...skipped]
      .filter((index) => !taken.has(index) && scanned.branchEnds.has(index))
      .map((index): [number, number] => [
        lineOf(scanned.afterDirective(index) - 1) + 1,
        lineOf(scanned.branchEnds.get(index)!) - 1,
      ])
      .filter(([first, last]) => first <= last)
      .sort(([a], [b]) => a - b)
  }

  private mapPositions(stream: TokenStream): void {
    const { file, offsets, texts } = this.scanned
    let index = NONE
    const indexAt = (location: number): number => {
      const inclusion = stream.locations.inclusionOf(location)
      if (inclusion.file !== file) return NONE
      const offset = location - inclusion.base
      return (index = offsets[index + 1] === offset ? index + 1 : this.indexAtOffset(offset))
    }
    for (let position = 0; position < stream.length - 1; position++) {
      const token = stream.tokenAt(position)
      const written = indexAt(token.location)
      // A token that `##` made has the place of one of its parts.
      if (written !== NONE && texts[written] === token.text) this.addPosition(written, position)
      const used = token.expansion === undefined ? written : indexAt(useStart(token))
      if (used !== NONE && this.times[used] === NONE) this.times[used] = position
    }
  }

  private addPosition(index: number, position: Position): void {
    if (this.firstPositions[index] === NONE) this.firstPositions[index] = position
    else if (this.morePositions.has(index)) this.morePositions.get(index)!.push(position)
    else this.morePositions.set(index, [position])
  }
}
