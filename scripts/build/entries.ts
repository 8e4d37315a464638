export interface Entry {
  source: string
  output: string
  /** `compiler` and `portable` run anywhere; the others import Node's modules. */
  kind: 'compiler' | 'portable' | 'node' | 'commonjs'
  /** The compiler always is. */
  minify?: boolean
  /** Whether declarations are made from the source. */
  typed: boolean
}

export const ENTRIES: Entry[] = [
  { source: 'packages/core/src/compiler.ts', output: 'compiler.js', kind: 'compiler', typed: true },
  { source: 'packages/core/src/inspect.ts', output: 'inspect.js', kind: 'portable', minify: true, typed: true },
  { source: 'packages/core/src/node.ts', output: 'node.js', kind: 'node', minify: true, typed: true },
  { source: 'packages/core/src/cli/bin.ts', output: 'hlslc.js', kind: 'node', minify: true, typed: false },
  { source: 'packages/runtime/src/index.ts', output: 'runtime.js', kind: 'portable', typed: true },
  { source: 'packages/vite-plugin/src/index.ts', output: 'vite.js', kind: 'node', typed: true },
  { source: 'packages/webpack-loader/src/index.ts', output: 'loader.cjs', kind: 'commonjs', typed: false },
  ...['index', 'rollup', 'rolldown', 'esbuild', 'webpack', 'rspack'].map((name): Entry => ({
    source: `packages/unplugin/src/${name}.ts`,
    output: `${name}.js`,
    kind: 'node',
    typed: true,
  })),
]

/** By their names in `dist`. */
export const COPIED_FILES: [name: string, path: string][] = [
  ['client.d.ts', 'packages/unplugin/client.d.ts'],
  ['loader.d.cts', 'packages/webpack-loader/loader.d.cts'],
]
