import { resolve } from 'node:path'
import { runInThisContext } from 'node:vm'
import { build, type BuildOptions, type Plugin, transform } from 'esbuild'
import { BUILD_ID } from '../../packages/core/src/cache/build-id.ts'
import { MODULE_HEAD, MODULE_TAIL } from '../../packages/core/src/cache/compiler-script.ts'
import { ENTRIES, type Entry } from './entries.ts'
import { inlineFrequentCalls } from './inline/index.ts'
import { warmUp } from './warm-up.ts'

const TARGET = 'es2022'

/** Counted over the whole warm-up. An inlined copy warms up anew, which a rare call cannot repay. */
const LEAST_CALLS_TO_INLINE = 30

const COMPILER = resolve('packages/core/src/compiler.ts')
const LAZY_COMPILER = resolve('packages/core/src/cache/lazy-compiler.ts')

/** Keeps one copy of the compiler in the package, and has an entry import another instead of holding a copy of it. */
const shareEntries: Plugin = {
  name: 'share-entries',
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir, kind }) => {
      if (kind === 'entry-point') return undefined
      const file = resolve(resolveDir, path)
      if (file === COMPILER) return { path: LAZY_COMPILER }
      const entry = ENTRIES.find(({ source }) => resolve(source) === file)
      const isShared = entry !== undefined && build.initialOptions.format === 'esm'
      return isShared ? { path: `./${entry.output}`, external: true } : undefined
    })
  },
}

const OPTIONS_BY_KIND: Record<Entry['kind'], BuildOptions> = {
  compiler: { platform: 'neutral', format: 'iife', globalName: 'compiler', minifySyntax: true },
  portable: { platform: 'neutral', format: 'esm' },
  node: { platform: 'node', format: 'esm', plugins: [shareEntries] },
  commonjs: {
    platform: 'node',
    format: 'cjs',
    plugins: [shareEntries],
    define: { 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
    footer: { js: 'module.exports = module.exports.default' },
  },
}

export async function bundle({ source, kind, minify }: Entry): Promise<string> {
  const { outputFiles = [] } = await build({
    entryPoints: [source],
    bundle: true,
    packages: 'external',
    target: TARGET,
    minify,
    write: false,
    logLevel: 'warning',
    ...OPTIONS_BY_KIND[kind],
  })
  const [{ text }] = outputFiles
  if (kind === 'compiler') return asModuleAndScript(await optimizeCompiler(text))
  return kind === 'node' ? withoutBuiltinImports(text) : text
}

/** Names are shortened only afterwards: short ones hide each other, which would keep calls from being inlined. */
async function optimizeCompiler(script: string): Promise<string> {
  const inlined = inlineFrequentCalls(`${script}compiler`, { exercise: warmUp, leastCalls: LEAST_CALLS_TO_INLINE })
  return (await transform(inlined, { target: TARGET, minify: true, logLevel: 'warning' })).code
}

/** See `openCompilerScript` for the layout. */
function asModuleAndScript(script: string): string {
  const expression = `(function(){"use strict";${script.trim()}return compiler})()`
  const names = Object.keys(runInThisContext(expression))
  return `${MODULE_HEAD}${expression}${MODULE_TAIL} ${names.join(', ')} } = compiler\n// ${BUILD_ID}\n`
}

/** Importing a builtin as an ES module evaluates all its lazy exports: for `node:fs`, that loads streams and more. */
function withoutBuiltinImports(text: string): string {
  return text.replace(
    /\bimport ?\{([\w$\s,]*)\} ?from ?("node:[\w/]+")/g,
    (_, names: string, module: string) =>
      `var {${names.replaceAll(' as ', ': ')}} = process.getBuiltinModule(${module})`,
  )
}
