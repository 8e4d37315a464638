import type { Reflection } from '../../core/src/api/reflection.ts'

/** An imported shader: its SPIR-V words, with the rest attached. */
export interface Shader extends Uint32Array {
  reflection: Reflection
  /** Only with the `wgsl` option on. */
  wgsl: string
}
