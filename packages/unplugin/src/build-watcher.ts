import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { type Dependencies, parseRequest, SignalFile } from '@unplugin-hlsl/host'
import type { PluginContext } from 'rollup'
import type { Watcher } from './rollup-hooks.ts'

/** Tells Rollup or Rolldown what to watch. */
export class BuildWatcher implements Watcher {
  private readonly signal = new SignalFile()
  /** The build that is watching. Vite gives each worker a build of its own, whose files it forgets if that fails. */
  private outer: PluginContext | undefined

  start(context: PluginContext): void {
    if (context.meta.watchMode) this.outer = context
  }

  watch(context: PluginContext, id: string, dependencies: Dependencies): void {
    for (const path of this.pathsFor(id, dependencies, 'rolldownVersion' in context.meta)) {
      context.addWatchFile(path)
      if (!context.meta.watchMode) this.outer?.addWatchFile(path)
    }
  }

  acknowledge(path: string): void {
    this.signal.acknowledge(path)
  }

  close(): void {
    this.signal.close()
    this.outer = undefined
  }

  private pathsFor(id: string, dependencies: Dependencies, isRolldown: boolean): string[] {
    // A bundler watches only the files that it read itself.
    const { file } = parseRequest(id)
    // In Rolldown each call crosses into Rust. Rollup's are free, and tools read its `watchFiles` after one build too.
    if (this.outer === undefined) return isRolldown ? [] : [file, ...dependencies.includes]
    // Rollup notices these even where `watch.include` leaves the signal out.
    const creatable = isRolldown ? [] : inExistingFolders(dependencies.missing)
    return [file, ...this.signal.pathsFor(id, dependencies), ...creatable]
  }
}

function inExistingFolders(paths: string[]): string[] {
  const folders = [...new Set(paths.map((path) => dirname(path)))].filter((folder) => existsSync(folder))
  return paths.filter((path) => folders.includes(dirname(path)))
}
