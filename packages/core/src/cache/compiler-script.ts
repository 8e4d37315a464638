import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type * as Compiler from '../compiler.ts'
import { BUILD_ID } from './build-id.ts'

export const COMPILER_FILE = 'compiler.js'

/** V8 checks only a source's length against its code cache, so the name ties the cache to one build. */
export function codeCacheFile(buildId: string): string {
  return `compiler.${buildId}.v8`
}

/**
 * `compiler.js` is a module for browsers, but only a script can use V8's code cache. The build therefore lays it out
 * as `const compiler = EXPRESSION` followed by an `export` statement, and the expression is run here as a script.
 */
export const MODULE_HEAD = 'const compiler ='
export const MODULE_TAIL = '\nexport const {'

export function openCompilerScript(folder: string): { script: Script; compiler: typeof Compiler } {
  const filename = join(folder, COMPILER_FILE)
  const text = readFileSync(filename, 'utf8')
  const expression = text.slice(MODULE_HEAD.length, text.lastIndexOf(MODULE_TAIL))
  const cachedData = text.endsWith(`${BUILD_ID}\n`) ? readCodeCache(folder) : undefined
  // A V8 of another version rejects the data by itself, and compiles the source.
  const script = new Script(expression, { filename, cachedData })
  return { script, compiler: script.runInThisContext() }
}

function readCodeCache(folder: string): Buffer | undefined {
  try {
    return readFileSync(join(folder, codeCacheFile(BUILD_ID)))
  } catch {
    return undefined
  }
}
