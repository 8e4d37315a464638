import { createRequire } from 'node:module'
import { relative } from 'node:path'

export interface Entry {
  source: string
  output: string
  /** `portable` runs anywhere; the others import Node's modules. A `plugin` loads the compiler on its first miss. */
  kind: 'portable' | 'node' | 'plugin' | 'commonjs'
  minify?: boolean
  /** Whether declarations are made from the source. */
  typed: boolean
}

export const ENTRIES: Entry[] = [
  { source: 'packages/core/src/compiler.ts', output: 'compiler.js', kind: 'portable', minify: true, typed: true },
  { source: 'packages/core/src/inspect.ts', output: 'inspect.js', kind: 'portable', minify: true, typed: true },
  { source: 'packages/host/src/node.ts', output: 'node.js', kind: 'node', minify: true, typed: true },
  { source: 'packages/cli/src/bin.ts', output: 'hlslc.js', kind: 'node', minify: true, typed: false },
  { source: 'packages/runtime/src/index.ts', output: 'runtime.js', kind: 'portable', typed: true },
  { source: 'packages/vite-plugin/src/index.ts', output: 'vite.js', kind: 'plugin', typed: true },
  { source: 'packages/webpack-loader/src/index.ts', output: 'loader.cjs', kind: 'commonjs', typed: false },
  { source: 'packages/index.ts', output: 'index.js', kind: 'plugin', typed: true },
  ...['rollup', 'rolldown', 'esbuild', 'webpack', 'rspack'].map((name): Entry => ({
    source: `packages/unplugin/src/${name}.ts`,
    output: `${name}.js`,
    kind: 'plugin',
    typed: true,
  })),
]

/** By their names in `dist`. */
export const COPIED_FILES: [name: string, path: string][] = [
  ['client.d.ts', 'packages/unplugin/client.d.ts'],
  ['loader.d.cts', 'packages/webpack-loader/loader.d.cts'],
]

/** The file that a workspace package's `exports` give for a specifier, as a path from the root. */
export function sourceOf(specifier: string): string {
  return relative('.', createRequire(import.meta.url).resolve(specifier)).replaceAll('\\', '/')
}
