import { join, resolve } from 'node:path'
import {
  foldersUpFrom,
  parseRequest,
  type PluginOptions,
  readSourceIfPresent,
  type ShaderModules,
} from '@unplugin-hlsl/host'
import { idFilter, PLUGIN_NAME } from '@unplugin-hlsl/unplugin/rollup-hooks'
import type { Plugin as EsbuildPlugin } from 'esbuild'
import type { Plugin as RolldownPlugin } from 'rolldown'
import type { DepOptimizationOptions } from 'vite'

/**
 * Vite keeps a pre-bundled dependency until the lock file changes, so a shader compiled into one would go stale.
 * Its import stays in the bundle instead, and the dev server loads it like any other shader.
 */
export function keepShadersOutOfPrebundles(
  options: PluginOptions,
  modules: () => ShaderModules,
  usesRolldown: boolean,
): DepOptimizationOptions {
  const filter = idFilter(options)
  const shaderId = (file: string, query: string): string | undefined =>
    modules().handles({ file, query }) ? file.replaceAll('\\', '/') + (query && `?${query}`) : undefined

  const forRolldown: RolldownPlugin = {
    name: PLUGIN_NAME,
    resolveId: {
      filter,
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
      build.onResolve(
        { filter: new RegExp(filter.id.source) },
        async ({ path, importer, resolveDir, kind, pluginData }) => {
          if (kind === 'entry-point' || pluginData === PLUGIN_NAME) return undefined
          const { file, query } = parseRequest(path)
          const resolved = await build.resolve(file, { importer, resolveDir, kind, pluginData: PLUGIN_NAME })
          const id = shaderId(resolved.path, query)
          return id ? { path: id, external: true } : undefined
        },
      )
    },
  }

  return usesRolldown ? { rolldownOptions: { plugins: [forRolldown] } } : { esbuildOptions: { plugins: [forEsbuild] } }
}

/**
 * Under SSR, Node itself would import a dependency and stop at its shaders. These are the direct dependencies whose
 * package.json speaks of HLSL anywhere: in a peer dependency on this plugin, a keyword or an export.
 */
export function packagesWithShaders(root: string): string[] {
  const folders = foldersUpFrom(resolve(root))
  const { dependencies, devDependencies } = JSON.parse(readNearest(folders, 'package.json') ?? '{}')
  return Object.keys({ ...dependencies, ...devDependencies }).filter((name) => {
    return name !== PLUGIN_NAME && /hlsl/i.test(readNearest(folders, `node_modules/${name}/package.json`) ?? '')
  })
}

function readNearest(folders: string[], path: string): string | undefined {
  for (const folder of folders) {
    const text = readSourceIfPresent(join(folder, path))
    if (text !== undefined) return text
  }
  return undefined
}
