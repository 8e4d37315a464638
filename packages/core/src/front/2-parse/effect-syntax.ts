/** The syntax of what effect files add to HLSL. */
import type { Span } from '../../diagnostics/span.ts'
import type { ArraySizes, Expression, Name, TypeSyntax } from './syntax.ts'

/** One `float UIMin = 0;` between angle brackets. */
export interface EffectAnnotationSyntax {
  name: Name
  /** Undefined for a string. */
  type: TypeSyntax | undefined
  arraySizes: ArraySizes
  value: Expression
}

/** `LINEAR`, `<albedo>`, `(albedo)` or `RED | GREEN`. What a word means depends on the state that it is given to. */
export interface WordsSyntax extends Span {
  kind: 'words'
  words: Name[]
}

/** `compile ps_3_0 Shade(1)` or `CompileShader(ps_5_0, Shade(1))`. */
export interface CompileSyntax extends Span {
  kind: 'compile'
  profile: Name
  callee: Name
  arguments: Expression[]
}

/** Such as `asm { … }`. It is an error only in a pass that is built. */
export interface UnsupportedSyntax extends Span {
  kind: 'unsupported'
  what: string
}

export type StateValueSyntax = WordsSyntax | CompileSyntax | UnsupportedSyntax | Expression

/** `Name[index] = value;`, or a call such as `SetBlendState(a, b, c);`. */
export interface StateSyntax {
  name: Name
  index: Expression | undefined
  values: StateValueSyntax[]
}

/** The braces after a sampler's name. */
export interface SamplerBlockSyntax {
  /** It is written `= sampler_state { … }`. */
  isDirect3d9: boolean
  states: StateSyntax[]
}

export interface PassSyntax {
  name: string
  annotations: readonly EffectAnnotationSyntax[]
  states: StateSyntax[]
}

export interface TechniqueSyntax extends Span {
  /** With its `fxgroup`. */
  name: string | undefined
  annotations: readonly EffectAnnotationSyntax[]
  passes: PassSyntax[]
}

/** `BlendState Add { … }` has states, and `PixelShader shaders[2] = { … }` has values. */
export interface EffectObjectSyntax {
  name: Name
  type: string
  states: StateSyntax[]
  values: StateValueSyntax[]
}

export interface EffectSyntax extends Span {
  kind: 'effect'
  techniques: TechniqueSyntax[]
  objects: EffectObjectSyntax[]
}
