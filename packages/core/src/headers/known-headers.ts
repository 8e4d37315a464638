/** The starts of shaders that were compiled lately, with the optional functions in each. */
import { isPunctuator } from '../preprocess/token.ts'
import type { OptionalFunction } from './optional-functions.ts'

export interface TokenRun {
  readonly kinds: Uint8Array
  readonly texts: readonly string[]
}

export interface KnownHeader extends TokenRun {
  /** The options that the checker reads. */
  readonly settings: string
  /** In order. */
  readonly functions: readonly OptionalFunction[]
}

export interface Match {
  readonly header: KnownHeader
  /** The number of tokens at the start that are the same. */
  readonly length: number
}

/** These bound the memory of a long-running process. */
const MOST_HEADERS = 16
export const MOST_HEADER_TOKENS = 1 << 17

/** The latest is first. */
const headers: KnownHeader[] = []

export function longestMatch(tokens: TokenRun, settings: string): Match | undefined {
  let longest: Match | undefined
  for (const header of headers) {
    const length = header.settings === settings ? commonLength(header, tokens) : 0
    if (length > (longest?.length ?? 0)) longest = { header, length }
  }
  return longest
}

/** Makes a header the latest, in the place of one that it extends or is. */
export function remember(header: KnownHeader, replaced: KnownHeader | undefined): void {
  const index = replaced === undefined ? -1 : headers.indexOf(replaced)
  if (index >= 0) headers.splice(index, 1)
  if (headers.unshift(header) > MOST_HEADERS) headers.pop()
}

function commonLength({ kinds, texts }: TokenRun, other: TokenRun): number {
  const length = Math.min(texts.length, other.texts.length)
  for (let at = 0; at < length; at++) {
    if (kinds[at] !== other.kinds[at] || (texts[at] !== other.texts[at] && !isPunctuator(kinds[at]))) return at
  }
  return length
}
