import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { rounded, type Figure } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const MOST_COMPILER_KB = 800
const MOST_INSTALLED_MB = 4

interface Manifest {
  files: string[]
  dependencies?: Record<string, string>
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

function bytesOf(path: string): number {
  const stats = statSync(path)
  if (!stats.isDirectory()) return stats.size
  const names = readdirSync(path).filter((name) => name !== 'node_modules')
  return names.reduce((total, name) => total + bytesOf(join(path, name)), 0)
}

function dependencyFolders(folder: string, found = new Set<string>()): Set<string> {
  for (const name of Object.keys(readManifest(folder).dependencies ?? {})) {
    const nested = join(folder, 'node_modules', name)
    const dependency = existsSync(nested) ? nested : join('node_modules', name)
    if (!found.has(dependency)) dependencyFolders(dependency, found.add(dependency))
  }
  return found
}

export function sizeFigures({ installed }: Workspace): Figure[] {
  const compiler = bytesOf(join(installed, 'dist/compiler.js'))
  const own = bytesOf(installed)
  const dependencies = [...dependencyFolders('.')].reduce((total, folder) => total + bytesOf(folder), 0)
  return [
    { label: 'The compiler, minified', value: compiler / 1e3, unit: 'KB', atMost: MOST_COMPILER_KB },
    {
      label: 'The package, installed',
      value: own / 1e6,
      unit: 'MB',
      atMost: MOST_INSTALLED_MB,
      detail: `its dependencies add ${rounded(dependencies / 1e6)} MB`,
    },
  ]
}
