export { createPacker, type Packer } from './pack.ts'
export type { BufferName, BufferValue, ResourceName, Shader } from './shader-types.ts'
export { checkVaryings } from './varyings.ts'
export { vertexBuffers, type VertexOptions } from './vertex.ts'
export {
  vulkanLayout,
  vulkanVertexInput,
  type VulkanBinding,
  type VulkanLayout,
  type VulkanVertexInput,
} from './vulkan.ts'
export { createAtomicTexture, type AtomicTexture } from './webgpu/atomic-texture.ts'
export { requiredFeatures, requiredLimits } from './webgpu/device.ts'
export { bindGroupLayoutEntries, type LayoutOverrides } from './webgpu/layout-entries.ts'
export { createLayout, type BoundResource, type Resources, type ShaderLayout } from './webgpu/layout.ts'
