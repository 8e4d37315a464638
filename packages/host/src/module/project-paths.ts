import { dirname, join, resolve } from 'node:path'
import type { TsConfigResult } from 'get-tsconfig'
import type { FileSnapshot, ProjectPaths } from '../files/shader-files.ts'
import { mappedPaths, readTsconfigs } from './tsconfig.ts'

/** The file that the bundler's aliases give for a path in the file `from`. */
export type FindAlias = (path: string, from: string) => string | undefined

/** By folder. They last as long as the other files of a build do. */
const tsconfigsBySnapshot = new WeakMap<FileSnapshot, Map<string, TsConfigResult[]>>()

/** Where a project's own names for files lead: the bundler's aliases, `paths` in tsconfig.json, and the root. */
export function projectPaths(root: string, snapshot: FileSnapshot, findAlias?: FindAlias): ProjectPaths {
  return (path, from) => {
    const alias = findAlias?.(path, from)
    const tsconfigs = tsconfigsFor(dirname(from), snapshot)
    const paths = [...(alias === undefined ? [] : [alias]), ...mappedPaths(tsconfigs, path), join(root, path)]
    return { paths: paths.map((each) => resolve(each)), settings: tsconfigs.map((each) => resolve(each.path)) }
  }
}

function tsconfigsFor(folder: string, snapshot: FileSnapshot): TsConfigResult[] {
  const byFolder = tsconfigsBySnapshot.get(snapshot) ?? new Map<string, TsConfigResult[]>()
  tsconfigsBySnapshot.set(snapshot, byFolder)
  const tsconfigs = byFolder.get(folder) ?? readTsconfigs(folder)
  byFolder.set(folder, tsconfigs)
  return tsconfigs
}
