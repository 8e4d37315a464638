import { formatDiagnostic, type Diagnostic } from '@unplugin-hlsl/core/api'
import {
  type FileSnapshot,
  firstMissingNames,
  parseRequest,
  type PluginOptions,
  type ShaderModule,
  type ShaderModules,
} from '@unplugin-hlsl/host'
import type { Plugin, PluginContext, RollupLog } from 'rollup'
import { MissingFileSignal } from './missing-file-signal.ts'

export const PLUGIN_NAME = 'unplugin-hlsl'

export type Watch = (context: PluginContext, id: string, module: ShaderModule) => void

/** Lets the bundler skip the hooks for other modules, which in Rolldown saves a call from Rust for each. */
export function idFilter(options: PluginOptions): { id: RegExp } {
  return { id: options.include === undefined ? /\.hlsl(\?|$)/i : /./ }
}

/** The hooks that Rollup, Rolldown and Vite share. A dev server that watches in its own way gives `devWatch`. */
export function loadHooks(
  options: PluginOptions,
  modules: () => ShaderModules,
  devWatch?: () => Watch | undefined,
): Pick<Plugin, 'buildStart' | 'buildEnd' | 'closeWatcher' | 'load'> {
  let snapshot: FileSnapshot | undefined
  let signal: MissingFileSignal | undefined

  const watch: Watch = (context, id, { includes, missing }) => {
    const { watchMode } = context.meta
    const isRolldown = 'rolldownVersion' in context.meta
    // Each call crosses into Rust. Rollup's are free, and tools read its `watchFiles` after a single build too.
    if (isRolldown && !watchMode) return
    // A bundler watches only the files that it read itself.
    context.addWatchFile(parseRequest(id).file)
    for (const path of includes) context.addWatchFile(path)
    if (missing.length === 0 || !watchMode) return
    if (isRolldown) {
      signal ??= new MissingFileSignal()
      signal.add(missing)
      context.addWatchFile(signal.file)
    } else {
      for (const path of firstMissingNames(missing)) context.addWatchFile(path)
    }
  }

  return {
    buildStart() {
      snapshot = this.meta.watchMode ? undefined : new Map()
    },
    buildEnd() {
      snapshot = undefined
    },
    closeWatcher() {
      signal?.close()
      signal = undefined
    },
    load: {
      filter: idFilter(options),
      handler(id) {
        const request = parseRequest(id)
        if (!modules().handles(request)) return null
        const module = modules().load(request, undefined, snapshot)
        const watchModule = devWatch?.() ?? watch
        watchModule(this, id, module)
        for (const warning of module.warnings) this.warn(toLog([warning]))
        if (module.errors !== undefined) this.error(toLog(module.errors))
        return { code: module.code, map: { mappings: '' }, moduleType: 'js' }
      },
    },
  }
}

/** Of all the bundlers, only Rollup takes a query for a part of the file's name. */
export function resolveQueryHook(options: PluginOptions, modules: () => ShaderModules): Plugin['resolveId'] {
  return {
    filter: idFilter(options),
    async handler(specifier, importer, resolveOptions) {
      const { file, query } = parseRequest(specifier)
      if (query === '') return null
      const resolved = await this.resolve(file, importer, resolveOptions)
      if (resolved === null || resolved.external || !modules().handles({ file: resolved.id, query })) return null
      return { ...resolved, id: `${resolved.id}?${query}` }
    },
  }
}

/** `id` is the file at fault, not the module: bundlers print it beside the line number. */
function toLog(diagnostics: Diagnostic[]): RollupLog {
  const [{ file, line, column, code }] = diagnostics
  const [message, ...rest] = diagnostics.map(formatDiagnostic).join('\n\n').split('\n')
  return { message, frame: rest.join('\n'), id: file, loc: { file, line, column }, pluginCode: code }
}
