import type { StateSupport } from '../binder.ts'
import { passStateCalls } from './pass-state.ts'
import { createSampler } from './sampler.ts'

export { createSampler, type SamplerDescriptor } from './sampler.ts'
export { createTarget, type OwnTarget, type TargetOptions } from './target.ts'

/** For the option `states` of `createProgram`, which then follows the pass and sampler states of an effect file. */
export const effectStates: StateSupport = { passStateCalls, createSampler }
