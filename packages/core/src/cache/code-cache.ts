/**
 * V8's bytecode for the compiler. The package ships some, which only the V8 that built it accepts. Any other keeps its
 * own in Node's compile cache, where the process has turned that on, as most bundlers' commands do.
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Script } from 'node:vm'
import { BUILD_ID } from './build-id.ts'
import { replaceFile } from './replace-file.ts'

/** Node has these from 22.8. */
interface CompileCacheApi {
  enableCompileCache?(): unknown
  getCompileCacheDir?(): string | undefined
}

function compileCacheApi(): CompileCacheApi {
  return process.getBuiltinModule('node:module') as CompileCacheApi
}

/** It affects every module of the process, so it is only for a process of our own. */
export function enableCompileCache(): void {
  compileCacheApi().enableCompileCache?.()
}

/** V8 checks only a source's length against its code cache, so the name ties the cache to one build. */
export function codeCacheFile(buildId: string): string {
  return `compiler.${buildId}.v8`
}

function savedPath(): string | undefined {
  const folder = compileCacheApi().getCompileCacheDir?.()
  return folder && join(folder, `unplugin-hlsl.${codeCacheFile(BUILD_ID)}`)
}

export function readCodeCache(packageFolder: string): Buffer | undefined {
  const saved = savedPath()
  return (saved ? readIfPresent(saved) : undefined) ?? readIfPresent(join(packageFolder, codeCacheFile(BUILD_ID)))
}

/** It holds the functions that have run so far. */
export function saveCodeCache(script: Script): void {
  const saved = savedPath()
  if (saved) replaceFile(saved, script.createCachedData())
}

function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path)
  } catch {
    return undefined
  }
}
