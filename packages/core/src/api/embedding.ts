/**
 * With the option `embedded`, a vertex or fragment shader is a function that an engine's own shader calls. The engine
 * fills the input variables, calls `entry`, and reads the output variables. Every `name` in here is one of the text.
 */
import type { GlslSource } from './glsl.ts'

export interface Embedding {
  /** It takes and returns nothing. */
  entry: string
  /** Only those that are read. */
  inputs: EmbeddedVariable[]
  outputs: EmbeddedVariable[]
  buffers: EmbeddedBuffer[]
  textures: EmbeddedTexture[]
  /** The members of constant buffers that a vector is multiplied by: as in `mul(M, v)`, and as in `mul(v, M)`. */
  products: { matrixFirst: string[]; vectorFirst: string[] }
}

export type ComponentType = 'float' | 'int' | 'uint'

/** The text declares it. A builtin has its own type, and each location is a vector of four components. */
export interface EmbeddedVariable {
  name: string
  component: ComponentType | 'bool'
  /** SPIR-V's name, such as `FragCoord`. */
  builtin?: string
  location?: number
  /** As written in the HLSL. */
  semantic?: string
  /** The name of the parameter or member in the HLSL. */
  label: string
  /** Which row of a matrix, or element of an array, it is. */
  part?: number
  /** The text makes up for `noperspective` itself, so the engine interpolates such a varying like any other. */
  interpolation?: 'flat' | 'centroid'
  isNoPerspective?: boolean
}

/**
 * A constant buffer, which the engine declares as an array of vectors of four `uint`. In WGSL, the array is the member
 * `value` of a struct.
 */
export interface EmbeddedBuffer extends GlslSource {
  name: string
  vectors: number
}

/** A texture with one of its samplers, which the engine declares. In WGSL, the sampler is `NAME_sampler`. */
export interface EmbeddedTexture extends GlslSource {
  name: string
  dimension: '2d' | '2d-array' | '3d' | 'cube'
  component: ComponentType
  use: 'load' | 'sample' | 'compare'
  sampler?: GlslSource
  /** For a buffer that is only read, as in `GlslDataTexture`. */
  holds?: 'bytes' | 'texels'
  /** The `uint` variables that the text declares, and the engine fills. */
  facts: Partial<Record<TextureFact, string>>
}

/** `isFlipped` is 1 where the shader is to take the last row for the first. `length` is as in `GlslDataTexture`. */
export type TextureFact = 'isFlipped' | 'levels' | 'length'
