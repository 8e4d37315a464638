import type { Annotations, PassStage, PassState, Reflection, SourceMaps } from '@unplugin-hlsl/core/api'

/** An imported shader: its SPIR-V words, with the rest attached. */
export interface Shader extends Uint32Array {
  reflection: Reflection
  /** Only with the `wgsl` option on. */
  wgsl: string
  /** Only with the `glsl` option on, and for a stage that WebGL2 has. */
  glsl: string
  /** Only in development. */
  sourceMaps?: SourceMaps
}

/** A pass of an effect file. One that draws has both of these stages. */
export interface Pass extends Partial<Record<PassStage, Shader>> {
  name: string
  state: PassState
  annotations?: Annotations
  vertex: Shader
  fragment: Shader
}

export type Techniques = Record<string, Pass[] & { annotations?: Annotations }>

/** What a file exports with one set of macros. Entry points are there by their names too. */
export type Variant = { [entryPoint: string]: Shader } & {
  default: Shader
  vertex: Shader
  fragment: Shader
  spirv: Uint32Array
  reflection: Reflection
  wgsl: string
  glsl: string
  techniques: Techniques
}

export type Variants = (macros?: Record<string, boolean | number | string | undefined>) => Variant
