import { type Figure, medianOf, ratio } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const RUNS = 5

export function targetFigures(workspace: Workspace): Figure[] {
  return [
    medianOf(RUNS, () => {
      const { neither, wgsl, glsl } = workspace.probe('timeTextTargets')
      return ratio('writing GLSL / writing WGSL', glsl - neither, wgsl - neither, 'ms', 1)
    }),
  ]
}
