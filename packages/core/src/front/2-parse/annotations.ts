import type { PackOffset, Register, Semantic } from '../../hlsl/types/annotations.ts'
import { stageOfProfile } from '../../hlsl/types/profiles.ts'
import { isDigit } from '../1-preprocess/characters.ts'
import { abbreviate } from '../1-preprocess/literals.ts'
import { Token } from '../1-preprocess/token.ts'
import { type DeclarationHead, parseLayout, startsLayout } from './attributes.ts'
import { parseEffectAnnotations } from './effect-states.ts'
import { parseNumber } from './literals.ts'
import { NONE, type Parser } from './parser.ts'
import type { Annotations } from './syntax.ts'

export const NO_ANNOTATIONS: Annotations = { semantic: undefined, registers: NONE, packOffset: undefined, effect: NONE }

const LARGEST_NUMBER = 0xffffffff
const BYTES_PER_REGISTER = 16
const BYTES_PER_COMPONENT = 4

/** Stops at a colon that no name follows, which opens the width of a bit-field. */
export function parseAnnotations(p: Parser, head: DeclarationHead): Annotations {
  const { kinds } = p
  if (kinds[p.at] !== Token.Colon && kinds[p.at] !== Token.Less) return NO_ANNOTATIONS
  let semantic: Semantic | undefined
  let registers: Register[] | undefined
  let packOffset: PackOffset | undefined
  let effect: Annotations['effect'] = NONE
  for (;;) {
    if (kinds[p.at] === Token.Less) {
      effect = effect.concat(parseEffectAnnotations(p))
      continue
    }
    if (kinds[p.at] !== Token.Colon || kinds[p.at + 1] !== Token.Identifier) break
    const word = kinds[++p.at + 1] === Token.LeftParen ? p.textAt(p.at).toLowerCase() : undefined
    if (word === undefined) semantic = parseSemantic(p)
    else if (word === 'register') (registers ??= []).push(parseRegister(p))
    else if (word === 'packoffset') packOffset = parsePackOffset(p)
    else if (word === 'read' || word === 'write') skipPayloadAccess(p)
    else if (startsLayout(p)) parseLayout(p, head)
    else p.expected("a semantic, 'register' or 'packoffset'")
  }
  return { semantic, registers: registers ?? NONE, packOffset, effect }
}

function parseSemantic(p: Parser): Semantic {
  const at = p.at++
  const text = p.textAt(at)
  let digits = text.length
  while (isDigit(text.charCodeAt(digits - 1))) digits--
  const name = text.slice(0, digits).toUpperCase()
  return { start: at, end: at, text, name, index: checkNumber(p, Number(text.slice(digits)), at) }
}

/** `register(t0)`, `register(t0, space1)`, `register(space1)`, and from effects `register(ps_5_0, s[2])`. */
function parseRegister(p: Parser): Register {
  const { kinds } = p
  const start = p.at
  p.at += 2
  const hasProfile = kinds[p.at + 1] === Token.Comma && kinds[p.at + 2] === Token.Identifier && !isSpace(p, p.at + 2)
  const stage = hasProfile ? stageOfProfile(p.textAt(p.at)) : undefined
  if (hasProfile) p.at += 2
  let registerClass: string | undefined
  let index = 0
  if (!isSpace(p, p.at)) {
    const at = p.at
    const text = p.expectIdentifier("a register, such as 't0',")
    if (!/^[a-z]\d*$/i.test(text)) {
      p.abandon('bad-binding', `'${abbreviate(text)}' is no register; write a letter and a number, such as 't0'`, at)
    }
    registerClass = text[0].toLowerCase()
    index = checkNumber(p, Number(text.slice(1)) + parseSubscript(p), at)
  }
  let space: number | undefined
  if (registerClass === undefined || p.accept(Token.Comma)) {
    if (!isSpace(p, p.at)) p.expected("a register space, such as 'space1',")
    space = checkNumber(p, Number(p.textAt(p.at).slice('space'.length)), p.at++)
  }
  return { start, end: p.close(Token.RightParen, start + 1), registerClass, index, space, stage }
}

function isSpace(p: Parser, at: number): boolean {
  return p.kinds[at] === Token.Identifier && /^space\d+$/i.test(p.textAt(at))
}

function parseSubscript(p: Parser): number {
  const open = p.at
  if (!p.accept(Token.LeftBracket)) return 0
  const number = p.kinds[p.at] === Token.Number ? parseNumber(p) : undefined
  if (number?.kind !== 'integer')
    return p.abandon('bad-binding', "a register's offset must be a whole number", open + 1)
  p.close(Token.RightBracket, open)
  return Number(number.value)
}

function parsePackOffset(p: Parser): PackOffset {
  const start = p.at
  p.at += 2
  const register = p.expectIdentifier("a register, such as 'c0',")
  const letter = p.accept(Token.Dot) ? p.expectIdentifier('a component') : 'x'
  const component = letter.length === 1 ? 'xyzwrgba'.indexOf(letter) : -1
  if (!/^c\d*$/i.test(register) || component < 0) {
    const message = "packoffset takes a 'c' register and perhaps one component, as in 'packoffset(c2.y)'"
    p.abandon('bad-layout', message, { start: start + 2, end: p.at - 1 })
  }
  const bytes = Number(register.slice(1)) * BYTES_PER_REGISTER + (component % 4) * BYTES_PER_COMPONENT
  return { start, end: p.close(Token.RightParen, start + 1), bytes: checkNumber(p, bytes, start + 2) }
}

/** `read(caller, miss)` only lets a driver optimise, and SPIR-V cannot say it. */
function skipPayloadAccess(p: Parser): void {
  const open = p.at + 1
  p.at += 2
  while (p.accept(Token.Identifier) && p.accept(Token.Comma));
  p.close(Token.RightParen, open)
}

function checkNumber(p: Parser, value: number, at: number): number {
  if (value > LARGEST_NUMBER) p.abandon('out-of-range', `the number in '${abbreviate(p.textAt(at))}' is too large`, at)
  return value
}
