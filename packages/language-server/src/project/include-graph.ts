/** Which files of the workspace may include which. It goes by the last part of each path, so a unit must confirm it. */
import { existsSync, realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { CompileError } from '@unplugin-hlsl/core/api'
import { CONFIG_FILE, projectFiles, readSourceIfPresent } from '@unplugin-hlsl/host'

const HEADERS = ['hlsli', 'fxh', 'h', 'inc', 'cginc', 'ush']
const SHADERS = ['hlsl', 'fx', 'compute', 'usf', 'vsh', 'psh', 'vert', 'frag', 'comp', 'geom', 'tesc', 'tese']
const HEADER = new RegExp(`\\.(${HEADERS.join('|')})$`, 'i')
const SOURCE = new RegExp(`\\.(${[...HEADERS, ...SHADERS].join('|')})$`, 'i')
const INCLUDE = /#[ \t]*include[ \t]*["<]([^">\r\n]*)/g

export const WATCHED_FILES = [`**/*.{${[...HEADERS, ...SHADERS].join(',')}}`, `**/{${CONFIG_FILE},tsconfig*.json}`]

export function isHeaderName(path: string): boolean {
  return HEADER.test(path)
}

export function isSourceName(path: string): boolean {
  return SOURCE.test(path)
}

/** The name by which the compiler knows an included file. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path
}

function keyOf(path: string): string {
  return basename(path.replaceAll('\\', '/')).toLowerCase()
}

export class IncludeGraph {
  /** By the name of a file, those that spell that name. */
  private readonly includers = new Map<string, Set<string>>()
  private readonly included = new Map<string, string[]>()
  private readonly scannedFolders = new Set<string>()

  scan(folder: string, list: (folder: string) => string[] = projectFiles): void {
    if (this.scannedFolders.has(folder)) return
    this.scannedFolders.add(folder)
    for (const path of list(folder).filter(isSourceName).map(realPathOf))
      if (!this.included.has(path)) this.reread(path)
  }

  reread(path: string): void {
    if (!isSourceName(path)) return
    try {
      this.update(path, readSourceIfPresent(path) ?? '')
    } catch (error) {
      // Whatever includes the file reports that it cannot be read.
      if (!(error instanceof CompileError)) throw error
    }
  }

  update(path: string, source: string): void {
    for (const key of this.included.get(path) ?? []) this.includers.get(key)!.delete(path)
    const keys = Array.from(source.matchAll(INCLUDE), ([, spelling]) => keyOf(spelling))
    this.included.set(path, keys)
    for (const key of keys) this.includers.set(key, (this.includers.get(key) ?? new Set<string>()).add(path))
  }

  /** The files that lead to this one and may be compiled themselves, nearest first. */
  shadersAbove(path: string): string[] {
    const found = new Set([path])
    for (const each of found) for (const includer of [...this.includersOf(each)].sort()) found.add(includer)
    found.delete(path)
    return [...found].filter((each) => !isHeaderName(each) || this.includersOf(each).size === 0)
  }

  private includersOf(path: string): ReadonlySet<string> {
    return this.includers.get(keyOf(path)) ?? new Set()
  }
}
