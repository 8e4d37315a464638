import { ratio, type Figure } from '../figures.ts'
import { SHADER_COUNT, type Workspace } from '../workspace.ts'

const MOST_TIMES_READING = 3

export function cacheFigures(workspace: Workspace): Figure[] {
  const { reading, ...hits } = workspace.probe('timeHits', SHADER_COUNT)
  const microseconds = (ms: number): number => (ms * 1000) / SHADER_COUNT
  const figure = (kind: string, ms: number): Figure =>
    ratio(`Hit ${kind} / reading and hashing`, microseconds(ms), microseconds(reading), 'µs', MOST_TIMES_READING)
  return [
    figure('on disk, in a build', hits.diskInBuild),
    figure('on disk, while watching', hits.diskWhileWatching),
    figure('in memory, while watching', hits.memoryWhileWatching),
  ]
}
