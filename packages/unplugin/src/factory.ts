import { aliasedPath, type PluginOptions, ShaderModules, validatePluginOptions } from '@unplugin-hlsl/host'
import type { UnpluginOptions } from 'unplugin'
import { BuildWatcher } from './build-watcher.ts'
import { setUpEsbuild } from './esbuild-setup.ts'
import { loadHooks, PLUGIN_NAME, resolveQueryHook } from './rollup-hooks.ts'
import { addLoaderRule } from './webpack-rule.ts'

/**
 * The plugin for every bundler. It uses each one's own hooks, because unplugin's common ones cannot carry a code
 * frame, nor watch a file that is missing.
 */
export function unpluginFactory(options: PluginOptions = {}): UnpluginOptions {
  validatePluginOptions(options)
  let modules: ShaderModules | undefined
  let root = process.cwd()
  let aliases: object | undefined
  const getModules = (): ShaderModules => (modules ??= new ShaderModules(options, root))
  const watcher = new BuildWatcher()
  const hooks = {
    ...loadHooks(options, getModules, { watcher, findMissing: (path) => aliasedPath(aliases, path, root) }),
    resolveId: resolveQueryHook(options, getModules),
    watchChange: (path: string) => watcher.acknowledge(path),
    closeWatcher: () => watcher.close(),
  }
  return {
    name: PLUGIN_NAME,
    rollup: hooks,
    rolldown: {
      ...(hooks as unknown as UnpluginOptions['rolldown']),
      options({ cwd, resolve }) {
        aliases = resolve?.alias
        root = cwd ?? root
      },
    },
    esbuild: {
      setup(build) {
        const { absWorkingDir = root, define } = build.initialOptions
        const mode = define?.['process.env.NODE_ENV']?.slice(1, -1) ?? process.env.NODE_ENV
        setUpEsbuild(build, options, new ShaderModules(options, absWorkingDir, mode === 'development'))
      },
    },
    webpack: (compiler) => addLoaderRule(compiler, options),
    rspack: (compiler) => addLoaderRule(compiler, options),
  }
}
