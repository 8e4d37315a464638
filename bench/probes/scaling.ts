import { mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { AT_REAL_SIZES } from '../../test/limits/shapes.ts'
import { INCLUDE_FOLDER, shaderText } from '../app/shaders.ts'
import { minima, timed } from '../timing.ts'
import { compilerEntry, expectCached, shaderPaths, startBuild } from './built-package.ts'
import { peakMebibytes } from './memory.ts'

type Size = 1 | 10

/** Makes the input of a size, and returns the work to measure. */
type Workload = (size: Size) => () => unknown

/** Quick workloads get more rounds, or the small size would be timed before V8 has optimised anything. */
const BUDGET_MS = 4_000
const LEAST_ROUNDS = 3
const MOST_ROUNDS = 50

const SHADERS_AT_SIZE_1 = 100
const STEPS_AT_SIZE_1 = 100

/** At ten times this, every shape is still within the limits. */
const SHAPE_SCALE_AT_SIZE_1 = 0.125

function coldBuild(size: Size): () => unknown {
  const paths = shaderPaths(SHADERS_AT_SIZE_1 * size)
  return () => paths.map(startBuild('once', { cache: mkdtempSync('cache-'), onCompile: expectCached(false) }))
}

function compiling(source: string): () => unknown {
  const resolveInclude = (path: string): { fileName: string; source: string } => ({
    fileName: path,
    source: readFileSync(join(INCLUDE_FOLDER, path), 'utf8'),
  })
  return () => compilerEntry().compile(source, { resolveInclude })
}

export const ORDINARY_WORKLOADS: Record<string, Workload> = {
  'the shaders': coldBuild,
  'the length of an ordinary shader': (size) => compiling(shaderText(1, STEPS_AT_SIZE_1 * size)),
}

function workloads(): Record<string, Workload> {
  const all = { ...ORDINARY_WORKLOADS }
  for (const [name, shape] of Object.entries(AT_REAL_SIZES)) {
    const textAt = (size: Size): string => shape(SHAPE_SCALE_AT_SIZE_1 * size)
    const scales = shape(SHAPE_SCALE_AT_SIZE_1) !== shape(SHAPE_SCALE_AT_SIZE_1 * 2)
    if (scales) all[name] = (size) => compiling(textAt(size))
  }
  return all
}

export function workloadNames(): string[] {
  return Object.keys(workloads())
}

/** The small size is timed ten times in a row, so that both sizes pay their share of garbage collection. */
export function timeGrowth(name: string): { small: number; large: number } {
  const workload = workloads()[name]
  const small = workload(1)
  const large = workload(10)
  // The first runs are several times as slow, and would leave too few rounds for the small size to warm up.
  const affordable = BUDGET_MS / (2 * minima(LEAST_ROUNDS, { large: () => timed(large) }).large)
  return minima(Math.min(Math.max(affordable, LEAST_ROUNDS), MOST_ROUNDS), {
    small: () => timed(() => Array.from({ length: 10 }).forEach(small)) / 10,
    large: () => timed(large),
  })
}

/** How far loading the package and doing the work once raise the process's peak. */
export function memoryOfWorkload(name: string, size: Size): number {
  const work = workloads()[name](size)
  const idle = peakMebibytes()
  work()
  return peakMebibytes() - idle
}
