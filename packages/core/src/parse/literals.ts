import { Char } from '../preprocess/characters.ts'
import { abbreviate, fitsIn64Bits, readInteger, unquote } from '../preprocess/literals.ts'
import { Token } from '../preprocess/token.ts'
import type { Parser } from './parser.ts'
import type { FloatSyntax, IntegerSyntax, StringSyntax } from './syntax.ts'

/** With no more digits than this, the digits and their power of ten are exact, so their quotient is rounded rightly. */
const MOST_EXACT_DIGITS = 15
const FLOAT = /^((?:\d+\.\d*|\.\d+|\d+(?=[efh]))(?:e[+-]?\d+)?|1\.#inf)(f|h|lf?|f16|f32|f64)?$/
const SUFFIXES: Readonly<Record<string, FloatSyntax['suffix']>> = {
  f: 'f',
  h: 'h',
  l: 'l',
  lf: 'l',
  f16: 'h',
  f32: 'f',
  f64: 'l',
}

/** Reads the plain forms, `12`, `12u`, `0.5` and `0.5f`, without a regular expression. */
export function parseNumber(p: Parser): IntegerSyntax | FloatSyntax {
  const at = p.at++
  const text = p.texts[at]
  const { length } = text
  let digits = 0
  let scale = 0
  let i = 0
  for (; i < length; i++) {
    const code = text.charCodeAt(i)
    if (code === Char.Dot) scale = 1
    else if (code < Char.Zero || code > Char.Nine) break
    else {
      digits = digits * 10 + (code - Char.Zero)
      scale *= 10
    }
  }
  if (i <= MOST_EXACT_DIGITS) {
    if (scale === 0) {
      if (i === 1 || text.charCodeAt(0) !== Char.Zero) {
        if (i === length) return integer(at, digits)
        if (i === length - 1 && text[i] === 'u') return integer(at, digits, true)
      }
    } else if (i === length || (i === length - 1 && text[i] === 'f')) {
      return { kind: 'float', start: at, end: at, value: digits / scale, suffix: i === length ? '' : 'f' }
    }
  }
  return parseUnusualNumber(p, at, text)
}

const SHORT_HEXADECIMAL = /^0x[\da-f]{1,13}$/i

function parseUnusualNumber(p: Parser, at: number, text: string): IntegerSyntax | FloatSyntax {
  if (SHORT_HEXADECIMAL.test(text)) return integer(at, Number(text))
  const literal = readInteger(text)
  if (literal !== undefined) {
    const { value, isUnsigned, isLong } = literal
    if (!fitsIn64Bits(value)) p.reporter.error('bad-literal', `'${abbreviate(text)}' does not fit in 64 bits`, at)
    const exact = value > Number.MAX_SAFE_INTEGER ? value : Number(value)
    return { kind: 'integer', start: at, end: at, value: exact, isUnsigned, isLong }
  }
  const match = FLOAT.exec(text.toLowerCase())
  if (match !== null) {
    const value = match[1].endsWith('inf') ? Infinity : Number(match[1])
    return { kind: 'float', start: at, end: at, value, suffix: match[2] === undefined ? '' : SUFFIXES[match[2]] }
  }
  const hint = /^0\d+$/.test(text) ? '; a leading 0 makes it octal' : ''
  p.reporter.error('bad-literal', `'${abbreviate(text)}' is not a valid number${hint}`, at)
  return integer(at, 0)
}

export function parseCharacter(p: Parser): IntegerSyntax {
  const at = p.at++
  const value = unquote(p.texts[at])
  if (value.length !== 1) {
    p.reporter.error('bad-literal', 'a character literal holds one character; a string takes double quotes', at)
  }
  return integer(at, value.charCodeAt(0))
}

/** Neighbouring strings are one. */
export function parseString(p: Parser): StringSyntax {
  const start = p.at
  let value = ''
  while (p.kinds[p.at] === Token.String) value += unquote(p.texts[p.at++])
  return { kind: 'string', start, end: p.at - 1, value }
}

function integer(at: number, value: number, isUnsigned = false): IntegerSyntax {
  return { kind: 'integer', start: at, end: at, value, isUnsigned, isLong: false }
}
