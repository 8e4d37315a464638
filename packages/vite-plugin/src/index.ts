import { type PluginOptions, ShaderModules, validatePluginOptions } from '@unplugin-hlsl/host'
import { BuildWatcher } from '@unplugin-hlsl/unplugin/build-watcher'
import { type Access, loadHooks, PLUGIN_NAME, type Watcher } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { Plugin, Rollup } from 'vite'
import { keepShadersOutOfPrebundles, packagesWithShaders } from './dependencies.ts'
import { accessTo } from './file-access.ts'
import { HotReload } from './hot-reload.ts'
import { keepEscapes, resolveHook } from './queries.ts'

/** It takes the adapter's hooks directly: importing unplugin would add 50 ms to every build, to wrap them in nothing. */
function hlsl(options: PluginOptions = {}): Plugin {
  validatePluginOptions(options)
  let root = process.cwd()
  let isDevelopment = false
  let modules: ShaderModules | undefined
  let hotReload: HotReload | undefined
  let access: Access | undefined
  const buildWatcher = new BuildWatcher()
  const watcher: Watcher = {
    start: (context) => buildWatcher.start(context),
    watch: (context, id, dependencies) => (hotReload ?? buildWatcher).watch(context, id, dependencies),
  }
  const getModules = (): ShaderModules => (modules ??= new ShaderModules(options, root, isDevelopment))
  const isHot = (context: unknown): boolean => {
    return hotReload !== undefined && (context as Rollup.PluginContext).environment.config.consumer === 'client'
  }
  const loadingPlugin = (): Plugin => ({
    name: PLUGIN_NAME,
    enforce: 'pre',
    resolveId: resolveHook(options, getModules),
    ...(loadHooks(options, getModules, {
      watcher,
      access: (context, id) => access?.(context, id),
      isHot,
    }) as Partial<Plugin>),
  })

  return {
    ...loadingPlugin(),
    async config(config, { command }) {
      // Before version 7, Vite gives this hook no context.
      if (this?.meta === undefined) throw new Error(`${PLUGIN_NAME} needs Vite 7 or later`)
      return {
        worker: { plugins: () => [loadingPlugin()] },
        optimizeDeps: keepShadersOutOfPrebundles(options, getModules, 'rolldownVersion' in this.meta),
        ssr: await packagesWithShaders(config, command === 'build'),
      }
    },
    configResolved(config) {
      root = config.root
      // A build under a NODE_ENV such as 'staging' is no production to Vite, but is still shipped.
      isDevelopment = !config.isProduction && (config.command === 'serve' || config.mode === 'development')
      modules = undefined
      hotReload?.close()
      hotReload = undefined
      access = undefined
    },
    async configureServer(server) {
      hotReload = new HotReload(server)
      server.middlewares.use(keepEscapes)
      const vite = await import('vite')
      access = (context, id) => {
        const { environment } = context as unknown as Rollup.PluginContext
        return environment.config.consumer === 'server' ? undefined : accessTo(id, environment.config, vite)
      }
    },
    watchChange(file) {
      hotReload?.invalidate(file)
      buildWatcher.acknowledge(file)
    },
    hotUpdate({ file, modules: changed }) {
      return hotReload?.update(this.environment, file, changed)
    },
    closeBundle() {
      // In a restart, the old server closes after the new one is set up.
      if (hotReload?.serves(this.environment)) hotReload.close()
    },
    closeWatcher: () => buildWatcher.close(),
  }
}

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
