import { existsSync } from 'node:fs'
import { dirname } from 'node:path'

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path)
}

/**
 * Most watchers notice a new name in a folder that exists, but nothing below a folder that does not. So each missing
 * path is cut after its first missing name. The places where a package might be installed are left out: they reach
 * up to the root of the disk.
 */
export function firstMissingNames(missing: string[]): string[] {
  const paths = missing.filter((path) => !isInPackage(path)).map(firstMissingName)
  return [...new Set(paths)]
}

function firstMissingName(path: string): string {
  const parent = dirname(path)
  return parent === path || existsSync(parent) ? path : firstMissingName(parent)
}
