import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const POLL_INTERVAL_MS = 300

/**
 * Rolldown watches only files that exist, and watching their folders would rebuild on the build's own output. So it is
 * given a file of ours to watch, which is rewritten whenever one of the missing paths appears.
 */
export class MissingFileSignal {
  private readonly folder = mkdtempSync(join(tmpdir(), 'unplugin-hlsl-'))
  private readonly paths = new Set<string>()
  private readonly timer = setInterval(() => this.poll(), POLL_INTERVAL_MS).unref()
  readonly file = join(this.folder, 'signal')

  constructor() {
    writeFileSync(this.file, '')
  }

  add(paths: string[]): void {
    for (const path of paths) this.paths.add(path)
  }

  close(): void {
    clearInterval(this.timer)
    rmSync(this.folder, { recursive: true, force: true })
  }

  private poll(): void {
    const appeared = [...this.paths].filter(isFile)
    for (const path of appeared) this.paths.delete(path)
    if (appeared.length > 0 && existsSync(this.file)) writeFileSync(this.file, appeared.join('\n'))
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path, { throwIfNoEntry: false })?.isFile() === true
}
