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
export {
  bindGroupLayoutEntries,
  createLayout,
  requiredFeatures,
  type BoundResource,
  type LayoutOverrides,
  type Resources,
  type ShaderLayout,
} from './webgpu.ts'
