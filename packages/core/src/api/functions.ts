/** Plain functions, which a shader that someone else writes can call. */
import type { Diagnostic } from './diagnostic.ts'
import type { PlainValue } from './effects.ts'
import type { EmbeddedTexture } from './embedding.ts'
import type { SourceOptions } from './options.ts'
import type { KeywordSet } from './result.ts'
import type { SourceMaps } from './source-map.ts'

/** A type, as the HLSL spells it and as each text does. `wgsl` is empty for `void`. */
export interface FunctionType {
  type: string
  wgsl: string
  glsl: string
  /** For a struct. */
  members?: FunctionMember[]
  /** For an array. */
  element?: FunctionType
  length?: number
}

export interface FunctionMember extends FunctionType {
  name: string
  /** They differ from `name` where the language reserves it. */
  wgslName: string
  glslName: string
}

export interface FunctionTexture extends Pick<EmbeddedTexture, 'dimension' | 'component' | 'use' | 'holds'> {
  /** The type of the sampler, which in WGSL is one more argument, right after the texture. */
  wgslSampler?: 'sampler' | 'sampler_comparison'
  /** A `uint` variable of the text. While it is 1, the function takes the last row for the first. */
  flipVariable?: string
}

export interface FunctionParameter extends FunctionType {
  /** No other parameter has it. */
  name: string
  /**
   * `argument` is a parameter of the HLSL, and `uniform` a global. `levels` and `length` are what the function has to
   * be told about the texture or the buffer `of`.
   */
  source: 'argument' | 'uniform' | 'levels' | 'length'
  of?: string
  /** Unless it is `in`, WGSL takes a `ptr<function, …>` to the type. */
  direction: 'in' | 'out' | 'inout'
  default?: PlainValue
  texture?: FunctionTexture
}

export interface FunctionSignature {
  /** What to call, in both languages. */
  name: string
  parameters: FunctionParameter[]
  returns: FunctionType
  /** It takes derivatives, samples with them, or discards. */
  isFragmentOnly: boolean
}

/** Its own signature is that of its first overload. */
export interface ShaderFunction extends FunctionSignature {
  /** Each text has all that the function needs, and no directive. */
  wgsl: string
  glsl: string
  /** Where there are several. In GLSL, `name` is overloaded as well. */
  overloads?: FunctionSignature[]
  /** With the option `sourceMap`. */
  sourceMaps?: SourceMaps
}

export interface FunctionOptions extends SourceOptions {
  /** Goes into the names, to tell apart equal functions that may meet in one shader. */
  scope?: string
}

export interface CompileFunctionsResult {
  /** By name. `a::f` is `a_f`. */
  functions: Record<string, ShaderFunction>
  keywordSets: KeywordSet[]
  warnings: Diagnostic[]
  includes: string[]
}
