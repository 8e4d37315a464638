import type { Reflection } from '@unplugin-hlsl/core/api'

/** An imported shader: its SPIR-V words, with the rest attached. */
export interface Shader extends Uint32Array {
  reflection: Reflection
  /** Only with the `wgsl` option on. */
  wgsl: string
}
