import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { type Dependencies, parseRequest } from '@unplugin-hlsl/host'
import type { PluginContext } from 'rollup'
import { PathPoller } from './path-poller.ts'
import type { Watcher } from './rollup-hooks.ts'

/**
 * Tells Rollup or Rolldown what to watch. What they cannot watch is polled, and stands behind a file of ours that they
 * can: it is rewritten on every change. Watching the folders instead would rebuild on the build's own output.
 */
export class BuildWatcher implements Watcher {
  private readonly poller = new PathPoller((path) => this.signal(path))
  private signalFile: string | undefined
  /** The build that is watching. Vite gives each worker a build of its own, whose files it forgets if that fails. */
  private outer: PluginContext | undefined

  start(context: PluginContext): void {
    if (context.meta.watchMode) this.outer = context
  }

  watch(context: PluginContext, id: string, dependencies: Dependencies): void {
    const isRolldown = 'rolldownVersion' in context.meta
    // Each call crosses into Rust. Rollup's are free, and tools read its `watchFiles` after a single build too.
    if (isRolldown && this.outer === undefined) return
    // A bundler watches only the files that it read itself.
    const paths = [parseRequest(id).file, ...dependencies.includes, ...dependencies.signposts]
    if (this.outer !== undefined) {
      if (this.poller.watch(id, dependencies)) paths.push(this.openSignalFile())
      // These are noticed even where `watch.include` leaves our file out.
      if (!isRolldown) paths.push(...dependencies.missing.filter((path) => existsSync(dirname(path))))
    }
    for (const path of paths) {
      context.addWatchFile(path)
      if (!context.meta.watchMode) this.outer?.addWatchFile(path)
    }
  }

  acknowledge(path: string): void {
    this.poller.acknowledge(path)
  }

  close(): void {
    this.poller.close()
    if (this.signalFile !== undefined) rmSync(dirname(this.signalFile), { recursive: true, force: true })
    this.signalFile = undefined
    this.outer = undefined
  }

  private openSignalFile(): string {
    if (this.signalFile === undefined) {
      this.signalFile = join(realpathSync(mkdtempSync(join(tmpdir(), 'unplugin-hlsl-'))), 'signal')
      writeFileSync(this.signalFile, '')
    }
    return this.signalFile
  }

  private signal(changed: string): void {
    if (this.signalFile !== undefined && existsSync(this.signalFile)) writeFileSync(this.signalFile, changed)
  }
}
