import { type Figure, ratio } from '../figures.ts'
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
  const hasRelease = installRelease(workspace)
  const runs = Array.from({ length: RUNS }, () => ({
    now: workspace.probe('timeLibrary', 'unplugin-hlsl'),
    release: hasRelease ? [workspace.probe('timeLibrary', RELEASE.packageName)] : [],
  }))
  return (['compileFile', 'plugin'] as const).map((way): Figure => {
    const now = leastOf(
      runs.map((run) => run.now),
      way,
    )
    const label = `A library's variant through ${WAYS[way]}`
    if (!hasRelease) return { label, value: now, unit: 'ms', detail: `no commit ${RELEASE.commit} to compare with` }
    const release = leastOf(
      runs.flatMap((run) => run.release),
      way,
    )
    return { ...ratio(`${label}: ${RELEASE.version} / now`, release, now, 'ms'), atLeast: LEAST_TIMES_RELEASE }
  })
}
