import { Char } from './characters.ts'
import { KEYWORDS, Token } from './token.ts'

export interface Word {
  readonly text: string
  readonly kind: Token
  readonly hash: number
}

export const BUCKET_COUNT = 16384
/** Of the words that may be predefined macros. */
export const RESERVED_BUCKET = 0

/** A small number that is always the same for the same word. */
export function bucketOf(text: string, hash: number): number {
  return isReserved(text) ? RESERVED_BUCKET : (hash ^ (hash >> 12)) & (BUCKET_COUNT - 1)
}

export function isReserved(word: string): boolean {
  return word.charCodeAt(0) === Char.Underscore && (word.startsWith('__') || word === '_Pragma')
}

const SLOTS = 8192
const LONGEST_KEPT = 128

/** A memo of fixed size, two slots to a hash, so a long-running process does not grow. */
let slots: (Word | undefined)[] | undefined

/** The word at `source[start..end)`. Nothing is allocated for one that was seen lately. */
export function internWord(source: string, start: number, end: number, hash: number): Word {
  const table = (slots ??= new Array<Word | undefined>(SLOTS).fill(undefined))
  const slot = (hash ^ (hash >> 13)) & (SLOTS - 2)
  const newer = table[slot]
  if (newer !== undefined) {
    if (newer.hash === hash && isAt(newer.text, source, start, end)) return newer
    const older = table[slot + 1]
    if (older !== undefined && older.hash === hash && isAt(older.text, source, start, end)) return older
  }
  if (end - start > LONGEST_KEPT) return { text: source.slice(start, end), kind: Token.Identifier, hash }
  const text = canonical(source.slice(start, end))
  table[slot + 1] = newer
  return (table[slot] = { text, kind: Object.hasOwn(KEYWORDS, text) ? KEYWORDS[text] : Token.Identifier, hash })
}

function isAt(text: string, source: string, start: number, end: number): boolean {
  return text.length === end - start && source.startsWith(text, start)
}

/** A property key is the engine's one copy of a string: it compares by address, and keeps no source file alive. */
function canonical(text: string): string {
  const holder: Record<string, number> = Object.create(null)
  holder[text] = 0
  return Object.keys(holder)[0]
}
