import type { GlslangOptions } from '../../../api/glslang-options.ts'
import type { SourceOptions, Stage } from '../../../api/options.ts'
import type { Reporter } from '../../../diagnostics/reporter.ts'
import type { Program } from '../../3-check/tree.ts'
import type { EntryPoint } from '../stage/index.ts'
import type { StagePlan } from '../stage/plan.ts'

export interface CheckedFile {
  readonly program: Program
  readonly options: SourceOptions & GlslangOptions
  readonly reporter: Reporter
}

/** An entry point that is being linked. */
export interface Member {
  readonly file: CheckedFile
  readonly entry: EntryPoint
  readonly stage: StagePlan
}

/** Two members of which the second may come straight after the first in a pipeline. */
export interface Pair {
  readonly writer: Member
  readonly reader: Member
}

const NEXT_STAGES: Partial<Record<Stage, readonly Stage[]>> = {
  vertex: ['hull', 'geometry', 'fragment'],
  hull: ['domain'],
  domain: ['geometry', 'fragment'],
  geometry: ['fragment'],
  mesh: ['fragment'],
}

export function mayFeed(writer: Stage, reader: Stage): boolean {
  return NEXT_STAGES[writer]?.includes(reader) ?? false
}

export function hasVaryings(stage: Stage): boolean {
  return stage === 'fragment' || stage in NEXT_STAGES
}
