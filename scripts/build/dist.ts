import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { replaceFiles } from '../../packages/host/src/files/replace-files.ts'

export const DIST = 'dist'

/** Replaces the file in one step, since a dev server or a test may be reading it. Returns its name. */
export function writeToDist(name: string, contents: string | Uint8Array): string {
  const isProgram = typeof contents === 'string' && contents.startsWith('#!')
  replaceFiles([{ path: join(DIST, name), contents, mode: isProgram ? 0o755 : 0o644 }])
  return name
}

/** Removes what earlier builds left, so that it is not published. A `.tmp` file belongs to a build that is running. */
export function removeOtherFiles(names: string[], alsoKept: RegExp | undefined): void {
  const kept = new Set(names.map((name) => join(DIST, name)))
  for (const file of readdirSync(DIST, { recursive: true, withFileTypes: true })) {
    const path = join(file.parentPath, file.name)
    if (file.isFile() && !kept.has(path) && !path.endsWith('.tmp') && !alsoKept?.test(path))
      rmSync(path, { force: true })
  }
}
