/// <reference types="@webgpu/types" />
import type { SamplerState } from '@unplugin-hlsl/core/api'
import { fail } from './errors.ts'

/** Throws for what neither WebGPU nor WebGL2 can do, since the picture would differ. */
export function checkSamplerState(state: Partial<SamplerState>, name: string): void {
  const lacking = state.lodBias
    ? 'lodBias'
    : /border|mirror-once/.exec(`${state.addressModeU}${state.addressModeV}${state.addressModeW}`)
  if (lacking) fail(`browsers have no ${lacking}; set another sampler for ${name}`)
}

/** For `createSampler`, from the `samplerState` of a resource. */
export function samplerDescriptor(state: SamplerState, label = 'it'): GPUSamplerDescriptor {
  checkSamplerState(state, label)
  return { label, ...(state as GPUSamplerDescriptor) }
}
