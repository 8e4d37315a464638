/** What no browser has, in the words of the messages that refuse it. */
import type { Stage } from '../../api/options.ts'
import { MOST_RESOURCE_ELEMENTS } from '../../api/webgpu-arrays.ts'
import type { Position } from '../../diagnostics/span.ts'
import type { Instruction, Resource } from '../../ir/module.ts'
import { Op, usesImage } from '../../ir/ops.ts'
import type { ImageAccess } from '../../ir/payloads.ts'
import { elementCount } from './resource-arrays.ts'
import type { TextTarget } from './target.ts'

const STAGE_NAMES: Partial<Record<Stage, string>> = {
  raygeneration: 'ray generation',
  anyhit: 'any-hit',
  closesthit: 'closest-hit',
}

/** By SPIR-V's name. */
const HLSL_NAMES: Record<string, string | undefined> = {
  BaryCoordKHR: 'SV_Barycentrics',
  BaryCoordNoPerspKHR: 'SV_Barycentrics',
  BaseInstance: 'SV_StartInstanceLocation',
  BaseVertex: 'SV_StartVertexLocation',
  ClipDistance: 'SV_ClipDistance',
  CullDistance: 'SV_CullDistance',
  FragStencilRefEXT: 'SV_StencilRef',
  FullyCoveredEXT: 'SV_InnerCoverage',
  HelperInvocation: 'IsHelperLane',
  Layer: 'SV_RenderTargetArrayIndex',
  PrimitiveId: 'SV_PrimitiveID',
  PrimitiveShadingRateKHR: 'SV_ShadingRate',
  SampleId: 'SV_SampleIndex',
  SampleMask: 'SV_Coverage',
  ShadingRateKHR: 'SV_ShadingRate',
  SubgroupLocalInvocationId: 'WaveGetLaneIndex',
  SubgroupSize: 'WaveGetLaneCount',
  ViewIndex: 'SV_ViewID',
  ViewportIndex: 'SV_ViewportArrayIndex',
}

export function stageName(stage: Stage): string {
  return STAGE_NAMES[stage] ?? stage
}

export function builtinSpelling(builtin: string): string {
  return HLSL_NAMES[builtin] ?? builtin
}

export function checkForBrowsers(target: TextTarget, { op, data }: Instruction, at: Position): void {
  const { stage } = target.module
  const missing = missingOperation(op)
  if (missing !== undefined) target.refuse(missing, at)
  if (usesImage(op) && (data as ImageAccess | undefined)?.isSparse) {
    target.refuse('tiled resources', at, "remove the 'status' argument")
  }
  if (stage === 'fragment') return
  if (op === Op.Derivative) target.refuse(`derivatives in ${stage} shaders`, at)
  if (op === Op.Discard) target.refuse(`'discard' in ${stage} shaders`, at)
  if (op === Op.ImageSample) {
    target.refuse(`implicit level of detail in ${stage} shaders`, at, "use 'SampleLevel' or 'SampleCmpLevelZero'")
  }
}

function missingOperation(op: Op): string | undefined {
  switch (op) {
    case Op.IsResident:
      return "tiled resources ('CheckAccessFullyMapped')"
    case Op.ImageQueryLod:
      return "query of the level of detail ('CalculateLevelOfDetail')"
    case Op.AttributeAtVertex:
      return "per-vertex inputs ('GetAttributeAtVertex')"
    case Op.Interpolate:
      return "interpolation on demand ('EvaluateAttribute…')"
    case Op.IsHelperInvocation:
      return "test for helper lanes ('IsHelperLane')"
    case Op.Ray:
    case Op.RayQueryGet:
      return 'ray tracing'
    case Op.ReadClock:
      return 'shader clock'
    case Op.Printf:
      return "'printf'"
    default:
      return undefined
  }
}

/** The feature that keeps a resource out of both WebGPU and WebGL, if any. */
export function missingInBrowsers(resource: Resource): string | undefined {
  const { type, dimensions, bufferKind, isRasterizerOrdered } = resource
  if (type.kind === 'accelerationStructure' || type.kind === 'rayQuery' || bufferKind === 'shaderRecord') {
    return 'ray tracing'
  }
  if (dimensions.includes(0)) return 'unbounded arrays of resources'
  if (elementCount(resource) > MOST_RESOURCE_ELEMENTS) return `arrays of more than ${MOST_RESOURCE_ELEMENTS} resources`
  if (isRasterizerOrdered) return 'rasterizer-ordered views'
  if (type.kind !== 'image') return undefined
  if (type.dimension === 'subpass') return 'subpass inputs'
  return type.texel.bits === 64 ? '64-bit textures' : undefined
}
