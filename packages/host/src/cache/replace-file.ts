import { renameSync, rmSync, writeFileSync } from 'node:fs'

/** No reader sees a part of the file. A cache can do without any file, so a failure only gives false. */
export function replaceFile(path: string, contents: string | Uint8Array): boolean {
  const temporary = `${path}.${process.pid.toString(16)}${Math.random().toString(16).slice(2)}.tmp`
  try {
    writeFileSync(temporary, contents, { flag: 'wx' })
    renameSync(temporary, path)
    return true
  } catch {
    removeFile(temporary)
    return false
  }
}

export function removeFile(path: string): void {
  try {
    rmSync(path, { force: true })
  } catch {
    // A read-only folder keeps its files.
  }
}
