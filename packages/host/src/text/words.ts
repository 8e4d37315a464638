/**
 * SPIR-V words as text. Most words are small ids, so each is written with as few digits as it needs, about 0.6 bytes
 * for a byte of SPIR-V. A word's last digit comes from one range of characters and its other digits from another;
 * neither range holds a quote or a backslash.
 */
const LEADING_ZERO = 40
const LEADING_BASE = 52
const LAST_ZERO = 93
const LAST_BASE = 34
const MOST_DIGITS = 6

/** The text of a function of the encoded words and their count, in the JavaScript that every bundler parses. */
export const WORD_DECODER =
  `function words(t,n){for(var w=new Uint32Array(n),i=0,j=0,v=0,c;j<n;)(c=t.charCodeAt(i++))<${LAST_ZERO}?` +
  `v=v*${LEADING_BASE}+c-${LEADING_ZERO}:(w[j++]=v*${LAST_BASE}+c-${LAST_ZERO},v=0);return w}`

export function encodeWords(words: Uint32Array): string {
  const characters = Buffer.allocUnsafe(words.length * MOST_DIGITS)
  let start = characters.length
  for (let i = words.length - 1; i >= 0; i--) {
    characters[--start] = LAST_ZERO + (words[i] % LAST_BASE)
    for (let rest = (words[i] / LAST_BASE) | 0; rest > 0; rest = (rest / LEADING_BASE) | 0) {
      characters[--start] = LEADING_ZERO + (rest % LEADING_BASE)
    }
  }
  return characters.toString('latin1', start)
}
