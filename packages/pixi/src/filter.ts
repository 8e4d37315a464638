import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import {
  AlphaFilter,
  Filter,
  type FilterOptions,
  type FilterSystem,
  type Renderer,
  RendererType,
  type RenderSurface,
  type Texture,
  type WebGLRenderer,
  type WebGPURenderer,
} from 'pixi.js'
import { ExactTextures } from './exact-textures.ts'
import { FilterInputs, type FilterValues } from './inputs.ts'
import type { Draw, Pass } from './pass.ts'
import { checkSupport } from './support.ts'
import { createWebglPass } from './webgl-pass.ts'
import { createWebgpuPass } from './webgpu-pass.ts'

export type HlslFilterOptions = Pick<
  FilterOptions,
  'blendMode' | 'resolution' | 'padding' | 'antialias' | 'clipToViewport'
>

/**
 * The shader sees what a full-screen pass does in Direct3D: a texture that is exactly the filtered area, and a target of
 * the same size. Where PixiJS's own differ in a way that the shader could tell, the picture is copied.
 */
export class HlslFilter<S extends Shader = Shader> extends Filter {
  /** By the names of the HLSL. They start from its initialisers, and are read at each draw. */
  readonly values: FilterValues<S>
  private readonly shader: Shader
  private readonly inputs: FilterInputs
  private readonly passes = new Map<Renderer, Pass>()
  private readonly copier = new AlphaFilter({ alpha: 1 })
  private readonly exactInputs = new ExactTextures()
  private readonly exactOutputs = new ExactTextures()

  constructor(shader: S, values: FilterValues<S>, options: HlslFilterOptions) {
    checkSupport(shader)
    super({ ...options, compatibleRenderers: RendererType.BOTH })
    this.shader = shader
    this.inputs = new FilterInputs(shader)
    const checked = new Proxy(this.inputs.defaults(), {
      set: (held, name: string, value) => {
        this.inputs.set(name, value)
        return Reflect.set(held, name, value)
      },
    })
    this.values = Object.assign(checked, values)
  }

  override apply(system: FilterSystem, pooled: Texture, output: RenderSurface, clears: boolean): void {
    const { renderer } = system
    // An array or a point may have changed in place.
    for (const [name, value] of Object.entries(this.values)) this.inputs.set(name, value)
    const input = this.exactCopyOf(system, pooled)
    this.inputs.filtered = input.source
    const pass = this.passFor(renderer)
    const { blendMode } = this
    if (this.shader.reflection.glsl!.topRowFirst === undefined)
      return pass.draw(system, { input, output, clears, blendMode })

    const drawn = this.exactOutputs.like(input, renderer.tick)
    pass.draw(system, { input, output: drawn, clears: true, blendMode: 'normal' })
    this.copy(system, { input: drawn, output, clears, blendMode })
  }

  private exactCopyOf(system: FilterSystem, input: Texture): Texture {
    const { frame, source } = input
    if (frame.width === source.width && frame.height === source.height) return input
    const output = this.exactInputs.like(input, system.renderer.tick)
    this.copy(system, { input, output, clears: true, blendMode: 'normal' })
    return output
  }

  private copy(system: FilterSystem, { input, output, clears, blendMode }: Draw): void {
    this.copier.blendMode = blendMode
    this.copier.apply(system, input, output, clears)
  }

  private passFor(renderer: Renderer): Pass {
    if (!this.passes.has(renderer)) {
      const { shader, inputs } = this
      const isWebgl = renderer.type === RendererType.WEBGL
      this.passes.set(
        renderer,
        isWebgl
          ? createWebglPass(shader, inputs, renderer as WebGLRenderer)
          : createWebgpuPass(shader, inputs, renderer as WebGPURenderer),
      )
      renderer.runners.contextChange.add(this)
    }
    return this.passes.get(renderer)!
  }

  /** A renderer calls this when it has a new context, in which nothing that a pass made is left. */
  contextChange(): void {
    for (const pass of this.passes.values()) pass.destroy()
    this.passes.clear()
  }

  override destroy(): void {
    for (const renderer of this.passes.keys()) renderer.runners.contextChange?.remove(this)
    this.contextChange()
    for (const part of [this.copier, this.inputs, this.exactInputs, this.exactOutputs]) part.destroy()
    super.destroy()
  }
}

/** The shader's first texture is the filter's input, and `TEXCOORD0` runs from 0 to 1 across it. */
export function createFilter<S extends Shader>(
  shader: S,
  values: FilterValues<NoInfer<S>> = {} as FilterValues<S>,
  options: HlslFilterOptions = {},
): HlslFilter<S> {
  return new HlslFilter(shader, values, options)
}
