import { ratio, type Figure } from '../figures.ts'
import { minima } from '../timing.ts'
import { SHADER_COUNT, type Workspace } from '../workspace.ts'

const ROUNDS = 21
const MOST_TIMES_READY_MADE = 1.2

export function viteFigures(workspace: Workspace): Figure[] {
  workspace.probe('writeViteApps', SHADER_COUNT)
  const cold = workspace.probe('timeViteBuild', 'cold', SHADER_COUNT)
  const { cached, readyMade } = minima(ROUNDS, {
    cached: () => workspace.probe('timeViteBuild', 'cached', SHADER_COUNT),
    readyMade: () => workspace.probe('timeViteBuild', 'ready-made', SHADER_COUNT),
  })
  return [
    { label: 'vite build with an empty cache', value: cold, unit: 'ms', detail: `${SHADER_COUNT} shaders` },
    ratio('vite build, cached / ready-made modules', cached, readyMade, 'ms', MOST_TIMES_READY_MADE),
  ]
}
