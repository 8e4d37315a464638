import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

export interface NewFile {
  path: string
  contents: string | Uint8Array
  /** Permission bits, as for `chmod`. */
  mode?: number
}

/** `path` is the file that was asked for, where Node's own error names a temporary one. */
export class WriteError extends Error {
  constructor(path: string, cause: unknown) {
    super(`cannot write ${path}: ${(cause as Error).message}`, { cause })
  }
}

/**
 * Writes each file beside its place, then moves them all in, so that no reader sees a part of one. It makes folders
 * as needed, and replaces whatever has a file's name, a link included.
 */
export function replaceFiles(files: readonly NewFile[]): void {
  const suffix = `.${process.pid.toString(16)}${Math.random().toString(16).slice(2)}.tmp`
  let current = ''
  try {
    for (const { path, contents, mode } of files) {
      current = path
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path + suffix, contents, { flag: 'wx', mode })
    }
    for (const { path } of files) {
      current = path
      renameSync(path + suffix, path)
    }
  } catch (error) {
    for (const { path } of files) removeIfPossible(path + suffix)
    throw new WriteError(current, error)
  }
}

export function removeIfPossible(path: string): void {
  try {
    rmSync(path, { force: true })
  } catch {
    // A read-only folder keeps its files.
  }
}
