/// <reference types="@webgpu/types" />
/** What to ask for in `requestDevice`. */
import type { Shader } from '../shader-types.ts'

export function requiredFeatures(shaders: readonly Shader[]): GPUFeatureName[] {
  return [...new Set(shaders.flatMap(({ reflection }) => reflection.webgpu?.features ?? []))] as GPUFeatureName[]
}

/** The limits that a shader needs above WebGPU's defaults. */
export function requiredLimits(shaders: readonly Shader[]): Record<string, number> {
  const limits: Record<string, number> = {}
  for (const { reflection } of shaders) {
    for (const [name, value] of Object.entries(reflection.webgpu?.limits ?? {})) {
      limits[name] = Math.max(value, limits[name] ?? 0)
    }
  }
  return limits
}
