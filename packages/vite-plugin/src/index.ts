import { type PluginOptions, ShaderModules, validatePluginOptions } from '@unplugin-hlsl/host'
import { loadHooks, PLUGIN_NAME } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { Plugin } from 'vite'
import { keepShadersOutOfPrebundles, packagesWithShaders } from './dependencies.ts'
import { HotReload } from './hot-reload.ts'

/** It takes the adapter's hooks directly: importing unplugin would add 50 ms to every build, to wrap them in nothing. */
function hlsl(options: PluginOptions = {}): Plugin {
  validatePluginOptions(options)
  let root = process.cwd()
  let modules: ShaderModules | undefined
  let hotReload: HotReload | undefined
  const getModules = (): ShaderModules => (modules ??= new ShaderModules(options, root))
  const loadingPlugin = (): Plugin => ({
    name: PLUGIN_NAME,
    enforce: 'pre',
    ...(loadHooks(options, getModules, () => hotReload?.watch) as Partial<Plugin>),
  })

  return {
    ...loadingPlugin(),
    config(config) {
      return {
        worker: { plugins: () => [loadingPlugin()] },
        optimizeDeps: keepShadersOutOfPrebundles(options, getModules, 'rolldownVersion' in this.meta),
        ssr: { noExternal: packagesWithShaders(config.root ?? root) },
      }
    },
    configResolved(config) {
      root = config.root
      modules = undefined
      hotReload = undefined
    },
    configureServer(server) {
      hotReload = new HotReload(server)
    },
    watchChange(file) {
      hotReload?.invalidate(file)
    },
    hotUpdate({ file, modules: changed }) {
      return hotReload?.update(this.environment, file, changed)
    },
  }
}

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
