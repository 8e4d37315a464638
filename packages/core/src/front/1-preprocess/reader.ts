import { type Inclusion, type Location, type Locations, type LooseToken, looseToken } from './locations.ts'
import { ScannedFile } from './scanned-file.ts'
import { Token } from './token.ts'

/** A place among the tokens of one inclusion of a file. */
export class Reader {
  readonly scanned: ScannedFile
  readonly inclusion: Inclusion
  /** The index of the next token. */
  at = 0

  constructor(scanned: ScannedFile, locations: Locations, includedAt?: Location) {
    this.scanned = scanned
    this.inclusion = locations.add(scanned.file, includedAt)
  }

  peek(): Token {
    return this.scanned.kindAt(this.at)
  }

  /** It does not pass the `End` of a directive or of the file. */
  read(): LooseToken {
    const token = this.tokenAt(this.at)
    if (token.kind !== Token.End) this.at++
    return token
  }

  /** The rest of a directive. */
  readLine(): LooseToken[] {
    const tokens = this.lineFrom(this.at)
    this.at += tokens.length
    return tokens
  }

  lineFrom(index: number): LooseToken[] {
    const tokens: LooseToken[] = []
    for (let i = index; this.scanned.kindAt(i) !== Token.End; i++) tokens.push(this.tokenAt(i))
    return tokens
  }

  tokenAt(index: number): LooseToken {
    const { scanned } = this
    const location = this.inclusion.base + scanned.offsets[index]
    return looseToken(scanned.kindAt(index), scanned.texts[index], location, undefined, this.followsSpace(index))
  }

  followsSpace(index: number): boolean {
    const { offsets, texts } = this.scanned
    return offsets[index] > (index === 0 ? 0 : offsets[index - 1] + texts[index - 1].length)
  }
}

/** For text that is in no file, such as a macro from the options. */
export function readerOfText(name: string, text: string, locations: Locations, usedAt?: Location): Reader {
  return new Reader(new ScannedFile(name, text), locations, usedAt)
}
