import type { SourceRange } from '../../diagnostics/source-range.ts'
import { lastAtOrBefore, type SourceFile } from '../../diagnostics/source-file.ts'
import { emptyList } from '../../lists.ts'
import type { Token } from './token.ts'

/** One number for a character of one inclusion of one file: the inclusion's base plus the offset in the file. */
export type Location = number

/** A token as an object. Only directives and macro expansion need these. */
export interface LooseToken {
  readonly kind: Token
  readonly text: string
  /** Where it is written, which for a token of a macro's body is in the `#define`. */
  readonly location: Location
  /** The use of a macro that made it, if any. A macro's arguments keep their own. */
  readonly expansion: Expansion | undefined
  readonly followsSpace: boolean
  /** It named a macro within that macro's own expansion, so it never expands. */
  readonly isPainted: boolean
}

export interface Expansion {
  /** The macro's name where it is used. */
  readonly name: LooseToken
  /** The closing parenthesis, or the name again. */
  readonly last: LooseToken
  readonly depth: number
  /** By the location of a token that `##` made, the name of a macro that went into it unexpanded. */
  pastedMacros: Map<Location, string> | undefined
}

export function looseToken(
  kind: Token,
  text: string,
  location: Location,
  expansion: Expansion | undefined,
  followsSpace: boolean,
  isPainted = false,
): LooseToken {
  return { kind, text, location, expansion, followsSpace, isPainted }
}

/** Where the user wrote the token, or the name of the outermost macro that made it. */
export function useStart(token: LooseToken): Location {
  while (token.expansion !== undefined) token = token.expansion.name
  return token.location
}

export function useEnd(token: LooseToken): Location {
  while (token.expansion !== undefined) token = token.expansion.last
  return token.location + token.text.length
}

/** The effect of a `#line`, from `offset` on. */
export interface LineMark {
  offset: number
  shownName: string
  lineShift: number
}

export interface Inclusion {
  readonly file: SourceFile
  readonly base: Location
  readonly includedAt: Location | undefined
  readonly lineMarks: LineMark[]
}

/** Gives each inclusion a range of locations, and finds it again. */
export class Locations {
  private readonly inclusions: Inclusion[] = []
  private nextBase: Location = 0

  add(file: SourceFile, includedAt?: Location): Inclusion {
    const inclusion = { file, base: this.nextBase, includedAt, lineMarks: emptyList<LineMark>() }
    this.inclusions.push(inclusion)
    this.nextBase += file.text.length + 1
    return inclusion
  }

  /** Without the texts that stand for no file, such as those of `defines`. */
  files(mainFileName: string): SourceFile[] {
    const real = this.inclusions.filter(
      ({ file, includedAt }) => includedAt !== undefined || file.name === mainFileName,
    )
    return real.map(({ file }) => file)
  }

  inclusionOf(location: Location): Inclusion {
    return this.inclusions[lastAtOrBefore(this.inclusions, location, (inclusion) => inclusion.base)]
  }

  place(start: Location, end: Location = start): SourceRange {
    const { file, base, lineMarks } = this.inclusionOf(start)
    const { line, column } = file.pointAt(start - base)
    const last = end > start ? file.pointAt(Math.min(end - base, file.text.length) - 1) : { line, column: column - 1 }
    const markIndex = lastAtOrBefore(lineMarks, start - base, (mark) => mark.offset)
    const { shownName, lineShift } = markIndex < 0 ? { shownName: file.name, lineShift: 1 } : lineMarks[markIndex]
    return { file, line, column, endLine: last.line, endColumn: last.column + 1, shownName, lineShift }
  }
}
