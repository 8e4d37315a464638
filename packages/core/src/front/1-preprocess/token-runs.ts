import { lastAtOrBefore } from '../../diagnostics/source-file.ts'
import type { Position } from '../../diagnostics/span.ts'
import { emptyList } from '../../lists.ts'
import type { LooseToken } from './locations.ts'
import type { Reader } from './reader.ts'
import { KIND_MASK } from './scanned-file.ts'

/** Tokens that follow each other in one file, or among those that macros have made. */
interface Run {
  readonly position: Position
  /** Undefined for the tokens of macros. */
  readonly reader: Reader | undefined
  readonly start: number
  end: number
}

/** Where the preprocessor's output comes from. Text that it leaves as it is costs one entry, however long. */
export class TokenRuns {
  length = 0
  private readonly runs = emptyList<Run>()
  private readonly loose = emptyList<LooseToken>()

  addText(reader: Reader, start: number, end: number): void {
    if (start === end) return
    this.runs.push({ position: this.length, reader, start, end })
    this.length += end - start
  }

  addLoose(token: LooseToken): void {
    const end = this.loose.push(token)
    const last = this.runs.at(-1)
    if (last !== undefined && last.reader === undefined) last.end = end
    else this.runs.push({ position: this.length, reader: undefined, start: end - 1, end })
    this.length++
  }

  tokenAt(position: Position): LooseToken {
    const run = this.runs[lastAtOrBefore(this.runs, position, (each) => each.position)]
    const index = run.start + position - run.position
    return run.reader === undefined ? this.loose[index] : run.reader.tokenAt(index)
  }

  writeTo(kinds: Uint8Array, texts: string[]): void {
    for (const run of this.runs) {
      if (run.reader === undefined) copyLoose(this.loose, run, kinds, texts)
      else copyText(run.reader, run, kinds, texts)
    }
  }
}

function copyText({ scanned }: Reader, { position, start, end }: Run, kinds: Uint8Array, texts: string[]): void {
  const { codes, texts: written } = scanned
  for (let from = start, to = position; from < end; from++, to++) {
    kinds[to] = codes[from] & KIND_MASK
    texts[to] = written[from]
  }
}

function copyLoose(loose: LooseToken[], { position, start, end }: Run, kinds: Uint8Array, texts: string[]): void {
  for (let from = start, to = position; from < end; from++, to++) {
    kinds[to] = loose[from].kind
    texts[to] = loose[from].text
  }
}
