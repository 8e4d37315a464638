import { mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { CommandError } from './command.ts'

export interface OutputFile {
  path: string
  contents: string | Uint8Array
}

/** Writes each file beside its place, then moves them all in, so that a failure leaves no part of a file. */
export function writeFiles(files: OutputFile[]): void {
  const moves: [temporary: string, target: string][] = []
  let current = ''
  try {
    for (const { path, contents } of files) {
      current = path
      const existing = statSync(path, { throwIfNoEntry: false })
      // A move would replace a device or a pipe, such as /dev/null.
      if (existing && !existing.isFile()) {
        writeFileSync(path, contents)
        continue
      }
      const target = existing ? realpathSync(path) : path
      const temporary = `${target}.${process.pid}.tmp`
      mkdirSync(dirname(target), { recursive: true })
      moves.push([temporary, target])
      writeFileSync(temporary, contents)
    }
    for (const [temporary, target] of moves) renameSync(temporary, (current = target))
  } catch (error) {
    for (const [temporary] of moves) rmSync(temporary, { force: true })
    throw new CommandError(`cannot write ${current}: ${(error as Error).message}`)
  }
}
