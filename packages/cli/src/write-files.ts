import { realpathSync, statSync, writeFileSync } from 'node:fs'
import { type NewFile, replaceFiles, WriteError } from '@unplugin-hlsl/host'
import { CommandError } from './command.ts'

export type OutputFile = NewFile

/** A failure leaves no part of a file. */
export function writeFiles(files: OutputFile[]): void {
  try {
    replaceFiles(files.flatMap(writeIfDevice))
  } catch (error) {
    throw error instanceof WriteError ? new CommandError(error.message) : error
  }
}

/** A move would replace a device or a pipe, such as /dev/null. Returns what is left to write, past any link. */
function writeIfDevice({ path, contents }: OutputFile): OutputFile[] {
  try {
    const existing = statSync(path, { throwIfNoEntry: false })
    if (existing === undefined) return [{ path, contents }]
    if (existing.isFile()) return [{ path: realpathSync(path), contents }]
    writeFileSync(path, contents)
    return []
  } catch (error) {
    throw new WriteError(path, error)
  }
}
