import { dirname } from 'node:path'
import { parse } from 'node:querystring'
import { formatDiagnostic, type Diagnostic } from '@unplugin-hlsl/core/api'
import {
  BundlerAliases,
  decodeSource,
  firstMissingNames,
  type ShaderModule,
  parseRequest,
  type PluginOptions,
  ShaderModules,
  validatePluginOptions,
} from '@unplugin-hlsl/host'

/** What the loader uses of the context that webpack 4, webpack 5 and Rspack give it. */
interface LoaderContext {
  query: string | PluginOptions
  resourcePath: string
  resourceQuery: string
  rootContext: string
  _compiler?: { options?: { cache?: boolean | { type?: string }; experiments?: { cache?: { type?: string } } } }
  _module?: { type?: string }
  getResolve(options: object): (folder: string, path: string) => Promise<string | false | undefined>
  cacheable(flag: boolean): void
  addDependency(path: string): void
  addContextDependency(path: string): void
  /** Absent in webpack 4. */
  addMissingDependency?(path: string): void
  emitWarning(warning: Error): void
}

const projects = new WeakMap<object, Map<LoaderContext['query'], ShaderModules>>()

function loader(this: LoaderContext, contents: Buffer): string | Buffer | Promise<string> {
  const modules = modulesFor(this)
  const request = { file: this.resourcePath, query: parseRequest(this.resourceQuery).query }
  // An asset is the file itself, as `with { type: 'text' }` asks for.
  if (!modules.handles(request) || this._module?.type?.startsWith('asset')) return contents
  if (hasPersistentCache(this)) this.cacheable(false)

  const source = decodeSource(contents)
  const loaded = new BundlerAliases().run(
    (path, from) => this.getResolve({})(dirname(from), path),
    (findAlias) => modules.load(request, { source, findAlias }),
  )
  return loaded instanceof Promise ? loaded.then((module) => handOver(this, module)) : handOver(this, loaded)
}

/** Has webpack hand over the bytes, which need not be UTF-8. */
loader.raw = true

function handOver(context: LoaderContext, module: ShaderModule): string {
  for (const path of [...module.includes, ...module.signposts]) context.addDependency(path)
  watchMissing(context, module.missing)
  for (const warning of module.warnings) context.emitWarning(toError([warning]))
  if (module.errors !== undefined) throw toError(module.errors)
  return module.code
}

function watchMissing(context: LoaderContext, missing: string[]): void {
  if (context.addMissingDependency) {
    for (const path of missing) context.addMissingDependency(path)
    return
  }
  for (const path of firstMissingNames(missing)) {
    if (missing.includes(path)) context.addDependency(path)
    else context.addContextDependency(path)
  }
}

function modulesFor(context: LoaderContext): ShaderModules {
  const owner = context._compiler ?? context
  const byOptions = projects.get(owner) ?? new Map<LoaderContext['query'], ShaderModules>()
  projects.set(owner, byOptions)
  let modules = byOptions.get(context.query)
  if (modules === undefined) {
    const options = optionsOf(context.query)
    validatePluginOptions(options)
    // The rule that chose this loader has already said which files are shaders.
    modules = new ShaderModules({ ...options, include: options.include ?? /./ }, context.rootContext)
    byOptions.set(context.query, modules)
  }
  return modules
}

/** In an inline request, the options are JSON or pairs such as `wgsl=true&entryPoint=Blur`. */
function optionsOf(query: LoaderContext['query']): PluginOptions {
  if (typeof query !== 'string') return query
  if (query.startsWith('?{')) return JSON.parse(query.slice(1))
  const values: Record<string, unknown> = { '': true, true: true, false: false, 2016: 2016, 2018: 2018, 2021: 2021 }
  const pairs = Object.entries(parse(query.slice(1)))
  return Object.fromEntries(pairs.map(([key, text]) => [key, values[String(text)] ?? text]))
}

/**
 * A cache that outlives the process knows nothing of our options or our build, and trusts times and package versions
 * for files. Ours checks contents, so shaders are left to it.
 */
function hasPersistentCache({ _compiler }: LoaderContext): boolean {
  const { cache, experiments } = _compiler?.options ?? {}
  const type = experiments?.cache?.type ?? (typeof cache === 'object' ? cache.type : undefined)
  return type === 'filesystem' || type === 'persistent'
}

/** The fault is in the shader, so a JavaScript stack would only hide it. */
function toError(diagnostics: Diagnostic[]): Error {
  const error = new Error(diagnostics.map(formatDiagnostic).join('\n\n'))
  return Object.assign(error, { name: 'CompileError', stack: '', hideStack: true, diagnostics })
}

export default loader
