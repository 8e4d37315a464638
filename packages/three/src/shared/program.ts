import type { EmbeddedVariable, Embedding, PassState } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { latest } from '@unplugin-hlsl/runtime/hot-update'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import type { Program } from './types.ts'

export type Language = 'glsl' | 'wgsl'

/** Without a vertex shader, it is a full-screen pass. */
export interface Stages {
  vertex?: Shader
  fragment: Shader
  state?: PassState
}

export interface StageCode {
  code: string
  embedding: Embedding
}

/** The program as the last edit has left it. */
export function stagesOf(program: Program): Stages {
  const { vertex, fragment, state } = namedStages(latest(program ?? {}))
  if (fragment?.reflection?.stage !== 'fragment' || (vertex && vertex.reflection?.stage !== 'vertex')) {
    fail(
      "a material takes { vertex, fragment } or a pixel shader: write `import * as program from './file.hlsl'`. " +
        'Where a file has several of a stage, choose: { vertex: program.VSMain, fragment: program.PSMain }',
    )
  }
  for (const { reflection } of vertex ? [vertex, fragment] : [fragment]) {
    if (reflection.glsl?.embedding && reflection.webgpu?.embedding) continue
    fail(
      `${reflection.entryPoint} was not built for three.js: give the plugin the option engine: 'three', ` +
        "or import the shader with '?engine=three'",
    )
  }
  return { vertex: vertex && latest(vertex), fragment: latest(fragment), state }
}

/** A module with a pixel shader alone has it as its default export, and that shader's parts beside it. */
function namedStages(program: Partial<Stages & Shader & { default: Shader }>): Partial<Stages> {
  if (program.fragment) return program
  return { fragment: program.default ?? (program as Shader) }
}

export function codeOf({ reflection, glsl, wgsl }: Shader, language: Language): StageCode {
  if (language === 'wgsl') return { code: wgsl!, embedding: reflection.webgpu!.embedding! }
  const { parts, embedding } = reflection.glsl!
  return { code: glsl!.slice(parts.declarations), embedding: embedding! }
}

export function located(variables: EmbeddedVariable[]): EmbeddedVariable[] {
  return variables.filter(({ builtin }) => builtin === undefined)
}

/** In upper case, and with the index of its own row or element. */
export function semanticOf({ semantic = '', part = 0 }: Pick<EmbeddedVariable, 'semantic' | 'part'>): string {
  const [, name, index] = /^(.*?)(\d*)$/.exec(semantic)!
  return name.toUpperCase() + (Number(index) + part)
}

export interface Varying {
  name: string
  output: EmbeddedVariable
  input: EmbeddedVariable
}

/** What the pixel shader reads, each with the vertex shader's output for it. */
export function varyingsOf(vertex: Embedding, fragment: Embedding): Varying[] {
  return located(fragment.inputs).map((input, index) => {
    const alike = located(vertex.outputs).filter((each) => semanticOf(each) === semanticOf(input) && agree(each, input))
    const output = alike.find(({ location }) => location === input.location) ?? alike[0]
    if (output !== undefined) return { name: `hlsl_varying${index}`, output, input }
    return fail(
      `the pixel shader reads ${input.semantic}, which the vertex shader does not write with that type and ` +
        "interpolation; link two files with '?vertex=./file.hlsl'",
    )
  })
}

function agree(output: EmbeddedVariable, input: EmbeddedVariable): boolean {
  return output.component === input.component && output.isNoPerspective === input.isNoPerspective
}
