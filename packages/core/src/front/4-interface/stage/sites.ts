import type { Stage } from '../../../api/options.ts'
import type { Direction } from './plan.ts'

/** Where a value enters or leaves a stage, as bits. A `Point` site has a value for each vertex or control point. */
export enum Site {
  None = 0,
  VertexIn = 1 << 0,
  VertexOut = 1 << 1,
  HullIn = 1 << 2,
  HullPointIn = 1 << 3,
  HullPointOut = 1 << 4,
  HullPatchOut = 1 << 5,
  DomainPatchIn = 1 << 6,
  DomainPointIn = 1 << 7,
  DomainOut = 1 << 8,
  GeometryIn = 1 << 9,
  GeometryPointIn = 1 << 10,
  GeometryOut = 1 << 11,
  FragmentIn = 1 << 12,
  FragmentOut = 1 << 13,
  ComputeIn = 1 << 14,
  AmplificationIn = 1 << 15,
  MeshIn = 1 << 16,
  MeshPointOut = 1 << 17,
  MeshPrimitiveOut = 1 << 18,

  Patch = HullPatchOut | DomainPatchIn,
  PointIn = HullPointIn | DomainPointIn | GeometryPointIn,
  WorkgroupIn = ComputeIn | AmplificationIn | MeshIn,
  GraphicsIn = VertexIn | HullIn | DomainPatchIn | GeometryIn | FragmentIn,
  Input = GraphicsIn | PointIn | WorkgroupIn,
  /** The rasteriser may come next. */
  LastOut = VertexOut | DomainOut | GeometryOut | MeshPointOut,
  /** A vertex on its way from one shader to the next. */
  Vertex = LastOut | PointIn | HullPointOut,
  /** Takes system values only. */
  Unlocated = HullIn | GeometryIn | WorkgroupIn,
}

const DESCRIPTIONS: Partial<Record<Site, string>> = {
  [Site.VertexIn]: 'an input of a vertex shader',
  [Site.VertexOut]: 'an output of a vertex shader',
  [Site.HullIn]: "an input of a hull shader outside its 'InputPatch'",
  [Site.HullPointIn]: "part of a hull shader's 'InputPatch'",
  [Site.HullPointOut]: 'an output control point of a hull shader',
  [Site.HullPatchOut]: 'an output of a patch constant function',
  [Site.DomainPatchIn]: 'an input of a domain shader',
  [Site.DomainPointIn]: "part of a domain shader's 'OutputPatch'",
  [Site.DomainOut]: 'an output of a domain shader',
  [Site.GeometryIn]: 'an input of a geometry shader outside its array of vertices',
  [Site.GeometryPointIn]: 'an input vertex of a geometry shader',
  [Site.GeometryOut]: 'an output of a geometry shader',
  [Site.FragmentIn]: 'an input of a fragment shader',
  [Site.FragmentOut]: 'an output of a fragment shader',
  [Site.ComputeIn]: 'an input of a compute shader',
  [Site.AmplificationIn]: 'an input of an amplification shader',
  [Site.MeshIn]: 'an input of a mesh shader',
  [Site.MeshPointOut]: "part of a mesh shader's 'vertices'",
  [Site.MeshPrimitiveOut]: "part of a mesh shader's 'primitives'",
}

const INPUT_SITES: Partial<Record<Stage, Site>> = {
  vertex: Site.VertexIn,
  hull: Site.HullIn,
  domain: Site.DomainPatchIn,
  geometry: Site.GeometryIn,
  fragment: Site.FragmentIn,
  compute: Site.ComputeIn,
  amplification: Site.AmplificationIn,
  mesh: Site.MeshIn,
}

export function inputSiteOf(stage: Stage): Site {
  return INPUT_SITES[stage] ?? Site.None
}

export function describeSite(site: Site): string {
  return DESCRIPTIONS[site]!
}

export function directionOf(site: Site): Direction {
  return site & Site.Input ? 'input' : 'output'
}

/** For an array of input vertices, the site of the inputs that all of them share. */
export function sharedSiteOf(site: Site): Site {
  if (site === Site.HullPointIn) return Site.HullIn
  if (site === Site.DomainPointIn) return Site.DomainPatchIn
  return site === Site.GeometryPointIn ? Site.GeometryIn : Site.None
}
