/** What a device must enable to run a module. An extension that has no feature of its own goes by its name. */
import type { Stage } from '../../api/options.ts'
import { type Instruction, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { scalarOf } from '../../ir/types.ts'
import { blockLayoutOf } from './block-layout.ts'
import type { Capability } from './features.ts'
import { hasMutableDescriptors } from './resources.ts'
import type { Writer } from './writer.ts'

/** `undefined` where every device has it, or where the feature depends on how it is used. */
const BY_CAPABILITY: Record<Capability, string | undefined> = {
  Shader: undefined,
  DenormPreserve: 'VK_KHR_shader_float_controls',
  DenormFlushToZero: 'VK_KHR_shader_float_controls',
  SignedZeroInfNanPreserve: 'VK_KHR_shader_float_controls',
  Geometry: 'geometryShader',
  Tessellation: 'tessellationShader',
  Float16: 'shaderFloat16',
  Float64: 'shaderFloat64',
  Int64: 'shaderInt64',
  Int64Atomics: undefined,
  Int16: 'shaderInt16',
  ImageGatherExtended: 'shaderImageGatherExtended',
  StorageImageMultisample: 'shaderStorageImageMultisample',
  UniformBufferArrayDynamicIndexing: 'shaderUniformBufferArrayDynamicIndexing',
  SampledImageArrayDynamicIndexing: 'shaderSampledImageArrayDynamicIndexing',
  StorageBufferArrayDynamicIndexing: 'shaderStorageBufferArrayDynamicIndexing',
  StorageImageArrayDynamicIndexing: 'shaderStorageImageArrayDynamicIndexing',
  ClipDistance: 'shaderClipDistance',
  CullDistance: 'shaderCullDistance',
  ImageCubeArray: 'imageCubeArray',
  SampleRateShading: 'sampleRateShading',
  InputAttachment: undefined,
  SparseResidency: 'shaderResourceResidency',
  MinLod: 'shaderResourceMinLod',
  Sampled1D: undefined,
  Image1D: undefined,
  SampledCubeArray: 'imageCubeArray',
  SampledBuffer: undefined,
  ImageBuffer: undefined,
  ImageMSArray: 'shaderStorageImageMultisample',
  StorageImageExtendedFormats: 'shaderStorageImageExtendedFormats',
  ImageQuery: undefined,
  DerivativeControl: undefined,
  InterpolationFunction: 'sampleRateShading',
  GeometryStreams: 'geometryStreams',
  StorageImageReadWithoutFormat: 'shaderStorageImageReadWithoutFormat',
  StorageImageWriteWithoutFormat: 'shaderStorageImageWriteWithoutFormat',
  MultiViewport: 'multiViewport',
  GroupNonUniform: undefined,
  GroupNonUniformVote: undefined,
  GroupNonUniformArithmetic: undefined,
  GroupNonUniformBallot: undefined,
  GroupNonUniformShuffle: undefined,
  GroupNonUniformQuad: undefined,
  ShaderLayer: 'shaderOutputLayer',
  ShaderViewportIndex: 'shaderOutputViewportIndex',
  FragmentShadingRateKHR: undefined,
  DrawParameters: 'shaderDrawParameters',
  StorageBuffer16BitAccess: 'storageBuffer16BitAccess',
  UniformAndStorageBuffer16BitAccess: 'uniformAndStorageBuffer16BitAccess',
  StoragePushConstant16: 'storagePushConstant16',
  StorageInputOutput16: 'storageInputOutput16',
  DeviceGroup: 'VK_KHR_device_group',
  MultiView: 'multiview',
  SampleMaskPostDepthCoverage: 'VK_EXT_post_depth_coverage',
  RayQueryKHR: 'rayQuery',
  RayTracingKHR: 'rayTracingPipeline',
  StencilExportEXT: 'VK_EXT_shader_stencil_export',
  Int64ImageEXT: 'shaderImageInt64Atomics',
  ShaderClockKHR: undefined,
  QuadControlKHR: 'shaderQuadControl',
  ShaderViewportIndexLayerEXT: 'VK_EXT_shader_viewport_index_layer',
  FragmentFullyCoveredEXT: 'VK_EXT_conservative_rasterization',
  MeshShadingEXT: undefined,
  FragmentBarycentricKHR: 'fragmentShaderBarycentric',
  ComputeDerivativeGroupQuadsKHR: 'computeDerivativeGroupQuads',
  FragmentDensityEXT: 'fragmentDensityMap',
  ShaderNonUniform: undefined,
  RuntimeDescriptorArray: 'runtimeDescriptorArray',
  InputAttachmentArrayDynamicIndexing: 'shaderInputAttachmentArrayDynamicIndexing',
  UniformTexelBufferArrayDynamicIndexing: 'shaderUniformTexelBufferArrayDynamicIndexing',
  StorageTexelBufferArrayDynamicIndexing: 'shaderStorageTexelBufferArrayDynamicIndexing',
  UniformBufferArrayNonUniformIndexing: 'shaderUniformBufferArrayNonUniformIndexing',
  SampledImageArrayNonUniformIndexing: 'shaderSampledImageArrayNonUniformIndexing',
  StorageBufferArrayNonUniformIndexing: 'shaderStorageBufferArrayNonUniformIndexing',
  StorageImageArrayNonUniformIndexing: 'shaderStorageImageArrayNonUniformIndexing',
  InputAttachmentArrayNonUniformIndexing: 'shaderInputAttachmentArrayNonUniformIndexing',
  UniformTexelBufferArrayNonUniformIndexing: 'shaderUniformTexelBufferArrayNonUniformIndexing',
  StorageTexelBufferArrayNonUniformIndexing: 'shaderStorageTexelBufferArrayNonUniformIndexing',
  RayTracingPositionFetchKHR: 'rayTracingPositionFetch',
  ComputeDerivativeGroupLinearKHR: 'computeDerivativeGroupLinear',
  FragmentShaderSampleInterlockEXT: 'fragmentShaderSampleInterlock',
  FragmentShaderShadingRateInterlockEXT: 'fragmentShaderShadingRateInterlock',
  FragmentShaderPixelInterlockEXT: 'fragmentShaderPixelInterlock',
  DemoteToHelperInvocation: 'shaderDemoteToHelperInvocation',
  PhysicalStorageBufferAddresses: 'bufferDeviceAddress',
  VulkanMemoryModel: 'vulkanMemoryModel',
  RayCullMaskKHR: 'rayTracingMaintenance1',
  AtomicFloat32AddEXT: undefined,
  AtomicFloat64AddEXT: undefined,
}

const BY_EXTENSION: Record<string, string | undefined> = {
  SPV_AMD_shader_early_and_late_fragment_tests: 'shaderEarlyAndLateFragmentTests',
  SPV_GOOGLE_hlsl_functionality1: 'VK_GOOGLE_hlsl_functionality1',
  SPV_GOOGLE_user_type: 'VK_GOOGLE_user_type',
  SPV_KHR_maximal_reconvergence: 'shaderMaximalReconvergence',
  SPV_KHR_non_semantic_info: 'VK_KHR_shader_non_semantic_info',
}

const BY_BUILTIN: Record<string, string | undefined> = {
  PrimitiveShadingRateKHR: 'primitiveFragmentShadingRate',
  ShadingRateKHR: 'pipelineFragmentShadingRate',
  ViewportIndex: 'multiViewport',
}

const BY_LAYOUT = { standard: undefined, relaxed: 'VK_KHR_relaxed_block_layout', scalar: 'scalarBlockLayout' }

interface StageFeatures {
  readonly always?: string
  /** For writing to any resource. */
  readonly stores?: string
  readonly builtins?: Record<string, string | undefined>
}

const VERTEX_STORES = 'vertexPipelineStoresAndAtomics'
const POINT_SIZE = 'shaderTessellationAndGeometryPointSize'
const TESSELLATION: StageFeatures = {
  stores: VERTEX_STORES,
  builtins: { PointSize: POINT_SIZE, ViewIndex: 'multiviewTessellationShader' },
}

const BY_STAGE: Partial<Record<Stage, StageFeatures>> = {
  vertex: { stores: VERTEX_STORES },
  hull: TESSELLATION,
  domain: TESSELLATION,
  geometry: { stores: VERTEX_STORES, builtins: { PointSize: POINT_SIZE, ViewIndex: 'multiviewGeometryShader' } },
  fragment: { stores: 'fragmentStoresAndAtomics' },
  amplification: { always: 'taskShader' },
  mesh: {
    always: 'meshShader',
    builtins: { ViewIndex: 'multiviewMeshShader', PrimitiveShadingRateKHR: 'primitiveFragmentShadingRateMeshShader' },
  },
}

/** For a module that has been written. */
export function deviceFeaturesOf({ module, features, resources, addressedBlocks, survey }: Writer): string[] {
  const ofStage = BY_STAGE[module.stage] ?? {}
  const needed = new Set([ofStage.always, ...survey.featureUsers.map(featureOfInstruction)])
  for (const capability of features.capabilities) needed.add(BY_CAPABILITY[capability])
  for (const extension of features.extensions) needed.add(BY_EXTENSION[extension])
  if (survey.written.size > 0 || survey.writesToAddresses) needed.add(ofStage.stores)
  for (const block of addressedBlocks)
    needed.add(BY_LAYOUT[blockLayoutOf({ type: module.types.buffer(block), bufferKind: 'storage' })])
  for (const resource of resources.keys()) {
    if (resource.type.kind === 'buffer') needed.add(BY_LAYOUT[blockLayoutOf(resource)])
    if (resource.type.kind === 'accelerationStructure') needed.add('accelerationStructure')
  }
  if (hasMutableDescriptors(resources.keys())) needed.add('mutableDescriptorType')
  for (const { binding } of module.globals) {
    if (binding?.blendIndex === 1) needed.add('dualSrcBlend')
    if (binding?.perPrimitive) needed.add('meshShader')
    if (binding?.builtin !== undefined) needed.add(BY_BUILTIN[binding.builtin]).add(ofStage.builtins?.[binding.builtin])
  }
  if (needed.has(BY_LAYOUT.scalar)) needed.delete(BY_LAYOUT.relaxed)
  return [...needed].filter((name) => name !== undefined).sort()
}

function featureOfInstruction(instruction: Instruction): string | undefined {
  const { op, data, operands } = instruction
  if (op === Op.ReadClock) return data === 'device' ? 'shaderDeviceClock' : 'shaderSubgroupClock'
  if (op !== Op.Subgroup) return featureOfAtomic(instruction)
  if (operands.length === 0) return undefined
  const { bits, class: kind } = scalarOf(operands[0].type)
  return bits === 16 || (bits === 64 && kind !== 'float') ? 'shaderSubgroupExtendedTypes' : undefined
}

function featureOfAtomic({ op, type, data, operands: [pointer] }: Instruction): string | undefined {
  const { bits, class: kind } = scalarOf(type)
  const memory =
    op === Op.ImageAtomic
      ? 'Image'
      : pointer.space === Space.Buffer || pointer.space === Space.Device
        ? 'Buffer'
        : 'Shared'
  if (kind === 'float') return `shader${memory}Float${bits}${data === 'add' ? 'AtomicAdd' : 'Atomics'}`
  return bits === 64 ? `shader${memory}Int64Atomics` : undefined
}
