/** HLSL materials for three's `WebGPURenderer`, on WebGPU and on its WebGL fallback. */
import type { Texture, TextureNode } from 'three/webgpu'
import type { MaterialOptions, Program, Values as SharedValues } from '../shared/types.ts'
import { HlslNodeMaterial } from './material.ts'

export { type FunctionResult, toNode } from './to-node.ts'
export type { HlslNodeMaterial, MaterialOptions, Program }

/** Uniforms and resources by their HLSL names. They are exact with the option `dts`. */
export type Values<P> = SharedValues<P, Texture | TextureNode>

/** A pixel shader alone gives a full-screen material, whose `asPass` is a node for post-processing. */
export function createMaterial<P extends Program>(
  program: P,
  values: Partial<Values<NoInfer<P>>> = {},
  options: MaterialOptions = {},
): HlslNodeMaterial<Values<P>> {
  return new HlslNodeMaterial({ program, values, options })
}
