import { passTexture } from 'three/tsl'
import {
  HalfFloatType,
  Node,
  type NodeFrame,
  type NodeMaterial,
  NodeUpdateType,
  type PassNode,
  QuadMesh,
  RendererUtils,
  RenderTarget,
  type TextureNode,
  Vector2,
} from 'three/webgpu'

const size = /*#__PURE__*/ new Vector2()

/** Draws a material over a texture of the screen's size, once in each frame, so that passes can be chained. */
export class ScreenPassNode extends Node {
  readonly #quad: QuadMesh
  readonly #target = new RenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false })

  constructor(material: NodeMaterial) {
    super('void')
    this.#quad = new QuadMesh(material)
    this.#quad.name = material.name
    this.updateBeforeType = NodeUpdateType.FRAME
    material.addEventListener('dispose', () => this.#target.dispose())
  }

  getTextureNode(): TextureNode {
    return passTexture(this as unknown as PassNode, this.#target.texture)
  }

  override updateBefore(frame: NodeFrame): undefined {
    const renderer = frame.renderer!
    renderer.getDrawingBufferSize(size)
    this.#target.setSize(size.x, size.y)
    const state = RendererUtils.resetRendererState(renderer, undefined as never)
    renderer.setRenderTarget(this.#target)
    this.#quad.render(renderer)
    RendererUtils.restoreRendererState(renderer, state)
  }
}
