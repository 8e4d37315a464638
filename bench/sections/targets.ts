import { type Figure, medianOf, ratio } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const RUNS = 5

export function targetFigures(workspace: Workspace): Figure[] {
  const runs = Array.from({ length: RUNS }, () => {
    const { neither, wgsl, glsl } = workspace.probe('timeTextTargets')
    return ratio('writing GLSL / writing WGSL', glsl - neither, wgsl - neither, 'ms', 1)
  })
  return [medianOf(runs)]
}
