/** Vulkan's builtins, and the semantics that stand for them. */
import { BOOL, FLOAT, type NumericType, UINT } from '../../../hlsl/types/numeric.ts'
import { arrayOf, type Type } from '../../../hlsl/types/types.ts'
import { Site } from './sites.ts'

export interface Builtin {
  readonly sites: Site
  readonly scalar: NumericType
  /** Of its vector, or its array. */
  readonly length?: number
  readonly isArray?: boolean
}

const ANY_INPUT = Site.GraphicsIn | Site.WorkgroupIn
const LAYERED = Site.VertexOut | Site.DomainOut | Site.GeometryOut | Site.MeshPrimitiveOut | Site.FragmentIn
const PRIMITIVE_IN = Site.HullIn | Site.DomainPatchIn | Site.GeometryIn | Site.FragmentIn

/** By SPIR-V's name. */
export const BUILTINS: Record<string, Builtin> = {
  Position: { sites: Site.Vertex, scalar: FLOAT, length: 4 },
  PointSize: { sites: Site.Vertex, scalar: FLOAT },
  ClipDistance: { sites: Site.Vertex | Site.FragmentIn, scalar: FLOAT, isArray: true },
  CullDistance: { sites: Site.Vertex | Site.FragmentIn, scalar: FLOAT, isArray: true },
  VertexIndex: { sites: Site.VertexIn, scalar: UINT },
  InstanceIndex: { sites: Site.VertexIn, scalar: UINT },
  BaseVertex: { sites: Site.VertexIn, scalar: UINT },
  BaseInstance: { sites: Site.VertexIn, scalar: UINT },
  DrawIndex: { sites: Site.VertexIn | Site.MeshIn | Site.AmplificationIn, scalar: UINT },
  DeviceIndex: { sites: ANY_INPUT, scalar: UINT },
  ViewIndex: { sites: Site.GraphicsIn | Site.MeshIn, scalar: UINT },
  PrimitiveId: { sites: PRIMITIVE_IN | Site.GeometryOut | Site.MeshPrimitiveOut, scalar: UINT },
  InvocationId: { sites: Site.HullIn | Site.GeometryIn, scalar: UINT },
  PatchVertices: { sites: Site.HullIn | Site.DomainPatchIn, scalar: UINT },
  TessLevelOuter: { sites: Site.Patch, scalar: FLOAT, length: 4, isArray: true },
  TessLevelInner: { sites: Site.Patch, scalar: FLOAT, length: 2, isArray: true },
  TessCoord: { sites: Site.DomainPatchIn, scalar: FLOAT, length: 3 },
  Layer: { sites: LAYERED, scalar: UINT },
  ViewportIndex: { sites: LAYERED, scalar: UINT },
  PrimitiveShadingRateKHR: { sites: Site.VertexOut | Site.GeometryOut | Site.MeshPrimitiveOut, scalar: UINT },
  CullPrimitiveEXT: { sites: Site.MeshPrimitiveOut, scalar: BOOL },
  PrimitivePointIndicesEXT: { sites: Site.None, scalar: UINT },
  PrimitiveLineIndicesEXT: { sites: Site.None, scalar: UINT, length: 2 },
  PrimitiveTriangleIndicesEXT: { sites: Site.None, scalar: UINT, length: 3 },
  FragCoord: { sites: Site.FragmentIn, scalar: FLOAT, length: 4 },
  PointCoord: { sites: Site.FragmentIn, scalar: FLOAT, length: 2 },
  FrontFacing: { sites: Site.FragmentIn, scalar: BOOL },
  HelperInvocation: { sites: Site.FragmentIn, scalar: BOOL },
  FullyCoveredEXT: { sites: Site.FragmentIn, scalar: BOOL },
  SampleId: { sites: Site.FragmentIn, scalar: UINT },
  SamplePosition: { sites: Site.FragmentIn, scalar: FLOAT, length: 2 },
  SampleMask: { sites: Site.FragmentIn | Site.FragmentOut, scalar: UINT, length: 1, isArray: true },
  ShadingRateKHR: { sites: Site.FragmentIn, scalar: UINT },
  BaryCoordKHR: { sites: Site.FragmentIn, scalar: FLOAT, length: 3 },
  BaryCoordNoPerspKHR: { sites: Site.FragmentIn, scalar: FLOAT, length: 3 },
  FragSizeEXT: { sites: Site.FragmentIn, scalar: UINT, length: 2 },
  FragInvocationCountEXT: { sites: Site.FragmentIn, scalar: UINT },
  FragDepth: { sites: Site.FragmentOut, scalar: FLOAT },
  FragStencilRefEXT: { sites: Site.FragmentOut, scalar: UINT },
  GlobalInvocationId: { sites: Site.WorkgroupIn, scalar: UINT, length: 3 },
  LocalInvocationId: { sites: Site.WorkgroupIn, scalar: UINT, length: 3 },
  LocalInvocationIndex: { sites: Site.WorkgroupIn, scalar: UINT },
  WorkgroupId: { sites: Site.WorkgroupIn, scalar: UINT, length: 3 },
  NumWorkgroups: { sites: Site.WorkgroupIn, scalar: UINT, length: 3 },
  NumSubgroups: { sites: Site.WorkgroupIn, scalar: UINT },
  SubgroupId: { sites: Site.WorkgroupIn, scalar: UINT },
  SubgroupSize: { sites: ANY_INPUT, scalar: UINT },
  SubgroupLocalInvocationId: { sites: ANY_INPUT, scalar: UINT },
}

export interface SystemValue {
  readonly spelling: string
  /** It is the first of these that the site has. */
  readonly builtins: readonly string[]
  /** Where it takes a location like any other semantic. */
  readonly located?: Site
  /** Where it is allowed, if that is fewer sites than its builtin has. */
  readonly only?: Site
  readonly highestIndex?: number
  /** The execution mode that it implies. */
  readonly mode?: string
}

const OUTSIDE_VERTICES = Site.VertexIn | Site.Patch
const PASSED_ON = Site.PointIn | Site.HullPointOut | OUTSIDE_VERTICES

const DISTANCE = { located: OUTSIDE_VERTICES, highestIndex: Infinity }

/** By the semantic in upper case, without its index. */
export const SYSTEM_VALUES: Record<string, SystemValue | undefined> = {
  SV_POSITION: { spelling: 'SV_Position', builtins: ['Position', 'FragCoord'], located: OUTSIDE_VERTICES },
  SV_CLIPDISTANCE: { spelling: 'SV_ClipDistance', builtins: ['ClipDistance'], ...DISTANCE },
  SV_CULLDISTANCE: { spelling: 'SV_CullDistance', builtins: ['CullDistance'], ...DISTANCE },
  SV_VERTEXID: { spelling: 'SV_VertexID', builtins: ['VertexIndex'] },
  SV_INSTANCEID: { spelling: 'SV_InstanceID', builtins: ['InstanceIndex'], located: Site.Vertex | Site.FragmentIn },
  SV_STARTVERTEXLOCATION: { spelling: 'SV_StartVertexLocation', builtins: ['BaseVertex'] },
  SV_STARTINSTANCELOCATION: { spelling: 'SV_StartInstanceLocation', builtins: ['BaseInstance'] },
  SV_VIEWID: { spelling: 'SV_ViewID', builtins: ['ViewIndex'] },
  SV_PRIMITIVEID: { spelling: 'SV_PrimitiveID', builtins: ['PrimitiveId'] },
  SV_OUTPUTCONTROLPOINTID: { spelling: 'SV_OutputControlPointID', builtins: ['InvocationId'], only: Site.HullIn },
  SV_GSINSTANCEID: { spelling: 'SV_GSInstanceID', builtins: ['InvocationId'], only: Site.GeometryIn },
  SV_TESSFACTOR: { spelling: 'SV_TessFactor', builtins: ['TessLevelOuter'] },
  SV_INSIDETESSFACTOR: { spelling: 'SV_InsideTessFactor', builtins: ['TessLevelInner'] },
  SV_DOMAINLOCATION: { spelling: 'SV_DomainLocation', builtins: ['TessCoord'] },
  SV_RENDERTARGETARRAYINDEX: { spelling: 'SV_RenderTargetArrayIndex', builtins: ['Layer'], located: PASSED_ON },
  SV_VIEWPORTARRAYINDEX: { spelling: 'SV_ViewportArrayIndex', builtins: ['ViewportIndex'], located: PASSED_ON },
  SV_SHADINGRATE: {
    spelling: 'SV_ShadingRate',
    builtins: ['PrimitiveShadingRateKHR', 'ShadingRateKHR'],
    located: Site.PointIn | Site.HullPointOut,
  },
  SV_CULLPRIMITIVE: { spelling: 'SV_CullPrimitive', builtins: ['CullPrimitiveEXT'] },
  SV_ISFRONTFACE: { spelling: 'SV_IsFrontFace', builtins: ['FrontFacing'], located: Site.GeometryOut },
  SV_SAMPLEINDEX: { spelling: 'SV_SampleIndex', builtins: ['SampleId'] },
  SV_COVERAGE: { spelling: 'SV_Coverage', builtins: ['SampleMask'] },
  SV_INNERCOVERAGE: { spelling: 'SV_InnerCoverage', builtins: ['FullyCoveredEXT'] },
  SV_BARYCENTRICS: { spelling: 'SV_Barycentrics', builtins: ['BaryCoordKHR'], highestIndex: 1 },
  SV_TARGET: { spelling: 'SV_Target', builtins: [], located: Site.FragmentOut, highestIndex: 7 },
  SV_DEPTH: { spelling: 'SV_Depth', builtins: ['FragDepth'] },
  SV_DEPTHGREATEREQUAL: { spelling: 'SV_DepthGreaterEqual', builtins: ['FragDepth'], mode: 'DepthGreater' },
  SV_DEPTHLESSEQUAL: { spelling: 'SV_DepthLessEqual', builtins: ['FragDepth'], mode: 'DepthLess' },
  SV_STENCILREF: { spelling: 'SV_StencilRef', builtins: ['FragStencilRefEXT'] },
  SV_DISPATCHTHREADID: { spelling: 'SV_DispatchThreadID', builtins: ['GlobalInvocationId'] },
  SV_GROUPTHREADID: { spelling: 'SV_GroupThreadID', builtins: ['LocalInvocationId'] },
  SV_GROUPINDEX: { spelling: 'SV_GroupIndex', builtins: ['LocalInvocationIndex'] },
  SV_GROUPID: { spelling: 'SV_GroupID', builtins: ['WorkgroupId'] },
}

const POINT_SIZE: SystemValue = { spelling: 'PSIZE', builtins: ['PointSize'] }

/** What Direct3D 9's semantics mean at each site. */
const DX9_VALUES: Partial<Record<Site, Record<string, SystemValue | undefined>>> = {
  [Site.VertexOut]: { POSITION: SYSTEM_VALUES.SV_POSITION, PSIZE: POINT_SIZE },
  [Site.FragmentIn]: {
    // A fragment shader often takes the vertex shader's struct, in which this has no location.
    POSITION: SYSTEM_VALUES.SV_POSITION,
    VPOS: SYSTEM_VALUES.SV_POSITION,
    VFACE: SYSTEM_VALUES.SV_ISFRONTFACE,
  },
  [Site.FragmentOut]: { COLOR: SYSTEM_VALUES.SV_TARGET, DEPTH: SYSTEM_VALUES.SV_DEPTH },
}

export function dx9Value(name: string, index: number, site: Site): SystemValue | undefined {
  const value = DX9_VALUES[site]?.[name]
  return value !== undefined && index <= (value.highestIndex ?? 0) ? value : undefined
}

export function systemValueSpellings(): string[] {
  return Object.values(SYSTEM_VALUES).map((value) => value!.spelling)
}

export function builtinAt(value: SystemValue, site: Site): string | undefined {
  if (value.only !== undefined && !(value.only & site)) return undefined
  return value.builtins.find((builtin) => BUILTINS[builtin].sites & site)
}

export function isDistance(builtin: string | undefined): boolean {
  return builtin === 'ClipDistance' || builtin === 'CullDistance'
}

/** The type that Vulkan gives a builtin, for one vertex. */
export function builtinType(builtin: string): Type {
  const { scalar, length = 1, isArray } = BUILTINS[builtin]
  return isArray ? arrayOf(scalar, length) : scalar.vectorOrScalar(length)
}

/** A builtin that only inline SPIR-V can name has the type that it is declared with. */
export function storedBuiltinType(builtin: string, declared: Type): Type {
  return Object.hasOwn(BUILTINS, builtin) && !isDistance(builtin) ? builtinType(builtin) : declared
}
