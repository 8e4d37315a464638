import { writeFileSync } from 'node:fs'
import { expectCached, shaderPaths, startBuild, vitePlugin } from './built-package.ts'

const SHADER_APP = 'with-shaders.js'
const READY_MADE_APP = 'with-modules.js'

/** Apart from the other sections' cache, so that the first build finds it empty. */
const CACHE_FOLDER = 'vite-cache'

function appText(paths: string[]): string {
  const imports = paths.map((path, index) => `import shader${index} from ${JSON.stringify(path)}\n`)
  return `${imports.join('')}globalThis.shaders = [${paths.map((_, index) => `shader${index}`).join(', ')}]\n`
}

/** One app imports the shaders. The other imports files that hold the very modules that the plugin makes of them. */
export function writeViteApps(count: number): void {
  const paths = shaderPaths(count)
  const moduleOf = startBuild('once', { cache: false })
  for (const path of paths) writeFileSync(`${path}.js`, moduleOf(path))
  writeFileSync(SHADER_APP, appText(paths))
  writeFileSync(READY_MADE_APP, appText(paths.map((path) => `${path}.js`)))
}

/** Milliseconds from the start of the process, so that importing the plugin counts too. */
export async function timeViteBuild(kind: 'cold' | 'cached' | 'ready-made', count: number): Promise<number> {
  const { build } = await import('vite')
  const check = expectCached(kind === 'cached')
  let loaded = 0
  const onCompile: typeof check = (event) => {
    check?.(event)
    loaded++
  }
  const isReadyMade = kind === 'ready-made'
  await build({
    configFile: false,
    logLevel: 'error',
    plugins: isReadyMade ? [] : [vitePlugin({ cache: CACHE_FOLDER, onCompile })],
    build: { rolldownOptions: { input: isReadyMade ? READY_MADE_APP : SHADER_APP } },
  })
  if (!isReadyMade && loaded !== count) throw new Error(`the build loaded ${loaded} of ${count} shaders`)
  return performance.now()
}
