import { normalize, sep } from 'node:path'
import { firstMissingNames, parseRequest } from '@unplugin-hlsl/host'
import type { Watch } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { DevEnvironment, EnvironmentModuleNode, ViteDevServer } from 'vite'

/** An include resolves in any letter case, and Vite writes paths with `/` on every system. */
function comparable(path: string): string {
  return normalize(path).toLowerCase()
}

/**
 * Vite's module graph learns of a shader's includes only when it loads, and never of missing ones. This knows them
 * in every case, so that a page recovers from any error.
 */
export class HotReload {
  private readonly pathsByShader = new Map<string, Set<string>>()
  private readonly server: ViteDevServer

  constructor(server: ViteDevServer) {
    this.server = server
  }

  readonly watch: Watch = (context, id, { includes, missing }) => {
    const { file } = parseRequest(id)
    this.pathsByShader.set(id, new Set([file, ...includes, ...missing].map(comparable)))
    // The graph is how Vitest finds the tests to run again.
    for (const path of includes) context.addWatchFile(path)
    const watchedByVite = normalize(this.server.config.root) + sep
    const outside = [normalize(file), ...firstMissingNames(missing)].filter((path) => !path.startsWith(watchedByVite))
    if (outside.length > 0) this.server.watcher.add(outside)
  }

  /** For servers with hot updates off, where `update` is never called. */
  invalidate(file: string): void {
    for (const environment of Object.values(this.server.environments)) {
      for (const shader of this.shadersUsing(environment, file)) environment.moduleGraph.invalidateModule(shader)
    }
  }

  update(
    environment: DevEnvironment,
    file: string,
    changed: EnvironmentModuleNode[],
  ): EnvironmentModuleNode[] | undefined {
    const shaders = this.shadersUsing(environment, file)
    if (shaders.length === 0) return undefined
    // Vite drops an update to a module that has never loaded, and the page behind the overlay has not run at all.
    if (shaders.some((shader) => shader.isSelfAccepting === undefined)) environment.hot.send({ type: 'full-reload' })
    return [...new Set([...changed, ...shaders])]
  }

  private shadersUsing(environment: DevEnvironment, file: string): EnvironmentModuleNode[] {
    const path = comparable(file)
    const shaders: EnvironmentModuleNode[] = []
    for (const [id, paths] of this.pathsByShader) {
      const shader = paths.has(path) ? environment.moduleGraph.getModuleById(id) : undefined
      if (shader !== undefined) shaders.push(shader)
    }
    return shaders
  }
}
