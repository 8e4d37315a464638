export interface IntegerLiteral {
  value: bigint
  isUnsigned: boolean
  isLong: boolean
}

const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/

/** Undefined if `text` is no integer. The value may be of any size. */
export function readInteger(text: string): IntegerLiteral | undefined {
  const match = INTEGER.exec(text.toLowerCase())
  if (match === null) return undefined
  const [, digits, suffix] = match
  const isOctal = digits.length > 1 && digits[0] === '0' && digits[1] <= '7'
  // Converting a very long number is slow, and it is too large whatever it is.
  const isHuge = digits.length > 200
  return {
    value: isHuge ? 1n << 64n : BigInt(isOctal ? `0o${digits}` : digits),
    isUnsigned: suffix.includes('u'),
    isLong: suffix.includes('l'),
  }
}

export function fitsIn64Bits(value: bigint): boolean {
  return value >> 64n === 0n
}

const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** The value of a string or character literal, given with its quotes. */
export function unquote(text: string): string {
  const inner = text.slice(1, -1)
  if (!inner.includes('\\')) return inner
  return inner.replace(
    /\\(?:x([\da-fA-F]{1,2})|([0-7]{1,3})|([^]))/g,
    (_, hex?: string, octal?: string, other = '') => {
      if (hex !== undefined) return String.fromCharCode(parseInt(hex, 16))
      if (octal !== undefined) return String.fromCharCode(parseInt(octal, 8))
      return ESCAPES[other] ?? other
    },
  )
}

export function quote(text: string): string {
  return `"${escapeQuotes(text)}"`
}

export function escapeQuotes(text: string): string {
  return text.replace(/["\\]/g, '\\$&')
}

/** Cuts a piece of the user's text to a length that suits a message. */
export function abbreviate(text: string, longest = 60): string {
  return text.length > longest ? `${text.slice(0, longest)}...` : text
}
