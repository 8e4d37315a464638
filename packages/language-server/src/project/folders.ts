import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

/** A link counts as what it leads to. */
export function entriesOf(folder: string): { name: string; isFolder: boolean }[] {
  try {
    return readdirSync(folder).map((name) => ({
      name,
      isFolder: statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory() ?? false,
    }))
  } catch {
    // Most of the folders that an include is looked for in do not exist.
    return []
  }
}
