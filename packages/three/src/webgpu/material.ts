import { fail } from '@unplugin-hlsl/runtime/errors'
import { convertToTexture, expression, outputStruct, positionLocal, vec4 } from 'three/tsl'
import {
  Material,
  type Mesh,
  Node,
  type NodeBuilder,
  type NodeFrame,
  NodeMaterial,
  NodeUpdateType,
  type TextureNode,
  Vector2,
} from 'three/webgpu'
import { movesVerticesItself } from '../shared/attributes.ts'
import type { LinkedProgram, Pipeline } from '../shared/linked-program.ts'
import { applyState } from '../shared/pass-state.ts'
import { located } from '../shared/program.ts'
import { type Recipe, Shading } from '../shared/shading.ts'
import { backendOf, type Builder, gpuOf, languageOf } from './builder.ts'
import { ScreenPassNode } from './screen-pass.ts'
import { type Build, StageNode, vectorType } from './stage-node.ts'

const size = /*#__PURE__*/ new Vector2()

export class HlslNodeMaterial<Values = Record<string, unknown>> extends NodeMaterial {
  readonly #shading: Shading
  readonly #reported = new Set<string>()
  #edits = 0
  #builtFor = ''

  constructor(recipe: Recipe) {
    super()
    this.#shading = new Shading(recipe, ['wgsl', 'glsl'], (before) => this.#load(before))
    this.#shading.onNewInput = () => this.#rebuildIfStale()
    this.name = this.#shading.linked.name
    this.fog = false
    // Each build makes its own. Whether a material has them is part of the key to its shaders, so that must not change.
    this.vertexNode = this.outputNode = vec4(0)
    this.#load()
  }

  /** Uniforms and resources, by their names in the HLSL. Assigning an object sets those that it has. */
  get values(): Values {
    return this.#shading.values as Values
  }

  set values(values: Partial<Values>) {
    Object.assign(this.#shading.values, values)
  }

  /** A node for post-processing, which draws this material over the screen. Its first texture with no value is `picture`. */
  asPass(picture?: Node): TextureNode {
    this.#shading.picture = picture && convertToTexture(picture)
    this.#shading.refresh()
    this.#rebuildIfStale()
    return new ScreenPassNode(this).getTextureNode()
  }

  override customProgramCacheKey(): string {
    return `${this.uuid} ${this.#builtFor}`
  }

  override setup(nodeBuilder: NodeBuilder): void {
    const builder = nodeBuilder as Builder
    const { linked } = this.#shading
    const language = languageOf(builder.renderer)
    linked.watch(gpuOf(builder.renderer), language)
    const pipeline = linked.pipelines[language]!
    const varyingKeys = new Map(pipeline.varyings.map((varying) => [varying, new Node()]))
    const build: Build = { pipeline, language, textureNodes: new Map(), varyingKeys }
    const isDrawable = this.#isDrawable(build, builder)
    const position = pipeline.vertex.embedding.outputs.find(({ builtin }) => builtin === 'Position')!
    const vertex = isDrawable ? new StageNode(build, pipeline.vertex, position.name, 'vec4') : vec4(0)

    const updater = new Node('void')
    updater.updateType = NodeUpdateType.OBJECT
    updater.update = (frame) => {
      try {
        this.#update(build, frame)
        // The geometry has since got what it lacked.
        if (!isDrawable) this.#load(linked)
      } catch (error) {
        this.#report(error as Error)
      }
      return undefined
    }
    updater.generate = () => ''
    this.vertexNode = (vertex as Node).bypass(updater)
    this.outputNode = isDrawable ? colorsOf(build) : vec4(0)
    super.setup(builder)
  }

  override setupPosition(nodeBuilder: NodeBuilder): Node {
    const { object, renderer } = nodeBuilder as Builder
    const { attributes } = this.#shading.linked.pipelines[languageOf(renderer)]!
    return movesVerticesItself(attributes, object) ? positionLocal : super.setupPosition(nodeBuilder)
  }

  override clone(): this {
    return Material.prototype.copy.call(new HlslNodeMaterial(this.#shading.recipe()), this) as this
  }

  override dispose(): void {
    this.#shading.linked.dispose()
    super.dispose()
  }

  #load(before?: LinkedProgram): void {
    applyState(this, this.#shading.linked, before)
    this.#reported.clear()
    this.#edits++
    this.#rebuildIfStale()
  }

  /** three declares a texture by what it is, so one of another kind needs another shader. */
  #rebuildIfStale(): void {
    const { linked } = this.#shading
    const key = `${this.#edits} ${linked.missing()} ${kindsOfTextures(linked.pipelines.wgsl!)}`
    if (key === this.#builtFor) return
    this.#builtFor = key
    this.needsUpdate = true
  }

  /** An error that is thrown through this renderer leaves it drawing to a target of its own for good. */
  #report(error: Error): void {
    if (!this.#reported.has(error.message)) reportError(error)
    this.#reported.add(error.message)
  }

  #isDrawable({ language }: Build, { object, geometry }: Builder): boolean {
    try {
      this.#shading.linked.check(language, object, geometry)
      return true
    } catch {
      return false
    }
  }

  #update({ language, textureNodes }: Build, frame: NodeFrame): void {
    const [renderer, object, camera] = [frame.renderer!, frame.object as Mesh, frame.camera!]
    const { linked } = this.#shading
    if ('isArrayCamera' in camera)
      fail("an HLSL material has one camera's matrices; for an ArrayCamera use WebGLRenderer")
    this.#shading.refresh()
    linked.check(language, object, object.geometry)
    if (language === 'wgsl') checkDepthTextures(linked.pipelines.wgsl!)

    const target = renderer.getRenderTarget()
    if (target === null) renderer.getDrawingBufferSize(size)
    else size.set(target.width, target.height)
    linked.update({ object, camera, size }, backendOf(renderer))
    for (const [slot, node] of textureNodes) node.value = slot.texture!
  }
}

function checkDepthTextures({ slots }: Pipeline): void {
  for (const { entry, texture } of slots) {
    const isMultisampled = 'isDepthTexture' in texture! && (texture.renderTarget?.samples ?? 0) > 1
    if (isMultisampled && entry.use !== 'load') {
      fail(`WebGPU cannot sample the antialiased depth in ${entry.resource}; use Load, or give its pass { samples: 0 }`)
    }
  }
}

function kindsOfTextures({ slots }: Pipeline): string[] {
  return slots.map(({ source, texture }) => {
    const node = source && 'isTextureNode' in source ? (source as unknown as Node).id : ''
    return `${node} ${texture?.type} ${texture && 'isDepthTexture' in texture} ${texture?.renderTarget?.samples}`
  })
}

/** The first colour calls the pixel shader, and the others only name their variables. */
function colorsOf(build: Build): Node {
  const { fragment } = build.pipeline
  const targets = located(fragment.embedding.outputs)
  const count = Math.max(1, ...targets.map(({ location }) => location! + 1))
  const colors = Array.from({ length: count }, (_, location): Node => {
    const target = targets.find((each) => each.location === location)
    const type = target ? vectorType(target) : 'vec4'
    const value = target?.name ?? (build.language === 'wgsl' ? 'vec4f()' : 'vec4(0.0)')
    return location === 0 ? new StageNode(build, fragment, value, type) : expression(value, type)
  })
  return count === 1 ? colors[0] : outputStruct(...colors)
}
