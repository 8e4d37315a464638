/** The declarations of effect files that set up a pipeline: techniques, and the objects that their passes name. */
import type { TokenStream } from '../1-preprocess/token-stream.ts'
import { Token } from '../1-preprocess/token.ts'
import { parseEffectAnnotations, parseStates, parseStateValue, parseStateValues, parseWord } from './effect-states.ts'
import type { EffectObjectSyntax, EffectSyntax, PassSyntax, TechniqueSyntax } from './effect-syntax.ts'
import type { Parser } from './parser.ts'
import { skipBraces } from './recovery.ts'
import { Meaning } from './scopes.ts'
import { parseArraySizes } from './types.ts'

// prettier-ignore
const OBJECT_TYPES = new Set([
  'BlendState', 'DepthStencilState', 'RasterizerState',
  'VertexShader', 'PixelShader', 'GeometryShader', 'HullShader', 'DomainShader', 'ComputeShader',
  'vertexshader', 'pixelshader',
])

/** Of effects, and of ray tracing libraries. They mean nothing to any target, so they are passed over. */
// prettier-ignore
const SKIPPED_TYPES = new Set([
  'DepthStencilView', 'RenderTargetView', 'vertexfragment', 'pixelfragment', 'stateblock',
  'StateObjectConfig', 'GlobalRootSignature', 'LocalRootSignature', 'SubobjectToExportsAssociation',
  'RaytracingShaderConfig', 'RaytracingPipelineConfig', 'RaytracingPipelineConfig1',
  'TriangleHitGroup', 'ProceduralPrimitiveHitGroup',
])

const DIRECT3D9_PROFILE = /^[vp]s_([1-3]|4_0_level_9)_/
const TECHNIQUE = /^(technique(1[01])?|fxgroup)$/i

/** Whether a pass says `compile ps_3_0 Shade()`; or names a later profile so, in a file that has no `SV_Position`. */
export function isDirect3d9Effect(stream: TokenStream): boolean {
  if (!stream.mayHave('compile')) return false
  const { kinds, runs } = stream
  const profiles: string[] = []
  for (let at = 1; at < stream.length; at++) {
    if (kinds[at] === Token.Identifier && runs.textAt(at - 1) === 'compile') profiles.push(runs.textAt(at))
  }
  if (profiles.some((profile) => DIRECT3D9_PROFILE.test(profile))) return true
  if (!profiles.some((profile) => profile.startsWith('vs_'))) return false
  return !kinds.some((kind, at) => kind === Token.Identifier && /^sv_position0?$/i.test(runs.textAt(at)))
}

/** Undefined, with nothing read, unless a technique or an object of an effect starts here. */
export function parseEffectDeclaration(p: Parser): EffectSyntax | undefined {
  const start = p.at
  const word = p.textAt(start)
  if (p.kinds[start] !== Token.Identifier || p.scopes.find(word).meaning !== Meaning.Value) return undefined
  const effect: EffectSyntax = { kind: 'effect', start, end: start, techniques: [], objects: [] }
  if (TECHNIQUE.test(word)) parseTechniques(p, '', effect.techniques)
  else if (OBJECT_TYPES.has(word)) effect.objects = parseObjects(p)
  else if (SKIPPED_TYPES.has(word)) skipDeclaration(p)
  else return undefined
  return effect
}

/** A technique, or an `fxgroup` of them. */
function parseTechniques(p: Parser, group: string, techniques: TechniqueSyntax[]): void {
  const keyword = p.at
  if (p.kinds[keyword] !== Token.Identifier || !TECHNIQUE.test(p.textAt(keyword))) p.expected("'technique11'")
  const isGroup = p.textAt(p.at++).toLowerCase() === 'fxgroup'
  const name = parseOptionalName(p)
  const start = p.at - 1
  const annotations = parseEffectAnnotations(p)
  const passes: PassSyntax[] = []
  const open = p.expect(Token.LeftBrace)
  p.descend()
  while (p.kinds[p.at] !== Token.RightBrace && p.kinds[p.at] !== Token.End) {
    if (p.accept(Token.Semicolon)) continue
    if (isGroup) parseTechniques(p, name === undefined ? group : `${group}${name}.`, techniques)
    else passes.push(parsePass(p))
  }
  p.depth--
  p.close(Token.RightBrace, open)
  if (!isGroup) techniques.push({ start, end: start, name: name && group + name, annotations, passes })
}

function parseOptionalName(p: Parser): string | undefined {
  return p.kinds[p.at] >= Token.Identifier ? p.textAt(p.at++) : undefined
}

function parsePass(p: Parser): PassSyntax {
  if (p.kinds[p.at] !== Token.Identifier || p.textAt(p.at).toLowerCase() !== 'pass') p.expected("'pass'")
  p.at++
  const name = parseOptionalName(p) ?? ''
  return { name, annotations: parseEffectAnnotations(p), states: parseStates(p) }
}

function parseObjects(p: Parser): EffectObjectSyntax[] {
  const { kinds } = p
  const type = p.textAt(p.at++)
  const objects: EffectObjectSyntax[] = []
  do {
    const object: EffectObjectSyntax = { type, name: parseWord(p, 'a name'), states: [], values: [] }
    const isArray = parseArraySizes(p).length > 0
    if (p.accept(Token.Colon)) parseWord(p, 'a semantic')
    parseEffectAnnotations(p)
    const hasValue = p.accept(Token.Equal)
    if (kinds[p.at] !== Token.LeftBrace) object.values = hasValue ? [parseStateValue(p)] : []
    else if (!type.endsWith('State')) object.values = parseStateValues(p, Token.RightBrace, p.at++)
    else if (isArray) skipBraces(p)
    else object.states = parseStates(p)
    objects.push(object)
  } while (p.accept(Token.Comma))
  p.endStatement()
  return objects
}

function skipDeclaration(p: Parser): void {
  const { kinds } = p
  while (kinds[p.at] !== Token.Semicolon && kinds[p.at] !== Token.End) {
    if (kinds[p.at] === Token.LeftBrace) skipBraces(p)
    else if (kinds[p.at] === Token.Less) parseEffectAnnotations(p)
    else p.at++
  }
  p.endStatement()
}
