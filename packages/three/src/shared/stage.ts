import type { Embedding, TextureFact } from '@unplugin-hlsl/core/api'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import type { StageCode } from './program.ts'
import { type Backend, TextureSlot } from './texture-slot.ts'
import type { Uniforms } from './uniforms.ts'

/** A uniform array of vectors of four `uint`. */
export interface WordArray {
  name: string
  words: Uint32Array
}

interface Fact {
  variable: string
  fact: TextureFact
  slot: TextureSlot
}

/** One stage's text, with all that three has to bind for it. */
export class Stage {
  readonly code: string
  readonly embedding: Embedding
  readonly arrays: WordArray[]
  readonly slots: TextureSlot[]
  private readonly facts: Fact[]
  /** The target's height, and then the facts about textures. */
  private readonly factArray: WordArray

  constructor({ code, embedding }: StageCode, shader: Shader, uniforms: Uniforms) {
    this.code = code
    this.embedding = embedding
    this.slots = embedding.textures.map((entry) => {
      return new TextureSlot(entry, uniforms.inputOf(shader, entry.resource), shader.reflection.resources)
    })
    this.arrays = embedding.buffers.map(({ name, resource, vectors }) => {
      return { name, words: new Uint32Array(uniforms.inputOf(shader, resource).bytes!.buffer, 0, 4 * vectors) }
    })
    this.facts = this.slots.flatMap((slot) => {
      return Object.entries(slot.entry.facts).map(([fact, variable]) => ({ variable, fact: fact as TextureFact, slot }))
    })
    const words = new Uint32Array(4 * Math.ceil((this.facts.length + 1) / 4))
    this.factArray = { name: `${embedding.entry}_facts`, words }
    if (this.facts.length > 0 || embedding.inputs.some(({ builtin }) => builtin === 'FragCoord')) {
      this.arrays.push(this.factArray)
    }
  }

  /** `arrayMember` follows the name of a uniform array. */
  factAssignments(arrayMember: string): string[] {
    return this.facts.map(({ variable }, index) => `${variable} = ${this.factAt(index + 1, arrayMember)};`)
  }

  /** In GLSL, where y grows upwards. */
  pixelPosition(): string {
    return `vec4(gl_FragCoord.x, float(${this.factAt(0, '')}) - gl_FragCoord.y, gl_FragCoord.zw)`
  }

  updateFacts(targetHeight: number, backend: Backend, isFullScreen: boolean): void {
    const { words } = this.factArray
    words[0] = targetHeight
    this.facts.forEach(({ fact, slot }, index) => (words[index + 1] = slot.fact(fact, backend, isFullScreen)))
  }

  private factAt(index: number, arrayMember: string): string {
    return `${this.factArray.name}${arrayMember}[${Math.floor(index / 4)}][${index % 4}]`
  }
}
