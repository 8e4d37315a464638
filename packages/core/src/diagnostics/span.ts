import type { Locator } from './source-range.ts'

/** The index of a token in the preprocessed stream, which knows its file and the macros that it came through. */
export type Position = number

/** The first and last token of a piece of source. Every syntax node is one. */
export interface Span {
  readonly start: Position
  readonly end: Position
}

export type Where = Span | Position

/** For a fault of the whole file, which is reported at 1:1. */
export const WHOLE_FILE: Position = -1

export interface Note {
  message: string
  where: Where
  /** For a place in another file's tokens. */
  locator?: Locator
}
