import type { Position } from '../../diagnostics/span.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import { parseArguments, parseValue } from './expressions.ts'
import { limitHeight } from './height.ts'
import { NONE, type Parser } from './parser.ts'
import type { AttributeSyntax, Expression } from './syntax.ts'

/** What stands before a declaration's type. Some attributes come later, and are added to it. */
export interface DeclarationHead {
  readonly start: Position
  attributes: readonly AttributeSyntax[]
  modifiers: Modifier
}

export function addAttribute(head: DeclarationHead, attribute: AttributeSyntax): void {
  if (head.attributes === NONE) head.attributes = [attribute]
  else (head.attributes as AttributeSyntax[]).push(attribute)
}

/** Any number of `[a]` and `[[a, b]]`. */
export function parseAttributesInto(p: Parser, head: DeclarationHead): void {
  while (p.kinds[p.at] === Token.LeftBracket) {
    const open = p.at++
    const isDouble = p.accept(Token.LeftBracket)
    while (p.kinds[p.at] !== Token.RightBracket) {
      addAttribute(head, parseAttribute(p))
      if (!p.accept(Token.Comma)) break
    }
    if (isDouble) p.close(Token.RightBracket, open + 1)
    p.close(Token.RightBracket, open)
  }
}

function parseAttribute(p: Parser): AttributeSyntax {
  const start = p.at
  let name = parseWord(p, 'the name of an attribute')
  if (p.accept(Token.ColonColon)) name += `::${parseWord(p, 'the name of an attribute')}`
  const list = p.kinds[p.at] === Token.LeftParen ? parseArguments(p) : []
  return limitHeight(p, { start, end: p.at - 1, name, arguments: list })
}

/** Keywords too, in lower case. */
function parseWord(p: Parser, what: string): string {
  if (p.kinds[p.at] < Token.Identifier) p.expected(what)
  return p.textAt(p.at++).toLowerCase()
}

export function startsLayout(p: Parser): boolean {
  return p.kinds[p.at + 1] === Token.LeftParen && p.isWord('layout')
}

const IMAGE_FORMAT = /^r(g|gb|gba)?\d/

/** glslang's `layout(set = 1, binding = 0)`, as the `vk::` attributes and the modifiers that mean the same. */
export function parseLayout(p: Parser, head: DeclarationHead): void {
  const open = p.at + 1
  p.at += 2
  let binding: AttributeSyntax | undefined
  let set: AttributeSyntax | undefined
  while (p.kinds[p.at] !== Token.RightParen) {
    const start = p.at
    const word = parseWord(p, 'a layout qualifier')
    const list: Expression[] = p.accept(Token.Equal) ? [parseValue(p)] : []
    const attribute = { start, end: p.at - 1, name: `vk::${word}`, arguments: list }
    if (word === 'binding') binding = attribute
    else if (word === 'set') set = attribute
    else if (word === 'row_major') head.modifiers |= Modifier.RowMajor
    else if (word === 'column_major') head.modifiers |= Modifier.ColumnMajor
    else if (IMAGE_FORMAT.test(word)) {
      const format: Expression = { kind: 'string', start, end: start, value: word.replaceAll('_', '') }
      addAttribute(head, { ...attribute, name: 'vk::image_format', arguments: [format] })
    } else addAttribute(head, attribute)
    if (!p.accept(Token.Comma)) break
  }
  p.close(Token.RightParen, open)
  if (binding !== undefined && set !== undefined) binding.arguments.push(...set.arguments)
  const place = binding ?? set
  if (place !== undefined) addAttribute(head, place)
}
