import { dirname } from 'node:path'
import { pathIn } from './include-paths.ts'

/** Bounds the memory of a dev server, which sees each spelling of an include that is being typed. */
const MOST_REMEMBERED = 10_000

/** Where an include is looked for first: beside the file that holds it, and in the option `includeDirs`. */
export class IncludeDirs {
  private readonly folders: readonly string[]
  /** Most shaders of a folder ask for the same few files, and making paths would be much of the cost of a cache hit. */
  private readonly remembered = new Map<string, string[]>()

  constructor(folders: readonly string[] = []) {
    this.folders = folders
  }

  foldersFor(from: string, system: boolean): string[] {
    return system ? [...this.folders, dirname(from)] : [dirname(from), ...this.folders]
  }

  /** The path in each of those folders. It does not depend on what exists. */
  pathsFor(path: string, from: string, system: boolean): readonly string[] {
    const key = `${system}\0${dirname(from)}\0${path}`
    let paths = this.remembered.get(key)
    if (paths === undefined) {
      paths = this.foldersFor(from, system).map((folder) => pathIn(folder, path))
      if (this.remembered.size === MOST_REMEMBERED) this.remembered.clear()
      this.remembered.set(key, paths)
    }
    return paths
  }
}
