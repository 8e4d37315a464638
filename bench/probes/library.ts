import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { EDITED, MATERIAL, SWITCHES, variantDefines } from '../app/library.ts'
import { minima, timed } from '../timing.ts'
import { expectCached, nodeEntry, startBuild } from './built-package.ts'

const ROUNDS = 10
const UNCACHED = { cache: false, onCompile: expectCached(false) }

/** Milliseconds for one variant, warm. Each is a compile or an import of its own, which every version can do. */
export function timeLibrary(packageName: string): Record<'compileFile' | 'plugin', number> {
  const variants = variantDefines()
  const ids = variants.map((defines) => {
    const query = Object.entries(defines).map(([name, value]) => `define=${name}=${value}`)
    return `${resolve(MATERIAL)}?${query.join('&')}`
  })
  const { compileFile } = nodeEntry(packageName)
  return minima(ROUNDS, {
    compileFile: () => timed(() => variants.forEach((defines) => compileFile(MATERIAL, { defines }))) / variants.length,
    plugin: () => timed(() => ids.forEach(startBuild('once', UNCACHED, packageName))) / variants.length,
  })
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
