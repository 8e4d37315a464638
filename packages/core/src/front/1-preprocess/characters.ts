export enum Char {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  Apostrophe = 39,
  LeftParen = 40,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  UpperA = 65,
  UpperZ = 90,
  Backslash = 92,
  Underscore = 95,
  LowerA = 97,
  LowerF = 102,
  LowerU = 117,
  LowerZ = 122,
  Tilde = 126,
  ByteOrderMark = 0xfeff,
  /** Or-ed into a letter, it gives the lower case. */
  LowerCaseBit = Space,
}

export const ASCII_COUNT = 128

export function isDigit(code: number): boolean {
  return code >= Char.Zero && code <= Char.Nine
}

/** Characters that arrive by pasting from a web page or a word processor, with their names and the cure. */
const LOOKALIKES: readonly (readonly [characters: string, name: string, cure: string])[] = [
  ['\u00a0\u2007\u202f', 'a non-breaking space', 'replace it with an ordinary space'],
  [
    '\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u3000',
    'a typographic space',
    'replace it with an ordinary space',
  ],
  ['\u00ad\u200b\u200c\u200d\u200e\u200f\u2060', 'an invisible character', 'delete it'],
  ['\u201c\u201d\u201e', 'a curly quote', 'replace it with a straight quote (")'],
  ['\u2018\u2019', 'a curly quote', "replace it with a straight quote (')"],
  ['\u2010\u2011\u2012\u2013\u2014\u2212', 'a typographic dash', "replace it with '-'"],
  ['\u00d7', 'a multiplication sign', "replace it with '*'"],
  ['\u037e\uff1b', 'a look-alike of a semicolon', "replace it with ';'"],
  ['\ufffd', 'a byte that is not UTF-8', 'delete it, or save the file as UTF-8'],
]

/** The message for the first character of `text`, which cannot stand in code. */
export function describeBadCharacter(text: string): string {
  const code = text.codePointAt(0) ?? 0
  const character = String.fromCodePoint(code)
  const number = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
  const lookalike = LOOKALIKES.find(([characters]) => characters.includes(character))
  if (lookalike !== undefined) return `the code contains ${lookalike[1]} (${number}); ${lookalike[2]}`
  if (/\p{C}/u.test(character)) return `the code contains a control character (${number}); delete it`
  if (code <= Char.Tilde) return `'${character}' has no meaning in HLSL`
  return `'${character}' (${number}) is allowed only in comments and strings; names are ASCII`
}
