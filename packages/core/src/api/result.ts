import type { Diagnostic } from './diagnostic.ts'
import type { Annotations, PassState } from './effects.ts'
import type { Reflection } from './reflection.ts'
import type { SourceMaps } from './source-map.ts'

/** An entry point, in each target that was asked for. */
export interface CompiledCode {
  /** Empty with `spirv: false`. */
  spirv: Uint32Array
  wgsl?: string
  /** Only a vertex or fragment shader has it. */
  glsl?: string
  /** With the option `sourceMap`, where there is a text. */
  sourceMaps?: SourceMaps
}

export interface CompileResult extends CompiledCode {
  reflection: Reflection
  warnings: Diagnostic[]
  /** The names of the files that were included, each once, in order of first use. */
  includes: string[]
}

export interface CompiledEntryPoint extends CompiledCode {
  name: string
  reflection: Reflection
}

export interface LinkResult {
  vertex: CompileResult
  fragment: CompileResult
}

export type PassStage = 'vertex' | 'hull' | 'domain' | 'geometry' | 'fragment' | 'compute'

/** A pass of an effect file. Its stages are linked, and have their `uniform` arguments built in. */
export interface Pass extends Partial<Record<PassStage, CompiledEntryPoint>> {
  /** Empty where the pass has none. */
  name: string
  state: PassState
  annotations?: Annotations
}

export interface Technique {
  /** `Group.Name` within an `fxgroup`. One with no name goes by its index in the file. */
  name: string
  passes: Pass[]
  annotations?: Annotations
}

/** One `#pragma multi_compile` or `shader_feature`. Each variant defines one of its keywords as 1. */
export interface KeywordSet {
  pragma: 'multi_compile' | 'shader_feature'
  /** `null` is the variant that defines none. */
  keywords: (string | null)[]
}

/** Every entry point of a file, or the one that the options choose. */
export interface CompileAllResult extends Pick<CompileResult, 'warnings' | 'includes'> {
  entryPoints: CompiledEntryPoint[]
  /** The name of the one that `compile` would take; undefined where it would ask for a choice. */
  defaultEntryPoint: string | undefined
  /** The names of the file's pair of entry points: those of `#pragma vertex` and `fragment`, else its only ones. */
  program?: { vertex: string; fragment: string }
  /** Empty where the options choose an entry point. */
  techniques: Technique[]
  keywordSets: KeywordSet[]
}
