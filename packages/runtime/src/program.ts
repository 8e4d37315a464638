/** What the pipelines of WebGPU and the programs of WebGL2 are made from. */
import type { PassState } from '@unplugin-hlsl/core/api'
import { checkKeys, fail } from './errors.ts'
import type { Shader } from './shader-types.ts'

/** The stages of a draw: the exports of a shader file, the result of `link`, or a pass of an effect file. */
export interface Program<Vertex extends Shader = Shader, Fragment extends Shader = Shader> {
  vertex: Vertex
  fragment?: Fragment
  state?: PassState
}

export function stagesOf<V extends Shader, F extends Shader>({ vertex, fragment }: Program<V, F>): (V | F)[] {
  if (!vertex) fail('a program needs a vertex shader: pass { vertex, fragment }')
  return fragment ? [vertex, fragment] : [vertex]
}

/** Specialization constants, by name. */
export type Constants<S extends Shader> = {
  [Name in S['reflection']['specConstants'][number]['name']]?: number | boolean
}

export function checkConstants(shaders: readonly Shader[], constants: object): void {
  const declared = shaders.flatMap(({ reflection }) => reflection.specConstants.map(({ name }) => name))
  checkKeys('constant', constants, declared)
}

/** What the GPU's own messages call an object made for these shaders. */
export function labelOf(shaders: readonly Shader[]): string {
  return shaders.map(({ reflection, sourceMaps }) => sourceMaps?.label ?? reflection.entryPoint).join(' + ')
}
