import type { DiagnosticNote } from '../api/diagnostic.ts'
import type { SourceFile } from './source-file.ts'
import type { Position } from './span.ts'

/** A piece of a file as its author sees it. Lines and columns count from 0, before any `#line`. */
export interface SourceRange {
  file: SourceFile
  line: number
  column: number
  endLine: number
  /** Just past the last character. */
  endColumn: number
  /** The file's name after any `#line`. */
  shownName: string
  /** Added to a line to give the number that is shown. */
  lineShift: number
}

/** Turns positions into ranges of source text. The preprocessor gives one to the reporter. */
export interface Locator {
  readonly mainFileName: string
  /** The shader's file, and then those that it included. One may come twice. */
  files(): SourceFile[]
  place(start: Position, end: Position): SourceRange
  /** The macros and includes that a token came through, innermost first. */
  trail(position: Position): DiagnosticNote[]
}

export function noteAt(place: SourceRange, message: string): DiagnosticNote {
  return { file: place.shownName, line: place.line + place.lineShift, column: place.column + 1, message }
}
