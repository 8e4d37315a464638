import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Script } from 'node:vm'
import type * as Compiler from '../compiler.ts'
import { BUILD_ID } from './build-id.ts'
import { readCodeCache } from './code-cache.ts'

export const COMPILER_FILE = 'compiler.js'

/**
 * `compiler.js` is a module for browsers, but only a script can use V8's code cache. The build therefore lays it out
 * as `const compiler = EXPRESSION` followed by an `export` statement, and the expression is run here as a script.
 */
export const MODULE_HEAD = 'const compiler ='
export const MODULE_TAIL = '\nexport const {'

export interface CompilerScript {
  readonly script: Script
  readonly compiler: typeof Compiler
  /** V8 took no code cache, and one made from this script would serve the next process. */
  wantsCodeCache: boolean
}

export function openCompilerScript(folder: string): CompilerScript {
  const filename = join(folder, COMPILER_FILE)
  const text = readFileSync(filename, 'utf8')
  const expression = text.slice(MODULE_HEAD.length, text.lastIndexOf(MODULE_TAIL))
  const isOfThisBuild = text.endsWith(`${BUILD_ID}\n`)
  const cachedData = isOfThisBuild ? readCodeCache(folder) : undefined
  // A V8 of another version rejects the data by itself, and compiles the source.
  const script = new Script(expression, { filename, cachedData })
  const wantsCodeCache = isOfThisBuild && script.cachedDataRejected !== false
  return { script, compiler: script.runInThisContext(), wantsCodeCache }
}
