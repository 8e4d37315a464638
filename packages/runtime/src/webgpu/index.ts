export { createPacker, type Packer } from '../pack.ts'
export type { Program } from '../program.ts'
export { samplerDescriptor } from '../sampler-state.ts'
export type { Shader, Values } from '../shader-types.ts'
export { createAtomicTexture, type AtomicTexture } from './atomic-texture.ts'
export { requiredFeatures, requiredLimits } from './device.ts'
export {
  createComputePipeline,
  createRenderPipeline,
  type Pipeline,
  type PipelineOptions,
  type RenderOptions,
} from './pipeline.ts'
