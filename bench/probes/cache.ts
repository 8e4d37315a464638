import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { INCLUDE_FOLDER } from '../app/shaders.ts'
import { minima, timed } from '../timing.ts'
import { expectCached, nodeEntry, shaderPaths, startBuild } from './built-package.ts'

const ROUNDS = 12

type HitTimes = Record<'reading' | 'diskInBuild' | 'diskWhileWatching' | 'memoryWhileWatching', number>

/** Milliseconds for all the shaders. A new plugin has nothing in memory, so its hits come from the disk. */
export function timeHits(count: number): HitTimes {
  const paths = shaderPaths(count)
  const { compileFile } = nodeEntry()
  const files = paths.flatMap((path) => [path, ...compileFile(path, { includeDirs: [INCLUDE_FOLDER] }).includes])
  paths.forEach(startBuild('once', {}))

  const options = { onCompile: expectCached(true) }
  const watcher = startBuild('watching', options)
  paths.forEach(watcher)
  return minima(ROUNDS, {
    reading: () => timed(() => files.forEach((file) => hash('sha256', readFileSync(file, 'utf8')))),
    diskInBuild: () => timed(() => paths.forEach(startBuild('once', options))),
    diskWhileWatching: () => timed(() => paths.forEach(startBuild('watching', options))),
    memoryWhileWatching: () => timed(() => paths.forEach(watcher)),
  })
}
