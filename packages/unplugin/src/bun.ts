import { dirname, resolve } from 'node:path'
import { CompileError, formatDiagnostic } from '@unplugin-hlsl/core/api'
import {
  parseRequest,
  type PluginOptions,
  readSourceIfPresent,
  roughFilter,
  ShaderModules,
  validatePluginOptions,
} from '@unplugin-hlsl/host'

declare const Bun: { resolveSync(specifier: string, folder: string): string }

type ResolveHook = (args: { path: string; importer: string }) => { path: string } | undefined
type LoadHook = (args: { path: string }) => { contents: string; loader: 'js' } | undefined

/** What the plugin uses of Bun's `PluginBuilder`. */
interface Builder {
  /** Only when Bun bundles. */
  config?: object
  onResolve(where: { filter: RegExp }, hook: ResolveHook): unknown
  onLoad(where: { filter: RegExp }, hook: LoadHook): unknown
}

function hlsl(options: PluginOptions = {}): { name: string; setup(build: Builder): void } {
  validatePluginOptions(options)
  return { name: 'unplugin-hlsl', setup: (build) => setUp(build, options) }
}

function setUp(build: Builder, options: PluginOptions): void {
  const modules = new ShaderModules(options, process.cwd())
  const filter = roughFilter(options)
  const isBundling = build.config !== undefined

  // Bun's runtime knows queries, and its bundler takes one for a part of the file's name.
  if (isBundling) {
    build.onResolve({ filter: /\?/ }, ({ path, importer }) => {
      const { file, query } = parseRequest(path)
      if (!filter.test(resolve(importer, '..', file))) return undefined
      return { path: `${Bun.resolveSync(file, dirname(importer))}?${query}` }
    })
  }

  build.onLoad({ filter }, ({ path }) => {
    const request = parseRequest(path)
    if (!modules.handles(request)) return isBundling && request.query === '' ? undefined : asBunWould(path)
    const { code, errors, warnings } = modules.load(request)
    for (const warning of warnings) console.warn(formatDiagnostic(warning))
    if (errors !== undefined) throw new CompileError(errors)
    return { contents: code, loader: 'js' }
  })
}

/** The runtime does not let a hook decline a file. It would give the text for `?raw`, and else the path. */
function asBunWould(path: string): ReturnType<LoadHook> {
  const { file, query } = parseRequest(path)
  return {
    contents: `export default ${JSON.stringify(query === 'raw' ? readSourceIfPresent(file) : file)}`,
    loader: 'js',
  }
}

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
