import { formatDiagnostic, type Diagnostic } from '@unplugin-hlsl/core/api'
import {
  BundlerAliases,
  type BundlerResolver,
  type Dependencies,
  type FileSnapshot,
  parseRequest,
  type PluginOptions,
  type ReadGuard,
  type ShaderModule,
  type ShaderModules,
  withHotUpdates,
} from '@unplugin-hlsl/host'
import type { LoadResult, Plugin, PluginContext, ResolvedId, ResolveIdHook, RollupLog } from 'rollup'
import { idFilter, queryFilter } from './id-filter.ts'

export const PLUGIN_NAME = 'unplugin-hlsl'

export interface Watcher {
  start(context: PluginContext): void
  watch(context: PluginContext, id: string, dependencies: Dependencies): void
}

/** A server's rules on files. It gives `false` for a shader that it would not serve. */
export type Access = (context: PluginContext, id: string) => ReadGuard | undefined | false

export type ResolveId = (this: PluginContext, ...args: Parameters<ResolveIdHook>) => Promise<ResolvedId | null>

export interface HostRules {
  watcher: Watcher
  access?: Access
  /** Whether the module goes to a page that takes hot updates. */
  isHot?(context: PluginContext): boolean
  /** Where an alias would lead, if the resolver will not say because no file is there. */
  findMissing?(path: string): string | undefined
}

/** The hooks that Rollup, Rolldown and Vite share. */
export function loadHooks(
  options: PluginOptions,
  modules: () => ShaderModules,
  { watcher, access, isHot, findMissing }: HostRules,
): Pick<Plugin, 'buildStart' | 'buildEnd' | 'load'> {
  /** What the shaders of a build that runs once may share, since nothing changes under it. */
  let build: { snapshot: FileSnapshot; aliases: BundlerAliases } | undefined

  function handOver(context: PluginContext, id: string, module: ShaderModule): LoadResult {
    watcher.watch(context, id, module)
    for (const warning of module.warnings) context.warn(toLog([warning]))
    if (module.errors !== undefined) context.error(toLog(module.errors))
    const code = module.engine && isHot?.(context) ? withHotUpdates(module.code, 'import.meta.hot') : module.code
    return { code, map: { mappings: '' }, moduleType: 'js' } as LoadResult
  }

  return {
    buildStart() {
      build = this.meta.watchMode ? undefined : { snapshot: new Map(), aliases: new BundlerAliases() }
      watcher.start(this)
    },
    buildEnd() {
      build = undefined
    },
    load: {
      filter: idFilter(options),
      handler(id, loadOptions) {
        const request = parseRequest(id)
        if (!modules().handles(request) || loadOptions?.attributes?.type !== undefined) return null
        const guard = access?.(this, id)
        if (guard === false) return null
        const { snapshot = new Map(), aliases = new BundlerAliases() } = build ?? {}
        const loaded = aliases.run(resolverOf(this, findMissing), (findAlias) => {
          return modules().load(request, { snapshot, findAlias, guard })
        })
        return loaded instanceof Promise
          ? loaded.then((module) => handOver(this, id, module))
          : handOver(this, id, loaded)
      },
    },
  }
}

function resolverOf(context: PluginContext, findMissing: HostRules['findMissing']): BundlerResolver {
  return async (path, from) => {
    const resolved = await context.resolve(path, from).catch(() => null)
    if (resolved === null) return findMissing?.(path)
    return !resolved.external && parseRequest(resolved.id).file
  }
}

/** Rollup takes a query for a part of the file's name, and the others let a `../` in it cancel a part of the path. */
export function resolveQueryHook(
  options: PluginOptions,
  modules: () => ShaderModules,
): { filter: { id: RegExp }; handler: ResolveId } {
  return {
    filter: queryFilter(options),
    async handler(specifier, importer, resolveOptions) {
      const { file, query } = parseRequest(specifier)
      if (query === '') return null
      const resolved = await this.resolve(file, importer, resolveOptions)
      if (resolved === null || resolved.external) return null
      const resolvedFile = parseRequest(resolved.id).file
      return modules().handles({ file: resolvedFile, query }) ? { ...resolved, id: `${resolvedFile}?${query}` } : null
    },
  }
}

/** `id` is the file at fault, not the module: bundlers print it beside the line number. */
function toLog(diagnostics: Diagnostic[]): RollupLog {
  const [{ file, line, column, code }] = diagnostics
  const [message, ...rest] = diagnostics.map(formatDiagnostic).join('\n\n').split('\n')
  return { message, frame: withoutIndent(rest), id: file, loc: { file, line, column }, pluginCode: code }
}

/** Vite's overlay trims a frame, which would move its first line away from the caret below. */
function withoutIndent(lines: string[]): string {
  const indent = new RegExp(`^ {0,${Math.max(0, lines.at(0)?.search(/\S/) ?? 0)}}`)
  return lines.map((line) => line.replace(indent, '')).join('\n')
}
