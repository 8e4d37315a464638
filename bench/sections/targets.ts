import { type Figure, ratio } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

export function targetFigures(workspace: Workspace): Figure[] {
  const { neither, wgsl, glsl } = workspace.probe('timeTextTargets')
  return [ratio('writing GLSL / writing WGSL', glsl - neither, wgsl - neither, 'ms', 1)]
}
