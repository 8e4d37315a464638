/** The program that `Workspace.probe` starts in the generated app. It prints one measurement as JSON. */
import { timeHits } from './cache.ts'
import { timeEdits } from './editor.ts'
import { buildCold, buildWithGlslang } from './glslang.ts'
import { timeKernel } from './guards.ts'
import { sampleHeap } from './heap.ts'
import { timeLibrary, timeRebuild } from './library.ts'
import { measureRefusal } from './limits.ts'
import { memoryOfWorkload, timeGrowth } from './scaling.ts'
import { timeTextTargets } from './targets.ts'
import { timeViteBuild, writeViteApps } from './vite.ts'

const PROBES = {
  buildCold,
  buildWithGlslang,
  measureRefusal,
  memoryOfWorkload,
  sampleHeap,
  timeEdits,
  timeGrowth,
  timeHits,
  timeKernel,
  timeLibrary,
  timeRebuild,
  timeTextTargets,
  timeViteBuild,
  writeViteApps,
}

export type Probes = typeof PROBES

const [name, args] = process.argv.slice(2)
try {
  const result: unknown = await Reflect.apply(PROBES[name as keyof Probes], undefined, JSON.parse(args))
  console.log(JSON.stringify(result ?? null))
} catch (error) {
  // Node itself would print the source line too, which is most of the minified compiler.
  console.error((error as Error).stack)
  process.exitCode = 1
}
