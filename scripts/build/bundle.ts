import { build, type BuildOptions, type Plugin } from 'esbuild'
import { dependencies, peerDependencies } from '../../package.json'
import { ENTRIES, type Entry, sourceOf } from './entries.ts'

/** Has an entry import another of its format, instead of holding a copy of it. */
function shareEntries(format: Entry['format']): Plugin {
  return {
    name: 'share-entries',
    setup(build) {
      build.onResolve({ filter: /^@unplugin-hlsl\// }, ({ path }) => {
        const source = sourceOf(path)
        const entry = ENTRIES.find((candidate) => candidate.source === source && candidate.format === format)
        return entry && { path: `./${entry.output}`, external: true }
      })
    },
  }
}

const COMMONJS: BuildOptions = {
  format: 'cjs',
  define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
}

function footerOf({ kind, format, minify }: Entry): string {
  if (kind === 'loader') return 'module.exports = module.exports.default'
  // Tools that guess a file's format from its text overlook a minified `}export{`.
  return minify && format !== 'commonjs' ? 'export {}' : ''
}

export async function bundle(entry: Entry): Promise<string> {
  const { source, kind, format, minify } = entry
  const { outputFiles = [] } = await build({
    entryPoints: [source],
    bundle: true,
    external: Object.keys({ ...dependencies, ...peerDependencies }),
    target: 'es2022',
    minify,
    // Node prints the line that threw an uncaught error, so no line may be long.
    lineLimit: minify ? 120 : undefined,
    write: false,
    logLevel: 'warning',
    // Only for Node does esbuild list a CommonJS file's exports in a form that `import` can see.
    platform: kind === 'portable' && format !== 'commonjs' ? 'neutral' : 'node',
    plugins: [shareEntries(format)],
    ...(format === 'commonjs' ? COMMONJS : { format: 'esm' }),
    footer: { js: footerOf(entry) },
  })
  return outputFiles[0].text
}
