import { Char } from '../1-preprocess/characters.ts'
import { abbreviate, fitsIn64Bits, readInteger, unquote } from '../1-preprocess/literals.ts'
import { Token } from '../1-preprocess/token.ts'
import type { Parser } from './parser.ts'
import type { FloatSyntax, IntegerSyntax, StringSyntax } from './syntax.ts'

/** Short enough to be exact. */
const PLAIN_INTEGER = /^(?:0|[1-9]\d{0,14}|0x[\da-f]{1,13})u?$/i
const PLAIN_FLOAT = /^\d*\.\d*f?$/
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

/** The plain forms are `12`, `0xc`, `12u`, `0.5` and `0.5f`. */
export function parseNumber(p: Parser): IntegerSyntax | FloatSyntax {
  const at = p.at++
  const text = p.textAt(at)
  const last = text.charCodeAt(text.length - 1) | Char.LowerCaseBit
  if (text.length === 1) return integer(at, last - Char.Zero)
  if (PLAIN_INTEGER.test(text)) return integer(at, parseInt(text), last === Char.LowerU)
  if (!PLAIN_FLOAT.test(text)) return parseUnusualNumber(p, at, text)
  return { kind: 'float', start: at, end: at, value: parseFloat(text), suffix: last === Char.LowerF ? 'f' : '' }
}

function parseUnusualNumber(p: Parser, at: number, text: string): IntegerSyntax | FloatSyntax {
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
  const value = unquote(p.textAt(at))
  if (value.length !== 1) {
    p.reporter.error('bad-literal', 'a character literal holds one character; a string takes double quotes', at)
  }
  return integer(at, value.charCodeAt(0))
}

/** Neighbouring strings are one. */
export function parseString(p: Parser): StringSyntax {
  const start = p.at
  let value = ''
  while (p.kinds[p.at] === Token.String) value += unquote(p.textAt(p.at++))
  return { kind: 'string', start, end: p.at - 1, value }
}

function integer(at: number, value: number, isUnsigned = false): IntegerSyntax {
  return { kind: 'integer', start: at, end: at, value, isUnsigned, isLong: false }
}
