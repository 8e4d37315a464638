// The types of any shader. The `dts` option writes exact ones, which take their place.

declare module '*.hlsl' {
  type Shader = import('./types/unplugin/shader.js').Shader

  const shader: Shader
  export default shader
  export const spirv: Uint32Array
  export const reflection: Shader['reflection']
  /** Only with the `wgsl` option on. */
  export const wgsl: string
  /** Only with the `glsl` option on. */
  export const glsl: string

  export const vertex: Shader
  export const fragment: Shader
  export const techniques: import('./types/unplugin/shader.js').Techniques
  export const variants: import('./types/unplugin/shader.js').Variants

  // An ambient module cannot export every name, so these are the customary ones for entry points.
  export const main: Shader
  export const VSMain: Shader
  export const PSMain: Shader
  export const CSMain: Shader
}

declare module '*.fx' {
  export * from '*.hlsl'
  export { default } from '*.hlsl'
}

// A pattern can have only one star, so an import with a query is known by its ending: './x.hlsl?entry=Blur&hlsl'.
declare module '*&hlsl' {
  export * from '*.hlsl'
  export { default } from '*.hlsl'
}

// Functions have any names, which only these forms allow. Their values are of the type `any`.
declare module '*?functions'
declare module '*&functions'
