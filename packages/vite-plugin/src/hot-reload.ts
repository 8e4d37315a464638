import { normalize, sep } from 'node:path'
import { unescape } from 'node:querystring'
import { type Dependencies, isInPackage, parseRequest, PathPoller } from '@unplugin-hlsl/host'
import type { PluginContext } from 'rollup'
import type { DevEnvironment, EnvironmentModuleNode, ViteDevServer } from 'vite'

/** An include resolves in any letter case, and Vite writes paths with `/` on every system. */
function comparable(path: string): string {
  return normalize(path).toLowerCase()
}

/**
 * An import that spells a space as `%20` comes back from the browser as a second module, which nothing imports. An
 * update to that one would reload the page.
 */
function withoutTwins(modules: EnvironmentModuleNode[]): EnvironmentModuleNode[] {
  const imported = new Set(modules.filter(({ importers }) => importers.size > 0).map(({ id }) => unescape(id ?? '')))
  return modules.filter(({ id, importers }) => importers.size > 0 || !imported.has(unescape(id ?? '')))
}

/**
 * Vite's module graph learns of a shader's includes only when it loads, and never of missing ones. This knows them
 * in every case, so that a page recovers from any error.
 */
export class HotReload {
  private readonly pathsByShader = new Map<string, Set<string>>()
  private readonly server: ViteDevServer
  private readonly poller = new PathPoller((path) => this.server.watcher.emit('change', path))

  constructor(server: ViteDevServer) {
    this.server = server
  }

  watch(context: PluginContext, id: string, { includes, signposts, missing }: Dependencies): void {
    const { file } = parseRequest(id)
    this.pathsByShader.set(id, new Set([file, ...includes, ...signposts, ...missing].map(comparable)))
    // The graph is how Vitest finds the tests to run again.
    for (const path of includes) context.addWatchFile(path)
    const { config, watcher } = this.server
    if (config.server.watch === null) return
    const isOutside = (path: string): boolean => !normalize(path).startsWith(normalize(config.root) + sep)
    if (isOutside(file)) watcher.add(file)
    // Within the root, Vite itself notices a new file.
    const unseen = missing.filter((path) => isOutside(path) || isInPackage(path))
    this.poller.watch(id, { includes: [file, ...includes], signposts, missing: unseen })
  }

  serves(environment: unknown): boolean {
    return Object.values(this.server.environments).some((own) => own === environment)
  }

  close(): void {
    this.poller.close()
  }

  /** For servers with hot updates off, where `update` is never called. */
  invalidate(file: string): void {
    this.poller.acknowledge(normalize(file))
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
    return withoutTwins([...new Set([...changed, ...shaders])])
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
