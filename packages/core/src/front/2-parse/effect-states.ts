/** The annotations and the blocks of states in effect files. */
import type { Position } from '../../diagnostics/span.ts'
import { Token } from '../1-preprocess/token.ts'
import type {
  CompileSyntax,
  EffectAnnotationSyntax,
  SamplerBlockSyntax,
  StateSyntax,
  StateValueSyntax,
  WordsSyntax,
} from './effect-syntax.ts'
import { parseArguments, parseTemplateValue, parseValue } from './expressions.ts'
import { parseString } from './literals.ts'
import { isTypeAlone } from './lookahead.ts'
import { parseName, simpleName } from './names.ts'
import { NONE, type Parser } from './parser.ts'
import { skipBraces } from './recovery.ts'
import type { Name } from './syntax.ts'
import { parseArraySizes, parseHead, parseType } from './types.ts'

/** `< string UIName = "Tint"; >`, if it stands here. Those with no value, or of no known type, are passed over. */
export function parseEffectAnnotations(p: Parser): readonly EffectAnnotationSyntax[] {
  const { kinds } = p
  if (kinds[p.at] !== Token.Less) return NONE
  const open = p.at++
  const annotations: EffectAnnotationSyntax[] = []
  while (kinds[p.at] !== Token.Greater && kinds[p.at] !== Token.End) {
    const annotation = parseAnnotation(p)
    if (annotation !== undefined) annotations.push(annotation)
    skipRestOfAnnotation(p)
  }
  p.close(Token.Greater, open)
  return annotations
}

function parseAnnotation(p: Parser): EffectAnnotationSyntax | undefined {
  const { kinds } = p
  if (isAnyWord(p, p.at + 1) && kinds[p.at + 2] === Token.Equal && kinds[p.at + 3] === Token.String) {
    const name = simpleName(p.textAt(p.at + 1), p.at + 1)
    p.at += 3
    return { name, type: undefined, arraySizes: NONE, value: parseString(p) }
  }
  if (!isTypeAlone(p, p.at)) return undefined
  const type = parseType(p, parseHead(p))
  if (!isAnyWord(p, p.at)) return undefined
  const name = parseWord(p, 'a name')
  const arraySizes = parseArraySizes(p)
  if (!p.accept(Token.Equal)) return undefined
  return { name, type, arraySizes, value: hasSemicolon(p) ? parseValue(p) : parseTemplateValue(p) }
}

/** The last annotation may lack one, and then the closing bracket must not be read as an operator. */
function hasSemicolon({ kinds, at }: Parser): boolean {
  let end = at
  while (kinds[end] !== Token.Semicolon && kinds[end] !== Token.Greater && kinds[end] !== Token.End) end++
  return kinds[end] === Token.Semicolon || kinds[at] === Token.LeftBrace
}

/** An annotation may have annotations of its own. */
function skipRestOfAnnotation(p: Parser): void {
  for (let angles = 0; p.kinds[p.at] !== Token.End; p.at++) {
    const kind = p.kinds[p.at]
    if (kind === Token.Less) angles++
    else if (kind === Token.Greater && angles-- === 0) return
    else if (kind === Token.Semicolon && angles === 0) return void p.at++
  }
}

function isAnyWord({ kinds }: Parser, at: Position): boolean {
  return kinds[at] >= Token.Identifier
}

/** Keywords too, since states have values such as `linear` and `true`. */
export function parseWord(p: Parser, what: string): Name {
  if (!isAnyWord(p, p.at)) p.expected(what)
  return simpleName(p.textAt(p.at), p.at++)
}

/** `{ Filter = …; }` or `= sampler_state { … }` after a name. An array has a block for each element, and keeps none. */
export function parseSamplerBlock(p: Parser): SamplerBlockSyntax | undefined {
  const { kinds } = p
  const isDirect3d9 = kinds[p.at] === Token.Equal
  if (isDirect3d9) p.at += 2
  if (kinds[p.at + 1] !== Token.LeftBrace) return { isDirect3d9, states: parseStates(p) }
  skipBraces(p)
  return undefined
}

export function parseStates(p: Parser): StateSyntax[] {
  const { kinds } = p
  const open = p.expect(Token.LeftBrace)
  const states: StateSyntax[] = []
  while (kinds[p.at] !== Token.RightBrace && kinds[p.at] !== Token.End) {
    if (p.accept(Token.Semicolon)) continue
    states.push(parseState(p))
    if (kinds[p.at] !== Token.RightBrace) p.endStatement()
  }
  p.close(Token.RightBrace, open)
  return states
}

function parseState(p: Parser): StateSyntax {
  const name = parseWord(p, "a state, such as 'CullMode',")
  const open = p.at
  if (p.accept(Token.LeftParen)) return { name, index: undefined, values: parseStateValues(p, Token.RightParen, open) }
  const [index] = parseArraySizes(p)
  p.expect(Token.Equal)
  return { name, index, values: [parseStateValue(p)] }
}

/** From just after the bracket at `open`. */
export function parseStateValues(p: Parser, closer: Token, open: Position): StateValueSyntax[] {
  const values: StateValueSyntax[] = []
  while (p.kinds[p.at] !== closer) {
    values.push(parseStateValue(p))
    if (!p.accept(Token.Comma)) break
  }
  p.close(closer, open)
  return values
}

const UNSUPPORTED_VALUES = new Map([
  ['asm', 'shader assembly'],
  ['ConstructGSWithSO', 'stream output'],
  ['BindInterfaces', 'class linkage'],
  ['sampler_state', "a sampler's state within a pass"],
  ['stateblock_state', 'a state block'],
])

export function parseStateValue(p: Parser): StateValueSyntax {
  const start = p.at
  const word = isAnyWord(p, start) ? p.textAt(start) : ''
  const isCall = p.kinds[start + 1] === Token.LeftParen
  if (word === 'CompileShader' && isCall) return parseCompileShader(p)
  if (word === 'compile' && isAnyWord(p, start + 1)) return parseCompiled(p, p.at++)
  const what = UNSUPPORTED_VALUES.get(word)
  if (what === undefined) return parseWords(p) ?? parseValue(p)
  p.at++
  if (isCall) skipParentheses(p)
  else skipBraces(p)
  return { kind: 'unsupported', start, end: start, what }
}

function skipParentheses(p: Parser): void {
  const open = p.at++
  for (let depth = 0; p.kinds[p.at] !== Token.End; p.at++) {
    if (p.kinds[p.at] === Token.LeftParen) depth++
    else if (p.kinds[p.at] === Token.RightParen && depth-- === 0) break
  }
  p.close(Token.RightParen, open)
}

function parseCompileShader(p: Parser): CompileSyntax {
  const start = p.at
  p.at += 2
  const compiled = parseCompiled(p, start)
  p.close(Token.RightParen, start + 1)
  return compiled
}

/** From the profile on. */
function parseCompiled(p: Parser, start: Position): CompileSyntax {
  const profile = parseWord(p, "a profile, such as 'ps_5_0',")
  p.accept(Token.Comma)
  const callee = parseName(p)
  if (p.kinds[p.at] !== Token.LeftParen) p.expected("'('")
  const values = parseArguments(p)
  return { kind: 'compile', start, end: p.at - 1, profile, callee, arguments: values }
}

const CLOSERS: Partial<Record<Token, Token>> = { [Token.Less]: Token.Greater, [Token.LeftParen]: Token.RightParen }
const VALUE_ENDS = [Token.Semicolon, Token.Comma, Token.RightParen, Token.RightBrace]

/** Undefined, with nothing read, where the value is any other expression. */
function parseWords(p: Parser): WordsSyntax | undefined {
  const { kinds } = p
  const start = p.at
  const closer = CLOSERS[kinds[start] as Token]
  let at = closer === undefined ? start : start + 1
  const words: Name[] = []
  for (;;) {
    if (!isAnyWord(p, at)) return undefined
    words.push(simpleName(p.textAt(at), at++))
    if (kinds[at] !== Token.Pipe) break
    at++
  }
  if (closer !== undefined && kinds[at++] !== closer) return undefined
  // A word that follows starts the next state, and the semicolon before it is missing.
  if (!VALUE_ENDS.includes(kinds[at]) && !isAnyWord(p, at)) return undefined
  p.at = at
  return { kind: 'words', start, end: at - 1, words }
}
