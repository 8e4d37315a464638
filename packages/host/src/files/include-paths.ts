import { readdirSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'

/** A POSIX path that `resolve` would return as it is. Before it is optimised, `resolve` costs as much as a read. */
function isPlainAbsolute(path: string): boolean {
  return sep === '/' && path.startsWith('/') && !/\/(\.|\/|$)/.test(path)
}

export function absolute(path: string): string {
  return isPlainAbsolute(path) ? path : resolve(path)
}

export function pathIn(folder: string, path: string): string {
  const joined = `${folder}/${path}`
  return isPlainAbsolute(joined) ? joined : resolve(folder, path)
}

/** The folder and each one above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder]
  for (let parent = dirname(folder); parent !== folders.at(-1); parent = dirname(parent)) folders.push(parent)
  return folders
}

/** Whether the path could be `package/file` or `@scope/package/file`. */
export function isPackagePath(path: string): boolean {
  return path.includes('/') && !path.startsWith('.') && !isAbsolute(path)
}

export function packageFolders(from: string): string[] {
  return foldersUpFrom(dirname(from))
    .filter((folder) => basename(folder) !== 'node_modules')
    .map((folder) => join(folder, 'node_modules'))
}

/** Resolvers that are made for JavaScript add such extensions to a path, and no include means that. */
export function isScript(file: string): boolean {
  return /\.([cm]?[jt]sx?|json|node)$/.test(file)
}

/** The path as Windows would find it, taking any letter case in the names that lead from `folder` to it. */
export function findIgnoringCase(folder: string, path: string): string | undefined {
  let found = folder
  for (const name of relative(folder, path).split(sep)) {
    const match = name === '..' ? name : findName(found, name)
    if (match === undefined) return undefined
    found = join(found, match)
  }
  return found
}

/** macOS also takes an accent as one character or as two. */
function foldName(name: string): string {
  return name.normalize().toLowerCase()
}

function findName(folder: string, name: string): string | undefined {
  try {
    const names = readdirSync(folder)
    const folded = foldName(name)
    return names.includes(name) ? name : names.sort().find((other) => foldName(other) === folded)
  } catch {
    return undefined
  }
}

/** The same wherever the checkout is, and on every system. */
export function portablePath(path: string, root: string): string {
  const isInside = path.startsWith(root) && path[root.length] === '/'
  return isInside ? path.slice(root.length + 1) : relative(root, path).replaceAll('\\', '/')
}
