import { statSync } from 'node:fs'
import { type Dependencies, isInPackage } from './watch-paths.ts'

const POLL_INTERVAL_MS = 300
const ABSENT = ''

/**
 * Watches what bundlers' watchers do not: a path below a folder that does not exist yet, a link that is pointed
 * elsewhere, and a file of a package.
 */
export class PathPoller {
  /** For each shader, its paths as they were when it was loaded. */
  private readonly statesByShader = new Map<string, Map<string, string>>()
  /** A watcher may never hear of such a file again, though it exists by now and is said to be watched. */
  private readonly onceMissing = new Set<string>()
  private readonly onChange: (path: string) => void
  private timer: NodeJS.Timeout | undefined

  constructor(onChange: (path: string) => void) {
    this.onChange = onChange
  }

  /** Returns whether the shader has any such path. */
  watch(shader: string, { includes, signposts, missing }: Dependencies): boolean {
    for (const path of missing) this.onceMissing.add(path)
    const states = new Map(missing.map((path) => [path, ABSENT]))
    const unwatched = includes.filter((path) => isInPackage(path) || this.onceMissing.has(path))
    for (const path of [...signposts, ...unwatched]) states.set(path, stateOf(path))
    this.statesByShader.set(shader, states)
    if (states.size > 0) this.timer ??= setInterval(() => this.poll(), POLL_INTERVAL_MS).unref()
    return states.size > 0
  }

  /** The bundler knows of this change, and will load again the shaders that it touches. */
  acknowledge(path: string): void {
    for (const [shader, states] of this.statesByShader) if (states.has(path)) this.statesByShader.delete(shader)
  }

  close(): void {
    clearInterval(this.timer)
    this.timer = undefined
    this.statesByShader.clear()
  }

  private poll(): void {
    const current = new Map<string, string>()
    const changed = new Set<string>()
    for (const states of this.statesByShader.values()) {
      for (const [path, state] of states) {
        if (!current.has(path)) current.set(path, stateOf(path))
        if (current.get(path) === state) continue
        states.set(path, current.get(path)!)
        changed.add(path)
      }
    }
    for (const path of changed) this.onChange(path)
  }
}

function stateOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() ? `${stats.ino} ${stats.ctimeMs}` : ABSENT
  } catch {
    // A part of the path is a file, or may not be entered.
    return ABSENT
  }
}
