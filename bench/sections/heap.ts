import { rounded, type Figure } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const RECOMPILES = 10_000
const SAMPLES = 20

/** Over the second half of the recompiles, this is a leak of about 200 bytes in each. */
const MOST_GROWTH_MIB = 1

/** Peaks are compared because the compiler's bounded tables fill up and start again. */
export function heapFigures(workspace: Workspace): Figure[] {
  const samples = workspace.probe('sampleHeap', SAMPLES, RECOMPILES / SAMPLES)
  const early = Math.max(...samples.slice(0, SAMPLES / 2))
  const late = Math.max(...samples.slice(SAMPLES / 2))
  return [
    {
      label: `Heap growth over ${rounded(RECOMPILES)} recompiles`,
      value: late - early,
      unit: 'MiB',
      atMost: MOST_GROWTH_MIB,
      detail: `${rounded(early)}, then ${rounded(late)} MiB`,
    },
  ]
}
