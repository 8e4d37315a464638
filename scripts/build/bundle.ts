import { resolve } from 'node:path'
import { build, type BuildOptions, type Plugin } from 'esbuild'
import { dependencies } from '../../package.json'
import { ENTRIES, type Entry, sourceOf } from './entries.ts'

const COMPILER = 'packages/core/src/compiler.ts'
const LAZY_COMPILER = 'packages/host/src/cache/lazy-compiler.ts'

/** Keeps one copy of the compiler in the package, and has an entry import another instead of holding a copy of it. */
function shareEntries(compilerLoading: 'eager' | 'lazy'): Plugin {
  return {
    name: 'share-entries',
    setup(build) {
      build.onResolve({ filter: /^@unplugin-hlsl\// }, ({ path }) => {
        const source = sourceOf(path)
        if (source === COMPILER && compilerLoading === 'lazy') return { path: resolve(LAZY_COMPILER) }
        const entry = ENTRIES.find((candidate) => candidate.source === source)
        const isShared = entry !== undefined && build.initialOptions.format === 'esm'
        return isShared ? { path: `./${entry.output}`, external: true } : undefined
      })
    },
  }
}

const OPTIONS_BY_KIND: Record<Entry['kind'], BuildOptions> = {
  portable: { platform: 'neutral', format: 'esm' },
  node: { platform: 'node', format: 'esm', plugins: [shareEntries('eager')] },
  plugin: { platform: 'node', format: 'esm', plugins: [shareEntries('lazy')] },
  commonjs: {
    platform: 'node',
    format: 'cjs',
    plugins: [shareEntries('lazy')],
    define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
    footer: { js: 'module.exports = module.exports.default' },
  },
}

export async function bundle({ source, kind, minify }: Entry): Promise<string> {
  const { outputFiles = [] } = await build({
    entryPoints: [source],
    bundle: true,
    external: Object.keys(dependencies),
    target: 'es2022',
    minify,
    // Node prints the line that threw an uncaught error, so no line may be long.
    lineLimit: minify ? 120 : undefined,
    write: false,
    logLevel: 'warning',
    ...OPTIONS_BY_KIND[kind],
  })
  return outputFiles[0].text
}
