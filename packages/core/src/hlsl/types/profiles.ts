import type { PassStage } from '../../api/result.ts'

const STAGES = new Map<string, PassStage>([
  ['vs', 'vertex'],
  ['hs', 'hull'],
  ['ds', 'domain'],
  ['gs', 'geometry'],
  ['ps', 'fragment'],
  ['cs', 'compute'],
])

/** For `ps`, `ps_3_0`, `ps_4_0_level_9_1` and the like. */
export function stageOfProfile(profile: string): PassStage | undefined {
  return STAGES.get(profile.toLowerCase().split('_')[0])
}
