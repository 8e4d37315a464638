import { type Figure, medianOf, ratio } from '../figures.ts'
import { OWN_NAME } from '../probes/built-package.ts'
import { installRelease, RELEASE } from '../release.ts'
import type { Workspace } from '../workspace.ts'

const RUNS = 3
const LEAST_TIMES_RELEASE = 2.5
const MOST_OF_COLD_BUILD = 0.5
const WAYS = { compileFile: 'compileFile', plugin: 'the plugin' } as const

export function libraryFigures(workspace: Workspace): Figure[] {
  const rebuilds = Array.from({ length: RUNS }, () => workspace.probe('timeRebuild'))
  const [cold, rebuild] = [leastOf(rebuilds, 'cold'), leastOf(rebuilds, 'rebuild')]
  return [...warmFigures(workspace), ratio('64 variants after an edit / cold', rebuild, cold, 'ms', MOST_OF_COLD_BUILD)]
}

function leastOf<Key extends string>(runs: Record<Key, number>[], key: Key): number {
  return Math.min(...runs.map((run) => run[key]))
}

function warmFigures(workspace: Workspace): Figure[] {
  const packageNames = installRelease(workspace) ? [OWN_NAME, RELEASE.packageName] : [OWN_NAME]
  return (['compileFile', 'plugin'] as const).map((way) => {
    const rounds = workspace.probe('timeLibrary', way, packageNames)
    return medianOf(rounds.map(([now, release]) => figureOf(`A library's variant through ${WAYS[way]}`, now, release)))
  })
}

function figureOf(label: string, now: number, release: number | undefined): Figure {
  if (release === undefined)
    return { label, value: now, unit: 'ms', detail: `no commit ${RELEASE.commit} to compare with` }
  return { ...ratio(`${label}: ${RELEASE.version} / now`, release, now, 'ms'), atLeast: LEAST_TIMES_RELEASE }
}
