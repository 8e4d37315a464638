import type { EmbeddedVariable } from '@unplugin-hlsl/core/api'
import { buffer, code, cubeTexture, texture, texture3D, vec2, vec3 } from 'three/tsl'
import { BackSide, type CubeTexture, Node, type NodeBuilder, type TextureNode } from 'three/webgpu'
import { movesVerticesItself } from '../shared/attributes.ts'
import type { Pipeline } from '../shared/linked-program.ts'
import type { Language, Varying } from '../shared/program.ts'
import type { Stage } from '../shared/stage.ts'
import type { TextureSlot } from '../shared/texture-slot.ts'
import { attributeNode, widened } from './attribute-nodes.ts'
import type { Builder } from './builder.ts'

/** What the two stages of one build share. */
export interface Build {
  pipeline: Pipeline
  language: Language
  textureNodes: Map<TextureSlot, TextureNode>
  /** The builder tells varyings apart by a node of each. */
  varyingKeys: Map<Varying, Node>
}

export function vectorType({ component }: Pick<EmbeddedVariable, 'component'>): string {
  return component === 'float' ? 'vec4' : `${component[0]}vec4`
}

/** Declares what a stage needs through three's own nodes, and calls it. Its value is one of the stage's outputs. */
export class StageNode extends Node {
  readonly #build: Build
  readonly #stage: Stage
  readonly #result: string
  /** By the names in the stage's text. */
  readonly #resources = new Map<string, Node>()
  readonly #attributes = new Map<EmbeddedVariable, Node>()

  constructor(build: Build, stage: Stage, result: string, type: string) {
    super(type)
    this.#build = build
    this.#stage = stage
    this.#result = result
  }

  override setup(nodeBuilder: NodeBuilder): null {
    const builder = nodeBuilder as Builder
    const { pipeline } = this.#build
    const stage = this.#stage
    for (const { name, words } of stage.arrays)
      this.#resources.set(name, buffer(words, 'uvec4', words.length / 4).setName(name))
    for (const slot of stage.slots) this.#resources.set(slot.entry.name, this.#textureNode(slot, builder))
    if (stage === pipeline.vertex) {
      const isMoved = !movesVerticesItself(pipeline.attributes, builder.object)
      for (const each of pipeline.attributes) this.#attributes.set(each.input, attributeNode(each, builder, isMoved))
    }
    // A node that the app gave is set up too, so that the pass behind it draws first.
    const sources = stage.slots.map(({ source }) => source).filter((source) => source && 'isTextureNode' in source)
    const properties = builder.getNodeProperties(this)
    const children = [...sources, ...this.#resources.values(), ...this.#attributes.values()]
    children.forEach((child, index) => (properties[`child${index}`] = child))
    return null
  }

  override generate(nodeBuilder: NodeBuilder): string {
    const builder = nodeBuilder as Builder
    const stage = this.#stage
    const { inputs, outputs, entry } = stage.embedding
    const { pipeline, language } = this.#build
    const isVertex = stage === pipeline.vertex
    const line = (statement: string): void => builder.addLineFlowCode(`${statement}\n`, this)
    code([...this.#declareResources(builder), stage.code].join('\n')).build(builder)

    for (const [input, node] of this.#attributes) line(`${input.name} = ${widened(node, input.component, builder)};`)
    for (const { name, builtin } of inputs) if (builtin) line(`${name} = ${this.#readBuiltin(builtin, builder)};`)
    for (const varying of isVertex ? [] : pipeline.varyings)
      line(`${varying.input.name} = ${this.#varying(varying, builder)};`)
    stage.factAssignments(language === 'wgsl' ? '.value' : '').forEach(line)
    line(`${entry}();`)
    for (const varying of isVertex ? pipeline.varyings : [])
      line(`${this.#varying(varying, builder)} = ${varying.output.name};`)
    for (const { name, builtin } of outputs) if (builtin === 'FragDepth') line(`${builder.getFragDepth()} = ${name};`)
    return this.#result
  }

  #textureNode(slot: TextureSlot, builder: Builder): TextureNode {
    const { name, dimension, use } = slot.entry
    const value = slot.texture!
    let node: TextureNode = texture(value, vec2(0))
    if (dimension === 'cube') node = cubeTexture(value as CubeTexture, vec3(0)) as unknown as TextureNode
    if (dimension === '3d') node = texture3D(value, vec3(0))
    // Else three gives one name to all the nodes of a texture.
    Object.assign(node.setName(name), { mergeable: false })
    if (use !== 'load') builder.addSamplerNode(node)
    this.#build.textureNodes.set(slot, node)
    return node
  }

  /** Gives macros for the resources that three names itself, as it does with the buffers of GLSL. */
  #declareResources(builder: Builder): string[] {
    const macros: string[] = []
    for (const { entry } of this.#stage.slots) {
      if (entry.use === 'compare') this.#resources.get(entry.name)!.build(builder, 'samplerComparison')
    }
    for (const [name, node] of this.#resources) {
      const declared = node.build(builder, 'property') as string
      if (this.#build.language === 'glsl' && declared !== name) macros.push(`#define ${name} ${declared}`)
    }
    return macros
  }

  #readBuiltin(builtin: string, builder: Builder): string {
    if (builtin === 'VertexIndex') return builder.getVertexIndex()
    if (builtin === 'InstanceIndex') return builder.getInstanceIndex()
    // To draw back faces, three calls them the front.
    if (builtin === 'FrontFacing') return builder.material.side === BackSide ? 'false' : builder.getFrontFacing()
    if (this.#build.language === 'glsl') return this.#stage.pixelPosition()
    return builder.getBuiltin('position', 'fragCoord', 'vec4<f32>')
  }

  #varying(varying: Varying, builder: Builder): string {
    const { name, input } = varying
    const qualifiers = input.interpolation === 'centroid' ? ['perspective', 'centroid'] : [input.interpolation]
    const declared = builder.getVaryingFromNode(
      this.#build.varyingKeys.get(varying)!,
      name,
      vectorType(input),
      ...qualifiers,
    )
    declared.needsInterpolation = true
    return builder.getPropertyName(declared)
  }
}
