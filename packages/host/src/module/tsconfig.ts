import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import type * as GetTsconfig from 'get-tsconfig'
import type { TsConfigResult } from 'get-tsconfig'

/** Most builds never ask. */
function library(): typeof GetTsconfig {
  return createRequire(import.meta.filename)('get-tsconfig')
}

/** The nearest configuration, then those that it refers to, where Vite's templates keep their settings. */
export function readTsconfigs(folder: string): TsConfigResult[] {
  const { getTsconfig, parseTsconfig } = library()
  try {
    const nearest = getTsconfig(folder) ?? getTsconfig(folder, 'jsconfig.json')
    if (nearest === null) return []
    const referred = (nearest.config.references ?? []).map((reference) => {
      const path = resolve(
        dirname(nearest.path),
        reference.path,
        reference.path.endsWith('.json') ? '' : 'tsconfig.json',
      )
      return { path, config: parseTsconfig(path) }
    })
    return [nearest, ...referred]
  } catch {
    // A broken configuration is for TypeScript to report.
    return []
  }
}

/** What `paths` and `baseUrl` make of a path. */
export function mappedPaths(tsconfigs: TsConfigResult[], path: string): string[] {
  return tsconfigs.flatMap((tsconfig) => {
    try {
      return library().createPathsMatcher(tsconfig)?.(path) ?? []
    } catch {
      // So is a malformed pattern.
      return []
    }
  })
}

/** Without this setting TypeScript passes over a shader's types in silence, and takes the ambient ones. */
export function lacksArbitraryExtensions(root: string): boolean {
  const tsconfigs = readTsconfigs(root)
  return tsconfigs.length > 0 && !tsconfigs.some(({ config }) => config.compilerOptions?.allowArbitraryExtensions)
}
