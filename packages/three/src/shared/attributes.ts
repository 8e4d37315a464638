/** Which of three's attributes feeds each input of the vertex shader. */
import type { EmbeddedVariable, Embedding } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import type { BufferGeometry, InstancedMesh, Object3D, SkinnedMesh } from 'three'
import { located, semanticOf } from './program.ts'

export const INSTANCE_MATRIX = 'instanceMatrix'

const BY_SEMANTIC: Record<string, string | undefined> = {
  POSITION0: 'position',
  SV_POSITION0: 'position',
  NORMAL0: 'normal',
  TANGENT0: 'tangent',
  COLOR0: 'color',
  TEXCOORD0: 'uv',
  BLENDINDICES0: 'skinIndex',
  BLENDWEIGHT0: 'skinWeight',
  BLENDWEIGHTS0: 'skinWeight',
}

export interface Attribute {
  input: EmbeddedVariable
  /** In the geometry. */
  name: string
}

export function attributesOf({ inputs }: Embedding, chosen: Record<string, string> = {}): Attribute[] {
  const names = new Map(Object.entries(chosen).map(([semantic, name]) => [semanticOf({ semantic }), name]))
  return located(inputs).map((input) => {
    const whole = semanticOf({ semantic: input.semantic })
    if (whole === 'INSTANCEMATRIX0' || names.get(whole) === INSTANCE_MATRIX) return { input, name: INSTANCE_MATRIX }
    return { input, name: names.get(semanticOf(input)) ?? usualName(input) }
  })
}

function usualName(input: EmbeddedVariable): string {
  const semantic = semanticOf(input)
  if (/^TEXCOORD[1-9]/.test(semantic)) return semantic.replace('TEXCOORD', 'uv')
  return BY_SEMANTIC[semantic] ?? input.label + (input.part ?? '')
}

/** Else three moves them first, by the bones, the morph targets and the instance's matrix. */
export function movesVerticesItself(attributes: Attribute[], object: Object3D): boolean {
  const isSkinned = (object as SkinnedMesh).isSkinnedMesh === true
  return attributes.some(({ name }) => name === INSTANCE_MATRIX || (isSkinned && name === 'skinIndex'))
}

/** Why the object cannot be drawn, if an attribute is missing. */
export function checkAttributes(attributes: Attribute[], object: Object3D, geometry: BufferGeometry): void {
  const { isInstancedMesh, instanceColor } = object as InstancedMesh
  for (const { name, input } of attributes) {
    if (name === INSTANCE_MATRIX) {
      if (!isInstancedMesh) fail(`the shader reads ${input.semantic}, which only an InstancedMesh has`)
    } else if (!geometry.hasAttribute(name) && !(name === 'color' && instanceColor)) {
      const remedy = name === 'tangent' ? 'call geometry.computeTangents()' : 'add it'
      fail(
        `the shader reads ${semanticOf(input)}, and the geometry has no attribute '${name}', only ` +
          `${Object.keys(geometry.attributes).join(', ')}; ${remedy}, or name another in the option ` +
          `attributes: { ${semanticOf(input)}: '…' }`,
      )
    }
  }
}
