import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { shaderText } from '../app/shaders.ts'
import { expectCached, startBuild } from './built-package.ts'

const STEP_COUNT = 2

/** Small enough to fill, so that eviction is part of the run. */
const CACHE_SIZE = 4 * 2 ** 20

/** Saves one shader again and again, with new names each time, as under a dev server. Each sample is live MiB. */
export function sampleHeap(sampleCount: number, recompilesPerSample: number): number[] {
  setFlagsFromString('--expose-gc')
  const collectGarbage: () => void = runInNewContext('gc')
  const path = resolve('edited.hlsl')
  const reload = startBuild('watching', { cache: 'heap-cache', cacheSize: CACHE_SIZE, onCompile: expectCached(false) })
  let version = 0
  return Array.from({ length: sampleCount }, () => {
    for (let i = 0; i < recompilesPerSample; i++) {
      writeFileSync(path, shaderText(version++, STEP_COUNT))
      reload(path)
    }
    // Array buffers that one collection frees are still counted until the next.
    collectGarbage()
    collectGarbage()
    const { heapUsed, external } = process.memoryUsage()
    return (heapUsed + external) / 2 ** 20
  })
}
