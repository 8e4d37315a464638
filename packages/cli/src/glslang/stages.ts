import { basename } from 'node:path'
import type { Stage } from '@unplugin-hlsl/core/api'

/** glslang's name for each stage, in the order of the bits of its stage masks. */
export const STAGE_SUFFIXES: Record<Stage, string> = {
  vertex: 'vert',
  hull: 'tesc',
  domain: 'tese',
  geometry: 'geom',
  fragment: 'frag',
  compute: 'comp',
  raygeneration: 'rgen',
  intersection: 'rint',
  anyhit: 'rahit',
  closesthit: 'rchit',
  miss: 'rmiss',
  callable: 'rcall',
  amplification: 'task',
  mesh: 'mesh',
}

/** By glslang's name or by ours. */
export function stageNamed(name: string): Stage | undefined {
  return (Object.keys(STAGE_SUFFIXES) as Stage[]).find((stage) => name === stage || name === STAGE_SUFFIXES[stage])
}

export function stageOfSuffix(file: string): Stage | undefined {
  const suffix = /\.(\w+)$/.exec(basename(file, '.hlsl'))?.[1]
  return suffix === undefined ? undefined : stageNamed(suffix)
}
