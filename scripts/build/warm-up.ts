import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { IncludeResolver } from '../../packages/core/src/api/options.ts'
import type * as Compiler from '../../packages/core/src/compiler.ts'

const SHADERS = 'scripts/build/warm-up'

const resolveInclude: IncludeResolver = (path) => {
  return { fileName: path, source: readFileSync(join(SHADERS, basename(path)), 'utf8') }
}

/** Runs the compiler on shaders that use what most shaders use, to learn which of its code is the common path. */
export function warmUp(compiler: typeof Compiler): void {
  for (const fileName of readdirSync(SHADERS)
    .filter((name) => name.endsWith('.hlsl'))
    .sort()) {
    const source = readFileSync(join(SHADERS, fileName), 'utf8')
    try {
      for (const { name, reflection } of compiler.compileAll(source, { fileName, resolveInclude }).entryPoints) {
        compiler.compile(source, {
          fileName,
          resolveInclude,
          entryPoint: name,
          stage: reflection.stage,
          defines: { WARM: 1 },
          spirvVersion: '1.3',
          hlslVersion: 2018,
          layout: 'directx',
        })
      }
    } catch (error) {
      console.warn(`The compiler will start slowly, because ${fileName} did not compile:\n${(error as Error).message}`)
    }
  }
}
