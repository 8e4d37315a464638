/** The decorations of inputs and outputs, and what those ask of the module. */
import { type Instruction, Space, type StageBinding } from '../../ir/module.ts'
import { findInCatalog } from '../../ir/spirv-catalog.ts'
import type { Capability } from './features.ts'
import { refuseWithVulkanMemoryModel } from './memory-access.ts'
import { BUILTINS, Decoration } from './numbers.generated.ts'
import { isRayStage } from './survey.ts'
import type { Writer } from './writer.ts'

/** What a builtin needs in any stage. */
const BUILTIN_CAPABILITIES: Record<string, Capability | undefined> = {
  BaryCoordKHR: 'FragmentBarycentricKHR',
  BaryCoordNoPerspKHR: 'FragmentBarycentricKHR',
  BaseInstance: 'DrawParameters',
  BaseVertex: 'DrawParameters',
  ClipDistance: 'ClipDistance',
  CullDistance: 'CullDistance',
  CullMaskKHR: 'RayCullMaskKHR',
  DeviceIndex: 'DeviceGroup',
  DrawIndex: 'DrawParameters',
  FragInvocationCountEXT: 'FragmentDensityEXT',
  FragSizeEXT: 'FragmentDensityEXT',
  FragStencilRefEXT: 'StencilExportEXT',
  FullyCoveredEXT: 'FragmentFullyCoveredEXT',
  HitTriangleVertexPositionsKHR: 'RayTracingPositionFetchKHR',
  NumSubgroups: 'GroupNonUniform',
  PrimitiveShadingRateKHR: 'FragmentShadingRateKHR',
  SampleId: 'SampleRateShading',
  SamplePosition: 'SampleRateShading',
  ShadingRateKHR: 'FragmentShadingRateKHR',
  SubgroupEqMask: 'GroupNonUniformBallot',
  SubgroupGeMask: 'GroupNonUniformBallot',
  SubgroupGtMask: 'GroupNonUniformBallot',
  SubgroupId: 'GroupNonUniform',
  SubgroupLeMask: 'GroupNonUniformBallot',
  SubgroupLocalInvocationId: 'GroupNonUniform',
  SubgroupLtMask: 'GroupNonUniformBallot',
  SubgroupSize: 'GroupNonUniform',
  ViewIndex: 'MultiView',
}

export function decorateStageVariable(writer: Writer, id: number, pointer: Instruction, binding: StageBinding): void {
  const { features } = writer
  const { builtin, location, component, blendIndex, stream } = binding
  if (builtin !== undefined) decorateBuiltin(writer, id, builtin)
  if (location !== undefined) writer.decorate(id, Decoration.Location, location)
  if (component !== undefined) writer.decorate(id, Decoration.Component, component)
  if (blendIndex !== undefined) writer.decorate(id, Decoration.Index, blendIndex)
  if (binding.patch) writer.decorate(id, Decoration.Patch)
  if (binding.invariant) writer.decorate(id, Decoration.Invariant)
  if (binding.perPrimitive) {
    features.require('MeshShadingEXT')
    writer.decorate(id, Decoration.PerPrimitiveEXT)
  }
  if (binding.perVertex) {
    features.require('FragmentBarycentricKHR')
    writer.decorate(id, Decoration.PerVertexKHR)
  }
  if (stream !== undefined && writer.survey.hasStreams) {
    features.require('GeometryStreams')
    writer.decorate(id, Decoration.Stream, stream)
  }
  if (writer.types.holds16Bits(pointer.type)) features.require('StorageInputOutput16')
  // Vulkan forbids interpolation at the two ends of the pipeline.
  const endOfPipeline = pointer.space === Space.Input ? 'vertex' : 'fragment'
  if (writer.module.stage !== endOfPipeline) decorateInterpolation(writer, id, binding)
}

function decorateInterpolation(writer: Writer, id: number, binding: StageBinding): void {
  if (binding.flat) writer.decorate(id, Decoration.Flat)
  else if (binding.noPerspective) writer.decorate(id, Decoration.NoPerspective)
  if (binding.sample) {
    writer.features.require('SampleRateShading')
    writer.decorate(id, Decoration.Sample)
  } else if (binding.centroid) {
    writer.decorate(id, Decoration.Centroid)
  }
}

function decorateBuiltin(writer: Writer, id: number, builtin: string): void {
  const { features } = writer
  const number = Object.hasOwn(BUILTINS, builtin) ? BUILTINS[builtin] : findInCatalog('builtin', builtin)?.number
  if (number === undefined) writer.fail('unsupported', `the builtin '${builtin}' is not supported`)
  writer.decorate(id, Decoration.BuiltIn, number)
  const capability = BUILTIN_CAPABILITIES[builtin] ?? capabilityForStage(writer, builtin)
  if (capability !== undefined) features.require(capability)
  if (builtin === 'FragDepth') features.modes.set('DepthReplacing', [])
  if (builtin === 'FragStencilRefEXT') features.modes.set('StencilRefReplacingEXT', [])
  if (!isVolatile(writer, builtin)) return
  refuseWithVulkanMemoryModel(writer, `the builtin '${builtin}'`)
  writer.decorate(id, Decoration.Volatile)
}

function capabilityForStage({ module: { stage }, minor }: Writer, builtin: string): Capability | undefined {
  if (builtin === 'PrimitiveId') return stage === 'fragment' ? 'Geometry' : undefined
  if ((builtin !== 'Layer' && builtin !== 'ViewportIndex') || stage === 'mesh') return undefined
  if (stage === 'fragment' || stage === 'geometry') return builtin === 'Layer' ? 'Geometry' : 'MultiViewport'
  if (minor < 5) return 'ShaderViewportIndexLayerEXT'
  return builtin === 'Layer' ? 'ShaderLayer' : 'ShaderViewportIndex'
}

/** Its value can change while the shader runs. */
function isVolatile({ module: { stage }, demotes }: Writer, builtin: string): boolean {
  if (builtin === 'HelperInvocation') return demotes
  if (builtin === 'RayTmaxKHR') return stage === 'intersection'
  return builtin.startsWith('Subgroup') && isRayStage(stage)
}
