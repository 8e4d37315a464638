/** HLSL materials for three's `WebGLRenderer`. */
import type { MaterialOptions, Program, Values } from './shared/types.ts'
import { HlslMaterial } from './webgl/material.ts'

export type { HlslMaterial, MaterialOptions, Program, Values }

/** A pixel shader alone gives a full-screen material, which a `ShaderPass` takes. */
export function createMaterial<P extends Program>(
  program: P,
  values: Partial<Values<NoInfer<P>>> = {},
  options: MaterialOptions = {},
): HlslMaterial<Values<P>> {
  return new HlslMaterial({ program, values, options })
}
