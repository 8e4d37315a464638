/** The parts of Direct3D effect files, and of ray tracing libraries, that set up a pipeline. They are passed over. */
import { Token } from '../1-preprocess/token.ts'
import type { Parser } from './parser.ts'
import { skipBraces } from './recovery.ts'
import { Meaning } from './scopes.ts'

// prettier-ignore
const STATE_TYPES: readonly string[] = [
  'BlendState', 'DepthStencilState', 'DepthStencilView', 'RasterizerState', 'RenderTargetView',
  'VertexShader', 'PixelShader', 'GeometryShader', 'HullShader', 'DomainShader', 'ComputeShader',
  'vertexshader', 'pixelshader', 'vertexfragment', 'pixelfragment', 'stateblock',
  'StateObjectConfig', 'GlobalRootSignature', 'LocalRootSignature', 'SubobjectToExportsAssociation',
  'RaytracingShaderConfig', 'RaytracingPipelineConfig', 'RaytracingPipelineConfig1',
  'TriangleHitGroup', 'ProceduralPrimitiveHitGroup',
]
const TECHNIQUES: readonly string[] = ['technique', 'Technique', 'technique10', 'technique11', 'fxgroup']

/** Passes a technique or a state object, if one starts here. */
export function skipEffectDeclaration(p: Parser): boolean {
  const { kinds } = p
  const word = p.texts[p.at]
  if (kinds[p.at] !== Token.Identifier || p.scopes.find(word).meaning !== Meaning.Value) return false
  if (TECHNIQUES.includes(word)) {
    p.at++
    p.accept(Token.Identifier)
    if (kinds[p.at] === Token.Less) skipEffectAnnotations(p)
    skipBraces(p)
    return true
  }
  if (!STATE_TYPES.includes(word)) return false
  while (kinds[p.at] !== Token.Semicolon && kinds[p.at] !== Token.End) {
    if (kinds[p.at] === Token.LeftBrace) skipBraces(p)
    else if (kinds[p.at] === Token.Less) skipEffectAnnotations(p)
    else p.at++
  }
  p.endStatement()
  return true
}

/** `< string UIName = "Tint"; >`. */
export function skipEffectAnnotations(p: Parser): void {
  const { kinds } = p
  const open = p.at++
  let angles = 0
  for (; kinds[p.at] !== Token.End; p.at++) {
    if (kinds[p.at] === Token.Less) angles++
    if (kinds[p.at] === Token.Greater && angles-- <= 0) break
  }
  p.close(Token.Greater, open)
}

/** Passes `{ Filter = …; }` or `= sampler_state { … }` after a name. Samplers get their state from the application. */
export function skipStateBlock(p: Parser): void {
  const { kinds } = p
  if (kinds[p.at] === Token.Equal && kinds[p.at + 2] === Token.LeftBrace && p.isWord('sampler_state', p.at + 1))
    p.at += 2
  if (kinds[p.at] === Token.LeftBrace) skipBraces(p)
}
