import { readdirSync } from 'node:fs'
import { join } from 'node:path'

/** The files below a folder, without those of packages and of hidden folders. */
export function projectFiles(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (!entry.isDirectory()) return [path]
    return entry.name === 'node_modules' || entry.name.startsWith('.') ? [] : projectFiles(path)
  })
}

function entriesOf(folder: string): { name: string; isDirectory(): boolean }[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    // What cannot be listed holds nothing that TypeScript sees.
    return []
  }
}
