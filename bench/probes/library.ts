import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { EDITED, MATERIAL, SWITCHES, variantDefines } from '../app/library.ts'
import { timed } from '../timing.ts'
import { expectCached, nodeEntry, startBuild } from './built-package.ts'

const WARM_UP_ROUNDS = 3
const ROUNDS = 21
const UNCACHED = { cache: false, onCompile: expectCached(false) }

/**
 * For each round, the milliseconds of one variant in each package. A variant is a compile or an import of its own,
 * which every version can do. The packages share a process, since two processes can get cores of unequal speed.
 */
export function timeLibrary(way: 'compileFile' | 'plugin', packageNames: string[]): number[][] {
  const variants = variantDefines()
  const ids = variants.map((defines) => {
    const query = Object.entries(defines).map(([name, value]) => `define=${name}=${value}`)
    return `${resolve(MATERIAL)}?${query.join('&')}`
  })
  const build = (packageName: string): void => {
    if (way === 'plugin') return ids.forEach(startBuild('once', UNCACHED, packageName))
    const { compileFile } = nodeEntry(packageName)
    for (const defines of variants) compileFile(MATERIAL, { defines })
  }
  const round = (): number[] => packageNames.map((name) => timed(() => build(name)) / variants.length)
  return Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, round).slice(WARM_UP_ROUNDS)
}

/** One import of all the variants in a new process, and again after an edit to a function that they all call. */
export function timeRebuild(): Record<'cold' | 'rebuild', number> {
  const id = `${resolve(MATERIAL)}?${SWITCHES.map((name) => `vary=${name}`).join('&')}`
  const load = startBuild('watching', UNCACHED)
  const original = readFileSync(EDITED.file, 'utf8')
  const modules = new Set<string>()
  const cold = timed(() => modules.add(load(id)))
  writeFileSync(EDITED.file, original.replace(EDITED.text, '0.5'))
  try {
    const rebuild = timed(() => modules.add(load(id)))
    if (modules.size === 1) throw new Error('the edit did not reach the module')
    return { cold, rebuild }
  } finally {
    writeFileSync(EDITED.file, original)
  }
}
