import { dirname, resolve } from 'node:path'
import { CompileError, formatDiagnostic } from '@unplugin-hlsl/core/api'
import {
  parseRequest,
  type PluginOptions,
  readSourceIfPresent,
  roughFilter,
  type ShaderModule,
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

  const isWatching = !isBundling && process.execArgv.some((flag) => flag === '--watch' || flag === '--hot')
  // The runtime does not let a hook decline a file, so `?raw`, which it knows, must not reach the hook.
  const loadFilter = isBundling ? filter : new RegExp(`^(?!.*\\?raw$).*?(?:${filter.source})`, filter.flags)

  build.onLoad({ filter: loadFilter }, ({ path }) => {
    const request = parseRequest(path)
    if (!modules.handles(request)) return isBundling && request.query === '' ? undefined : asBunWould(request)
    const module = modules.load(request)
    for (const warning of module.warnings) console.warn(formatDiagnostic(warning))
    if (isWatching) return { contents: watchedModule(request.file, module), loader: 'js' }
    if (module.errors !== undefined) throw new CompileError(module.errors)
    return { contents: module.code, loader: 'js' }
  })
}

/** Bun watches only the files that it loads itself, so the module imports its own files as text. */
function watchedModule(file: string, { code, errors, includes }: ShaderModule): string {
  const imports = [file, ...includes].map((path) => `import ${JSON.stringify(`${path}?raw`)}\n`).join('')
  if (errors === undefined) return imports + code
  // Bun may stop at an export that is missing, before it runs the module.
  console.error(errors.map(formatDiagnostic).join('\n\n'))
  return `${imports}throw new Error(${JSON.stringify(`${file} did not compile`)})\n`
}

/** For a file that is no shader: the text for `?raw`, and else the path. */
function asBunWould({ file, query }: { file: string; query: string }): ReturnType<LoadHook> {
  const value = query === 'raw' ? readSourceIfPresent(file) : file
  return { contents: `export default ${JSON.stringify(value)}`, loader: 'js' }
}

export type { PluginOptions as Options }
export { hlsl as default, hlsl as 'module.exports' }
