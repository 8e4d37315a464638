/** The options and the reflection of the GLSL ES 3.00 that WebGL2 takes. */

import type { Embedding } from './embedding.ts'

/** What an engine may need otherwise. */
export interface GlslOptions {
  /** Constant buffers as std140 blocks, or each number, vector and matrix as a uniform of its own. @default 'blocks' */
  uniforms?: 'blocks' | 'loose'
  /**
   * Whose conventions `SV_Position` follows as it leaves the vertex shader. Direct3D's is converted: its depth is
   * remapped, and its y follows `topRowFirst`. With `gl` it is passed on as it is. @default 'direct3d'
   */
  clipSpace?: 'direct3d' | 'gl'
  /** The names of vertex attributes by semantic, such as `{ POSITION0: 'position' }`. */
  attributeNames?: Record<string, string>
  /** The names of varyings by semantic. Such a varying has the width that the HLSL gives it. */
  varyingNames?: Record<string, string>
  /** The names of loose uniforms and textures, by their names in the HLSL. */
  uniformNames?: Record<string, string>
  /** Names that the text must leave free, because the engine declares them. */
  reservedNames?: string[]
}

/** Every `name` in here is one of the GLSL. Only what the stage uses is listed, apart from its inputs and outputs. */
export interface GlslReflection {
  /** For `getExtension`, before the text is compiled. */
  extensions: string[]
  /** Attributes in a vertex shader, else varyings. */
  inputs: GlslVariable[]
  /** Varyings in a vertex shader, else colour targets. */
  outputs: GlslVariable[]
  blocks: GlslBlock[]
  /** With `uniforms: 'loose'`, these stand in for the blocks. */
  uniforms: GlslUniform[]
  samplers: GlslSampler[]
  dataTextures: GlslDataTexture[]
  /** A specialization constant is set by defining its macro, as a literal of its type, after the first line. */
  constants: { id: number; macro: string }[]
  /**
   * A `bool` uniform. Set it when drawing to a texture, whose first row is then the top one, as in Direct3D; that also
   * reverses the winding of triangles. Leave it false for a canvas.
   */
  topRowFirst?: string
  /** A `float` uniform: the target's height in pixels. It is read only where `topRowFirst` is false. */
  targetHeight?: string
  /** How many clip distances a vertex shader writes. Each works only while `CLIP_DISTANCEn_WEBGL` is enabled. */
  clipDistances?: number
  /** With `embedded` on. It stands in for the lists above. */
  embedding?: Embedding
  parts: GlslParts
}

/** Where each part of the text starts. It ends where the next starts, and the `#version` line comes before all. */
export interface GlslParts {
  /** Extensions and precisions. */
  directives: number
  declarations: number
  functions: number
  main: number
}

/** An array has an entry for each element, and a matrix one for each row, unless it is an attribute. */
export interface GlslVariable {
  name: string
  /** Such as `vec3`. A varying has four components, so that stages link whichever of them each one uses. */
  type: string
  /** In upper case and with its index, such as `TEXCOORD0`. */
  semantic?: string
  /** As in the `inputs` or `outputs` of the whole reflection. A varying's is not in the text. */
  location: number
  /** Of a varying, such as `flat`. Direct3D takes a flat value from the first vertex, and WebGL from the last. */
  interpolation?: string
}

/** A resource of the reflection, or its push constants. */
export interface GlslSource {
  /** By its name in the HLSL. */
  resource: string
  /** In an array of resources, counted in row-major order. */
  element?: number
}

/** It takes the same bytes as in every other target. */
export interface GlslBlock extends GlslSource {
  /** For `getUniformBlockIndex`. It differs between the stages. */
  name: string
  /** The fewest bytes that may be bound: a multiple of 16. */
  size: number
}

/** A number, vector or matrix in a constant buffer. Within arrays, even arrays of structs, it is one flat array. */
export interface GlslUniform extends GlslSource {
  name: string
  /** Of one element. A `bool` is a `uint`. A matrix has the HLSL's columns as its own, so `float3x4` is `mat4x3`. */
  type: string
  /** The members that lead to it, such as `['lights', 'color']`. */
  path: string[]
  /** Of the first element, among the buffer's bytes. */
  offset: number
  /** The arrays around it, outermost first. */
  arrays: { length: number; stride: number }[]
  /** For a matrix: the bytes from one column to the next, and from one row to the next. */
  matrix?: { columnStride: number; rowStride: number }
}

/** A texture with one of the samplers that it is used with. */
export interface GlslSampler extends GlslSource {
  name: string
  /** Such as `sampler2D`, `usampler3D` or `sampler2DArrayShadow`. A 1D texture is a 2D one of one row. */
  type: string
  /** Absent for a texture that is only loaded from, and for Direct3D 9's, which is its own sampler. */
  sampler?: GlslSource
  /** It is sampled, not only loaded from or measured. */
  isSampled: boolean
  /** A `uint` uniform: the number of mip levels. Left at 0, it stands for a full chain. */
  levels?: string
}

/** A buffer that is only read, as a 2D texture of any width, filled row by row. */
export interface GlslDataTexture extends GlslSource {
  name: string
  /** `usampler2D`, or for a typed buffer whichever its elements need. */
  type: string
  /**
   * `bytes` are those of a structured or byte-address buffer, 16 in each texel of an `RGBA32UI` texture. `texels` are the
   * elements of a typed buffer, in any format that suits `type`.
   */
  holds: 'bytes' | 'texels'
  /** A `uint` uniform: how many bytes or texels the buffer has. */
  length?: string
}
