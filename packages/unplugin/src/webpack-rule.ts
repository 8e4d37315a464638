import { join } from 'node:path'
import { asksForTheFile, createFileFilter, type PluginOptions } from '@unplugin-hlsl/host'

/** What webpack 4, webpack 5 and Rspack have in common. */
interface Compiler {
  context: string
  /** Absent in webpack 4. */
  webpack?: unknown
  options: { module: { rules: unknown[] } }
}

/** `new URL('./x.hlsl', import.meta.url)` asks for the file too, and so does `with { type: 'text' }`. */
const NOT_FOR_THE_FILE = { dependency: { not: ['url'] }, with: { type: { not: ['text', 'bytes'] } } }

/** Tells apart the options of several instances of the plugin in one configuration. */
function identOf(compiler: Compiler): string {
  return `unplugin-hlsl-${compiler.options.module.rules.length}`
}

/**
 * The plugin is a rule for the loader. unplugin's own loaders would lose the shader's encoding and the missing
 * dependencies.
 */
export function addLoaderRule(compiler: Compiler, options: PluginOptions): void {
  compiler.options.module.rules.push({
    test: createFileFilter(options, compiler.context),
    resourceQuery: (query: string | undefined) => !asksForTheFile(query?.slice(1) ?? ''),
    ...(compiler.webpack === undefined ? {} : NOT_FOR_THE_FILE),
    type: 'javascript/auto',
    use: [{ loader: join(import.meta.dirname, 'loader.cjs'), options, ident: identOf(compiler) }],
  })
}
