import { resolve } from 'node:path'
import { hideSlashes, parseRequest, type PluginOptions, type ShaderModules } from '@unplugin-hlsl/host'
import { idFilter, nativeFilter } from '@unplugin-hlsl/unplugin/id-filter'
import { PLUGIN_NAME } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { Plugin as EsbuildPlugin } from 'esbuild'
import type { Plugin as RolldownPlugin } from 'rolldown'
import type { DepOptimizationOptions, UserConfig } from 'vite'
import { crawlFrameworkPkgs } from 'vitefu'

/**
 * Vite keeps a pre-bundled dependency until the lock file changes, so a shader compiled into one would go stale.
 * Its import stays in the bundle instead, and the dev server loads it like any other shader.
 */
export function keepShadersOutOfPrebundles(
  options: PluginOptions,
  modules: () => ShaderModules,
  usesRolldown: boolean,
): DepOptimizationOptions {
  const shaderId = (file: string, query: string): string | undefined =>
    modules().handles({ file, query }) ? hideSlashes(file.replaceAll('\\', '/') + (query && `?${query}`)) : undefined

  const forRolldown: RolldownPlugin = {
    name: PLUGIN_NAME,
    resolveId: {
      filter: idFilter(options),
      async handler(specifier, importer, { kind }) {
        if (importer === undefined) return null
        const { file, query } = parseRequest(specifier)
        const resolved = await this.resolve(file, importer, { kind })
        const id = resolved && shaderId(parseRequest(resolved.id).file, query)
        return id ? { id, external: 'absolute' } : null
      },
    },
  }

  const forEsbuild: EsbuildPlugin = {
    name: PLUGIN_NAME,
    setup(build) {
      build.onResolve({ filter: nativeFilter(options) }, async ({ path, importer, resolveDir, kind, pluginData }) => {
        if (kind === 'entry-point' || pluginData === PLUGIN_NAME) return undefined
        const { file, query } = parseRequest(path)
        const resolved = await build.resolve(file, { importer, resolveDir, kind, pluginData: PLUGIN_NAME })
        const id = shaderId(resolved.path, query)
        return id ? { path: id, external: true } : undefined
      })
    },
  }

  return usesRolldown ? { rolldownOptions: { plugins: [forRolldown] } } : { esbuildOptions: { plugins: [forEsbuild] } }
}

/**
 * Under SSR, Node itself would import a dependency and stop at its shaders. These are the dependencies whose
 * package.json speaks of HLSL anywhere: in a peer dependency on this plugin, a keyword or an export.
 */
export async function packagesWithShaders(config: UserConfig, isBuild: boolean): Promise<UserConfig['ssr']> {
  const { ssr } = await crawlFrameworkPkgs({
    root: resolve(config.root ?? ''),
    isBuild,
    viteUserConfig: config,
    isSemiFrameworkPkgByName: (name) => (name === PLUGIN_NAME ? false : undefined),
    isSemiFrameworkPkgByJson: (manifest) => /hlsl/i.test(JSON.stringify(manifest)),
  })
  return { noExternal: ssr.noExternal }
}
