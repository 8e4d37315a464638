import type { PluginOptions } from '@unplugin-hlsl/host'

/** For esbuild, whose expressions take no flags. It only spares calls: `ShaderModules.handles` decides. */
export function nativeFilter(options: PluginOptions): RegExp {
  return options.include === undefined ? /\.([hH][lL][sS][lL]|[fF][xX])(\?|$)/ : /./
}

/** Lets the bundler skip the hooks for other modules, which in Rolldown saves a call from Rust for each. */
export function idFilter(options: PluginOptions): { id: RegExp } {
  return { id: nativeFilter(options) }
}
