import type { PassState } from '@unplugin-hlsl/core/api'
import { type Gpu, watchComplaints } from '@unplugin-hlsl/runtime/engine-watch'
import { fail } from '@unplugin-hlsl/runtime/errors'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import type { Input } from '@unplugin-hlsl/runtime/values'
import type { BufferGeometry, Object3D } from 'three'
import { type Attribute, attributesOf, checkAttributes } from './attributes.ts'
import { fullScreenStage } from './full-screen.ts'
import { codeOf, type Language, type Stages, type Varying, varyingsOf } from './program.ts'
import { Stage } from './stage.ts'
import type { Draw } from './supplied.ts'
import type { Backend, TextureSlot } from './texture-slot.ts'
import type { MaterialOptions } from './types.ts'
import { Uniforms } from './uniforms.ts'

/** Both stages in one language. */
export interface Pipeline {
  vertex: Stage
  fragment: Stage
  attributes: Attribute[]
  varyings: Varying[]
  slots: TextureSlot[]
}

/** One version of a program. An edit makes a new one. */
export class LinkedProgram {
  readonly uniforms: Uniforms
  readonly pipelines: Partial<Record<Language, Pipeline>> = {}
  readonly isFullScreen: boolean
  readonly state: PassState | undefined
  readonly name: string
  /** Whether its vertex shader makes its own corners, which it does in Direct3D's winding. */
  readonly needsNoPositions: boolean
  private readonly shaders: Shader[]
  private readonly slots: TextureSlot[]
  /** The 2D textures, in the order of their declarations. */
  private readonly pictures: Input[]

  constructor(stages: Stages, options: MaterialOptions, languages: Language[]) {
    const { vertex, fragment, state } = stages
    const shaders = vertex ? [vertex, fragment] : [fragment]
    this.isFullScreen = vertex === undefined
    this.state = state
    this.shaders = shaders
    this.name = shaders.map(({ reflection }) => reflection.entryPoint).join('_')
    this.uniforms = new Uniforms(shaders, options.uniforms)
    const pipelines = languages.map((language) => (this.pipelines[language] = this.link(stages, options, language)))
    this.slots = pipelines.flatMap(({ slots }) => slots)
    this.needsNoPositions = pipelines[0].attributes.length === 0
    const flat = pipelines[0].fragment.slots.filter(({ entry }) => {
      return entry.dimension === '2d' && entry.holds === undefined && entry.element === undefined
    })
    this.pictures = fragment.reflection.resources.flatMap(({ name }) => {
      return flat.find(({ entry }) => entry.resource === name)?.input ?? []
    })
  }

  /** A pass's picture goes to the first texture that has no value. */
  resolveTextures(picture: unknown): void {
    const receiver = this.pictures.find(({ given }) => given === undefined || given === null)
    for (const slot of this.slots) slot.resolve(slot.input === receiver ? picture : undefined, this.uniforms.samplers)
    for (const { input } of this.slots) input.isChanged = false
  }

  /** The names of what the shader reads, and has no value. */
  missing(): string[] {
    const textures = this.slots.filter(({ texture }) => texture === undefined)
    const names = textures.map(({ input }) => input.declaration.samplerState?.texture ?? input.declaration.name)
    return [...new Set([...this.uniforms.unset(), ...names])]
  }

  /** Throws if the object would not be drawn as the shader says. */
  check(language: Language, object: Object3D, geometry: BufferGeometry): void {
    const missing = this.missing()
    if (missing.length > 0) fail(missingMessage(missing))
    checkAttributes(this.pipelines[language]!.attributes, object, geometry)
  }

  update(draw: Draw, backend: Backend): void {
    const { vertex, fragment } = this.pipelines[backend === 'webgpu' ? 'wgsl' : 'glsl']!
    this.uniforms.supply(draw)
    vertex.updateFacts(draw.size.y, backend, this.isFullScreen)
    fragment.updateFacts(draw.size.y, backend, this.isFullScreen)
  }

  /** In development, shows the GPU's complaints at the lines of the HLSL. */
  watch(gpu: Gpu, language: Language): void {
    for (const shader of this.shaders) watchComplaints(gpu, shader, codeOf(shader, language).code)
  }

  dispose(): void {
    for (const slot of this.slots) slot.dispose()
  }

  private link(stages: Stages, options: MaterialOptions, language: Language): Pipeline {
    const fragment = new Stage(codeOf(stages.fragment, language), stages.fragment, this.uniforms)
    const vertexCode = stages.vertex ? codeOf(stages.vertex, language) : fullScreenStage(fragment.embedding, language)
    const vertex = new Stage(vertexCode, stages.vertex ?? stages.fragment, this.uniforms)
    if (!vertex.embedding.outputs.some(({ builtin }) => builtin === 'Position')) {
      fail("the vertex shader writes no SV_Position; for Direct3D 9's POSITION, give the plugin the option dx9: true")
    }
    return {
      vertex,
      fragment,
      attributes: attributesOf(vertex.embedding, options.attributes),
      varyings: varyingsOf(vertex.embedding, fragment.embedding),
      slots: [...vertex.slots, ...fragment.slots],
    }
  }
}

export function missingMessage(names: string[]): string {
  return (
    `the shader reads ${names.join(', ')}, and no value was given; set material.values.${names[0]}, give a uniform a ` +
    `default in the HLSL, or have three supply a matrix with the option uniforms: { ${names[0]}: 'WorldViewProjection' }`
  )
}
