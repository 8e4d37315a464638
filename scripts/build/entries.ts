import { createRequire } from 'node:module'
import { relative } from 'node:path'

export interface Entry {
  source: string
  output: string
  /** `portable` runs anywhere, and the others import Node's modules. `require()` of a `loader` gives its function. */
  kind: 'portable' | 'node' | 'loader'
  format?: 'commonjs'
  minify?: boolean
  /** Whether declarations are made from the source. */
  typed: boolean
}

/** What an app's own tests import. Jest cannot `require` an ES module, so each is built as CommonJS too. */
export const IN_BOTH_FORMATS: Entry[] = [
  { source: 'packages/core/src/compiler.ts', output: 'compiler.js', kind: 'portable', minify: true, typed: true },
  { source: 'packages/host/src/node.ts', output: 'node.js', kind: 'node', minify: true, typed: true },
  { source: 'packages/runtime/src/index.ts', output: 'runtime.js', kind: 'portable', typed: true },
  { source: 'packages/runtime/src/webgpu/index.ts', output: 'webgpu.js', kind: 'portable', typed: true },
  { source: 'packages/runtime/src/webgl/index.ts', output: 'webgl.js', kind: 'portable', typed: true },
  { source: 'packages/runtime/src/webgl/states/index.ts', output: 'webgl-states.js', kind: 'portable', typed: true },
  { source: 'packages/three/src/index.ts', output: 'three.js', kind: 'portable', typed: true },
  { source: 'packages/three/src/webgpu/index.ts', output: 'three-webgpu.js', kind: 'portable', typed: true },
]

export const ENTRIES: Entry[] = [
  ...IN_BOTH_FORMATS,
  ...IN_BOTH_FORMATS.map(asCommonJs),
  { source: 'packages/core/src/inspect.ts', output: 'inspect.js', kind: 'portable', minify: true, typed: true },
  { source: 'packages/pixi/src/index.ts', output: 'pixi.js', kind: 'portable', typed: true },
  { source: 'packages/cli/src/bin.ts', output: 'hlslc.js', kind: 'node', minify: true, typed: false },
  // The protocol's library is CommonJS. It is bundled, so that a project which only builds installs none of it.
  asCommonJs({
    source: 'packages/language-server/src/bin.ts',
    output: 'language-server.js',
    kind: 'node',
    minify: true,
    typed: false,
  }),
  { source: 'packages/host/src/index.ts', output: 'host.js', kind: 'node', typed: false },
  { source: 'packages/host/src/register.ts', output: 'register.js', kind: 'node', typed: true },
  { source: 'packages/host/src/register-hooks.ts', output: 'register-hooks.js', kind: 'node', typed: false },
  { source: 'packages/host/src/jest.ts', output: 'jest.js', kind: 'node', typed: true },
  { source: 'packages/vite-plugin/src/index.ts', output: 'vite.js', kind: 'node', typed: true },
  asCommonJs({ source: 'packages/webpack-loader/src/index.ts', output: 'loader.js', kind: 'loader', typed: false }),
  { source: 'packages/index.ts', output: 'index.js', kind: 'node', typed: true },
  ...['rollup', 'rolldown', 'esbuild', 'webpack', 'rspack', 'bun'].map((name): Entry => ({
    source: `packages/unplugin/src/${name}.ts`,
    output: `${name}.js`,
    kind: 'node',
    typed: true,
  })),
]

function asCommonJs(entry: Entry): Entry {
  return { ...entry, output: entry.output.replace(/\.js$/, '.cjs'), format: 'commonjs', typed: false }
}

/** By their names in `dist`. */
export const COPIED_FILES: [name: string, path: string][] = [
  // Its decoder is bundled, since loading its many modules would take as long as loading the compiler.
  ['exodus-bytes-license.txt', 'node_modules/@exodus/bytes/LICENSE'],
  ['config.schema.json', 'packages/host/src/module/config.schema.json'],
  ['vscode-languageserver-license.txt', 'node_modules/vscode-languageserver/License.txt'],
  ['client.d.ts', 'packages/unplugin/client.d.ts'],
  ['loader.d.cts', 'packages/webpack-loader/loader.d.cts'],
]

/** The file that a workspace package's `exports` give for a specifier, as a path from the root. */
export function sourceOf(specifier: string): string {
  return relative('.', createRequire(import.meta.url).resolve(specifier)).replaceAll('\\', '/')
}
