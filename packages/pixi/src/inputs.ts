/** A filter's values by their HLSL names, and the PixiJS objects that stand for them in a draw. */
import type { Member } from '@unplugin-hlsl/core/api'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { checkSamplerState } from '@unplugin-hlsl/runtime/sampler-state'
import type { Shader, Values } from '@unplugin-hlsl/runtime/shader-types'
import { bytesOf, createValueStore, type Input, type ValueStore } from '@unplugin-hlsl/runtime/values'
import {
  Buffer,
  BufferResource,
  BufferUsage,
  Color,
  ObservablePoint,
  Point,
  Texture,
  TextureSource,
  TextureStyle,
  type TextureStyleOptions,
} from 'pixi.js'
import { isTexture } from './support.ts'

type PlainValues<S extends Shader> = Values<S, Texture | TextureSource | TextureStyle>
type PixiVector = Color | Point | ObservablePoint

/** Exact with `dts` on. A vector may also be a `Color` or a `Point`. */
export type FilterValues<S extends Shader> = {
  [Name in keyof PlainValues<S>]: PlainValues<S>[Name] | (number[] extends PlainValues<S>[Name] ? PixiVector : never)
}

export class FilterInputs {
  readonly all: readonly Input[]
  /** What the filter is applied to. It stands for the shader's first texture. */
  filtered: TextureSource = Texture.EMPTY.source
  private readonly shader: Shader
  private readonly store: ValueStore
  private readonly members: Map<string, Member>
  private readonly firstTexture: string | undefined
  private readonly buffers = new Map<Input, BufferResource>()
  private readonly declaredStyles = new Map<Input, TextureStyle>()

  constructor(shader: Shader) {
    const { resources } = shader.reflection
    this.shader = shader
    this.store = createValueStore([shader], { placeOf: ({ name, webgpu }) => webgpu && name, isBuffer: () => false })
    this.all = this.store.inputs
    this.firstTexture = resources.find(isTexture)?.name
    const blocks = resources.filter(({ name, layout }) => layout?.type === name)
    this.members = new Map(blocks.flatMap(({ layout }) => layout!.members ?? []).map((each) => [each.name, each]))
  }

  defaults(): Record<string, unknown> {
    const initialised = [...this.members.values()].filter((member) => member.default !== undefined)
    return Object.fromEntries(initialised.map((member) => [member.name, structuredClone(member.default)]))
  }

  set(name: string, value: unknown): void {
    if (name === this.firstTexture) fail(`${name} is the first texture, so it is the filter's input and takes no value`)
    this.store.set({ [name]: this.plain(name, value) })
  }

  private plain(name: string, value: unknown): unknown {
    if (value instanceof Point || value instanceof ObservablePoint) return [value.x, value.y]
    if (!(value instanceof Color)) return value
    return this.members.get(name)?.type.endsWith('3') ? value.toRgbArray() : value.toArray()
  }

  named(name: string): Input {
    return this.all.find(({ declaration }) => declaration.name === name)!
  }

  /** It holds our bytes, since PixiJS's own groups of uniforms would lay them out by WGSL's rules. */
  bufferOf(input: Input): BufferResource {
    const data = new Uint32Array(bytesOf(input).buffer)
    let resource = this.buffers.get(input)
    if (resource === undefined) {
      const buffer = new Buffer({ data, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST })
      resource = new BufferResource({ buffer, size: data.byteLength })
      this.buffers.set(input, resource)
    }
    if (input.isChanged) resource.buffer.update()
    input.isChanged = false
    return resource
  }

  textureOf({ declaration: { name }, given }: Input): TextureSource {
    if (name === this.firstTexture) return this.filtered
    if (given instanceof TextureSource) return given
    if (!(given instanceof Texture)) return fail(`${name} is missing: it takes a Texture`)
    const { source, frame } = given
    if (frame.width !== source.width || frame.height !== source.height) {
      fail(`${name} is a part of an atlas, and the shader would read all of that; give it a texture of its own`)
    }
    return source
  }

  /** The one that was given, else the state in the HLSL, else the style of the first texture that it samples. */
  styleOf(input: Input): TextureStyle {
    const { declaration, given } = input
    if (given instanceof TextureStyle) return given
    if (given !== undefined && !isTexture(declaration)) fail(`${declaration.name} takes a TextureStyle`)
    if (declaration.samplerState !== undefined) return this.declaredStyleOf(input)
    const pair = this.shader.reflection.glsl!.samplers.find(({ sampler }) => sampler?.resource === declaration.name)
    if (pair === undefined && !isTexture(declaration)) return this.filtered.style
    return this.textureOf(pair === undefined ? input : this.named(pair.resource)).style
  }

  private declaredStyleOf(input: Input): TextureStyle {
    const { name, samplerState } = input.declaration
    if (!this.declaredStyles.has(input)) {
      checkSamplerState(samplerState!, name)
      this.declaredStyles.set(input, new TextureStyle(samplerState as TextureStyleOptions))
    }
    return this.declaredStyles.get(input)!
  }

  destroy(): void {
    for (const resource of this.buffers.values()) resource.destroy(true)
  }
}
