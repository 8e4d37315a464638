import type { PluginOptions } from '@unplugin-hlsl/host'

const EXTENSION = '\\.([hH][lL][sS][lL]|[fF][xX])'

/** For esbuild, whose expressions take no flags. It only spares calls: `ShaderModules.handles` decides. */
export function nativeFilter(options: PluginOptions): RegExp {
  return options.include === undefined ? new RegExp(`${EXTENSION}(\\?|$)`) : /./
}

/** Lets the bundler skip the hooks for other modules, which in Rolldown saves a call from Rust for each. */
export function idFilter(options: PluginOptions): { id: RegExp } {
  return { id: nativeFilter(options) }
}

/** The same for the imports that have a query. */
export function queryFilter(options: PluginOptions): { id: RegExp } {
  return { id: options.include === undefined ? new RegExp(`${EXTENSION}\\?`) : /\?/ }
}
