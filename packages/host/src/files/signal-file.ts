import { existsSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { PathPoller } from './path-poller.ts'
import type { Dependencies } from './watch-paths.ts'

/**
 * A file that any bundler can watch, in place of the paths that it cannot: it is rewritten when one of them changes.
 * Watching their folders instead would rebuild on the build's own output.
 */
export class SignalFile {
  private readonly poller = new PathPoller((changed) => this.signal(changed))
  private path: string | undefined

  /** All that a bundler must watch for a shader, besides the shader itself. */
  pathsFor(shader: string, dependencies: Dependencies): string[] {
    const paths = [...dependencies.includes, ...dependencies.signposts]
    return this.poller.watch(shader, dependencies) ? [...paths, (this.path ??= createFile())] : paths
  }

  acknowledge(path: string): void {
    this.poller.acknowledge(path)
  }

  close(): void {
    this.poller.close()
    if (this.path !== undefined) rmSync(dirname(this.path), { recursive: true, force: true })
    this.path = undefined
  }

  private signal(changed: string): void {
    if (this.path !== undefined && existsSync(this.path)) writeFileSync(this.path, changed)
  }
}

function createFile(): string {
  const path = join(realpathSync(mkdtempSync(join(tmpdir(), 'unplugin-hlsl-'))), 'signal')
  writeFileSync(path, '')
  // webpack takes a file that is younger than the build for one that has changed.
  const aMinuteAgo = new Date(Date.now() - 60_000)
  utimesSync(path, aMinuteAgo, aMinuteAgo)
  return path
}
