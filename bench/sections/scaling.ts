import { orFailure, ratio, type Figure } from '../figures.ts'
import { workloadNames } from '../probes/scaling.ts'
import { minima } from '../timing.ts'
import type { Workspace } from '../workspace.ts'

const MEMORY_ROUNDS = 2
const MOST_GROWTH = 12

export function scalingFigures(workspace: Workspace): Figure[] {
  return workloadNames().flatMap((name) =>
    orFailure(`10x ${name}`, () => {
      const time = workspace.probe('timeGrowth', name)
      const memory = minima(MEMORY_ROUNDS, {
        small: () => workspace.probe('memoryOfWorkload', name, 1),
        large: () => workspace.probe('memoryOfWorkload', name, 10),
      })
      return [
        ratio(`10x ${name}: time`, time.large, time.small, 'ms', MOST_GROWTH),
        ratio(`10x ${name}: memory`, memory.large, memory.small, 'MiB', MOST_GROWTH),
      ]
    }),
  )
}
