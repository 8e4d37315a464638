import Module from 'node:module'
import { dirname, join } from 'node:path'
import { type Package, resolve as resolveEntry } from 'resolve.exports'
import { foldersUpFrom, packageFolders } from './include-paths.ts'

/** Gives a file's text, or undefined if there is no such file. */
type ReadFile = (path: string) => string | undefined

interface FoundPackage {
  folder: string
  manifest: Package
}

interface PlugAndPlay {
  findPnpApi?(from: string): { resolveToUnqualified(name: string, from: string): string | null } | null
}

const PACKAGE_NAME = /^(@[^/]+\/)?[^/]+/

/**
 * The paths that a package's `exports`, or the `imports` of the includer's own package, give for an include. Node's
 * resolver will not do: it remembers a package for the life of the process.
 */
export function exportedPaths(path: string, from: string, read: ReadFile): string[] {
  const found = findPackage(path, from, read)
  if (found === undefined) return []
  const entry = path.startsWith('#') ? path : path.replace(PACKAGE_NAME, '.')
  const targets = found.manifest.exports === undefined && !path.startsWith('#') ? [entry] : targetsOf(found, entry)
  return targets.filter((target) => target.startsWith('./')).map((target) => join(found.folder, target))
}

function targetsOf({ manifest }: FoundPackage, entry: string): string[] {
  return [false, true].flatMap((isRequire) => {
    try {
      return resolveEntry(manifest, entry, { require: isRequire }) ?? []
    } catch {
      // The package does not offer this path under this condition.
      return []
    }
  })
}

function findPackage(path: string, from: string, read: ReadFile): FoundPackage | undefined {
  const name = PACKAGE_NAME.exec(path)?.[0] ?? ''
  const own = firstPackage(foldersUpFrom(dirname(from)), read)
  if (path.startsWith('#') || own?.manifest.name === name) return own
  const installed = packageFolders(from).map((folder) => join(folder, name))
  return firstPackage([...installed, ...plugAndPlayFolders(name, from)], read)
}

function firstPackage(folders: string[], read: ReadFile): FoundPackage | undefined {
  for (const folder of folders) {
    const text = read(join(folder, 'package.json'))
    if (text === undefined) continue
    try {
      return { folder, manifest: { ...JSON.parse(text) } }
    } catch {
      // It may be half installed. It is watched, like every file that was read.
      return undefined
    }
  }
  return undefined
}

/** Yarn may keep packages in no `node_modules` at all. */
function plugAndPlayFolders(name: string, from: string): string[] {
  try {
    const folder = (Module as PlugAndPlay).findPnpApi?.(from)?.resolveToUnqualified(name, from)
    return folder ? [folder] : []
  } catch {
    // It is no dependency of the includer's package.
    return []
  }
}
