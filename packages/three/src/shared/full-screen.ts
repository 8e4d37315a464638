import type { EmbeddedVariable, Embedding } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { type Language, located, semanticOf, type StageCode } from './program.ts'

const ENTRY = 'hlsl_vs_main'
const CORNER = 'hlsl_vs_corner'

const SYNTAX = {
  glsl: { vector: 'vec4', head: `void ${ENTRY}()`, declare: (name: string): string => `vec4 ${name};` },
  wgsl: { vector: 'vec4f', head: `fn ${ENTRY}()`, declare: (name: string): string => `var<private> ${name}: vec4f;` },
}

/**
 * The vertex stage for a pixel shader alone. As in Direct3D, the coordinate is (0, 0) at the top left. A colour is white,
 * for the shaders that were written for sprites.
 */
export function fullScreenStage(fragment: Embedding, language: Language): StageCode {
  const wanted = located(fragment.inputs)
  const isColor = (input: EmbeddedVariable): boolean => semanticOf(input) === 'COLOR0'
  const others = wanted.filter((input) => !isColor(input))
  const lacking = others[1] ?? wanted.find(({ component }) => component !== 'float')
  if (lacking !== undefined) {
    fail(
      `a full-screen pass has one coordinate to give, and ${lacking.semantic} needs a vertex shader: pass both stages`,
    )
  }

  const position: EmbeddedVariable = { name: 'hlsl_vs_position', component: 'float', builtin: 'Position', label: '' }
  const corner: EmbeddedVariable = { name: CORNER, component: 'float', semantic: 'POSITION', label: 'position' }
  const outputs = [position, ...wanted.map((input, index) => ({ ...input, name: `hlsl_vs_output${index}` }))]
  const componentsOf = (output: EmbeddedVariable): string => {
    if (output === position) return `${CORNER}.xy, 0.0, 1.0`
    return isColor(output) ? '1.0' : `0.5 + 0.5 * ${CORNER}.x, 0.5 - 0.5 * ${CORNER}.y, 0.0, 1.0`
  }
  const { vector, head, declare } = SYNTAX[language]
  const lines = [
    ...[corner, ...outputs].map(({ name }) => declare(name)),
    `${head} {`,
    ...outputs.map((output) => `  ${output.name} = ${vector}(${componentsOf(output)});`),
    '}',
  ]
  const products = { matrixFirst: [], vectorFirst: [] }
  const embedding = { entry: ENTRY, inputs: [corner], outputs, buffers: [], textures: [], products }
  return { code: lines.join('\n'), embedding }
}
