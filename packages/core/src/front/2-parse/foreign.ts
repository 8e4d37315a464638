/** Declarations that belong to GLSL or C++, which get a message that names the cause. */
import { Modifier } from '../../hlsl/types/modifiers.ts'
import { Token } from '../1-preprocess/token.ts'
import type { DeclarationHead } from './attributes.ts'
import { startsDecltype } from './lookahead.ts'
import type { Parser } from './parser.ts'
import { Meaning } from './scopes.ts'

const GLSL_WORDS: readonly string[] = [
  'precision',
  'attribute',
  'varying',
  'highp',
  'mediump',
  'lowp',
  'flat',
  'smooth',
]
const GLSL_TYPE = /^([biud]?vec[234]|d?mat[234](x[234])?)$/

/** Outside functions, just after the modifiers. */
export function refuseForeignDeclaration(p: Parser, head: DeclarationHead): void {
  const { kinds, at } = p
  if (kinds[at] === Token.Tilde) p.abandon('unsupported', 'HLSL has no destructors', at)
  if (kinds[at] !== Token.Identifier || startsDecltype(p, at)) return
  const word = p.textAt(at)
  const isKnown = p.scopes.find(word).meaning !== Meaning.Value
  if (kinds[at + 1] === Token.LeftParen) {
    if (isKnown && p.depth > 0) p.abandon('unsupported', 'HLSL has no constructors; use a static method', at)
    if (word === 'decltype') p.abandon('unsupported', "HLSL spells 'decltype' as '__decltype'", at)
    if (!isKnown) p.abandon('syntax', `'${word}' has no return type, and is not a macro`, at)
  }
  if (isKnown) return
  if (word === 'union') p.abandon('unsupported', 'HLSL has no unions', at)
  const isBlock = kinds[at + 1] === Token.LeftBrace && (head.modifiers & Modifier.Uniform) !== 0
  const isVarying = (head.modifiers & Modifier.InOut) !== 0 && GLSL_TYPE.test(word)
  const isQualifier =
    GLSL_WORDS.includes(word) && kinds[at + 1] >= Token.Identifier && kinds[at + 2] >= Token.Identifier
  if (!isBlock && !isVarying && !isQualifier) return
  const message = isBlock
    ? "this is GLSL, not HLSL: a block of uniforms is a 'cbuffer' in HLSL"
    : `this is GLSL, not HLSL: HLSL has no '${word}'`
  p.reporter.fail('glsl-source', message, at)
}
