import { orFailure, ratio, type Figure } from '../figures.ts'
import { ORDINARY_WORKLOADS, workloadNames } from '../probes/scaling.ts'
import { minima } from '../timing.ts'
import type { Workspace } from '../workspace.ts'

const MEMORY_ROUNDS = 2
const MOST_GROWTH = 12
/** A stress shape outgrows the processor's cache, and only has to show that no pass is quadratic. */
const MOST_GROWTH_OF_SHAPE = 25

export function scalingFigures(workspace: Workspace): Figure[] {
  return workloadNames().flatMap((name) =>
    orFailure(`10x ${name}`, () => {
      const time = workspace.probe('timeGrowth', name)
      const memory = minima(MEMORY_ROUNDS, {
        small: () => workspace.probe('memoryOfWorkload', name, 1),
        large: () => workspace.probe('memoryOfWorkload', name, 10),
      })
      const atMost = Object.hasOwn(ORDINARY_WORKLOADS, name) ? MOST_GROWTH : MOST_GROWTH_OF_SHAPE
      return [
        ratio(`10x ${name}: time`, time.large, time.small, 'ms', atMost),
        ratio(`10x ${name}: memory`, memory.large, memory.small, 'MiB', atMost),
      ]
    }),
  )
}
