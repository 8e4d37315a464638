import { dirname, sep } from 'node:path'
import { parse } from 'node:querystring'
import { formatDiagnostic, type Diagnostic } from '@unplugin-hlsl/core/api'
import {
  BundlerAliases,
  decodeSource,
  aliasedPath,
  SignalFile,
  type ShaderModule,
  parseRequest,
  type PluginOptions,
  ShaderModules,
  validatePluginOptions,
  withHotUpdates,
} from '@unplugin-hlsl/host'

interface Compiler {
  options?: {
    cache?: boolean | { type?: string }
    experiments?: { cache?: { type?: string } }
    resolve?: { alias?: object }
  }
  watchMode?: boolean
  hooks: { watchClose: { tap(name: string, listener: () => void): void } }
}

/** What the loader uses of the context that webpack 4, webpack 5 and Rspack give it. */
interface LoaderContext {
  query: string | PluginOptions
  resourcePath: string
  resourceQuery: string
  rootContext: string
  mode?: string
  /** Absent in Turbopack. */
  _compiler?: Compiler
  _module?: { type?: string }
  getResolve(options: object): (folder: string, path: string) => Promise<string | false | undefined>
  cacheable(flag: boolean): void
  addDependency(path: string): void
  /** Absent in webpack 4. */
  addMissingDependency?(path: string): void
  /** Whether hot module replacement is on. */
  hot?: boolean
  emitWarning(warning: Error): void
}

const projects = new WeakMap<object, Map<LoaderContext['query'], ShaderModules>>()
const signals = new WeakMap<Compiler, SignalFile>()

function loader(this: LoaderContext, contents: Buffer): string | Buffer | Promise<string> {
  const modules = modulesFor(this)
  const request = { file: this.resourcePath, query: parseRequest(this.resourceQuery).query }
  // An asset is the file itself, as `with { type: 'text' }` asks for.
  if (!modules.handles(request) || this._module?.type?.startsWith('asset')) return contents
  if (hasPersistentCache(this)) this.cacheable(false)

  const source = decodeSource(contents)
  const aliases = this._compiler?.options?.resolve?.alias
  const loaded = new BundlerAliases().run(
    (path, from) => this.getResolve({})(dirname(from), path).catch(() => aliasedPath(aliases, path, this.rootContext)),
    (findAlias) => modules.load(request, { source, findAlias }),
  )
  return loaded instanceof Promise ? loaded.then((module) => handOver(this, module)) : handOver(this, loaded)
}

/** Has webpack hand over the bytes, which need not be UTF-8. */
loader.raw = true

function handOver(context: LoaderContext, module: ShaderModule): string {
  const { _compiler, resourcePath, resourceQuery } = context
  const paths = _compiler?.watchMode
    ? signalOf(_compiler).pathsFor(resourcePath + resourceQuery, module)
    : [...module.includes, ...module.signposts]
  for (const path of paths) context.addDependency(path)
  for (const path of watchableMissing(context, module)) context.addMissingDependency?.(path)
  for (const warning of module.warnings) context.emitWarning(toError([warning]))
  if (module.errors !== undefined) throw toError(module.errors)
  // A strict ES module has no `module`.
  const isHot = module.engine && context.hot && context._module?.type === 'javascript/auto'
  return isHot ? withHotUpdates(module.code, 'module.hot') : module.code
}

/** Turbopack fails on a path outside its root, which it does not tell. Folders that hold a file in use are within it. */
function watchableMissing(context: LoaderContext, { includes, missing }: ShaderModule): string[] {
  if (context._compiler !== undefined) return missing
  const folders = [context.rootContext, ...[context.resourcePath, ...includes].map((file) => dirname(file))]
  return missing.filter((path) => folders.some((folder) => path.startsWith(folder + sep)))
}

function signalOf(compiler: Compiler): SignalFile {
  const known = signals.get(compiler)
  if (known !== undefined) return known
  const signal = new SignalFile()
  signals.set(compiler, signal)
  compiler.hooks.watchClose.tap('unplugin-hlsl', () => signal.close())
  return signal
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
    modules = new ShaderModules(
      { ...options, include: options.include ?? /./ },
      context.rootContext,
      context.mode === 'development',
    )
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
