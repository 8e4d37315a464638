import { readdirSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import type { IncludeResolver } from '../../packages/core/src/api/options.ts'
import { openCompilerScript } from '../../packages/core/src/cache/compiler-script.ts'
import { DIST } from './dist.ts'

const WARM_UP = 'scripts/build/warm-up'

const resolveInclude: IncludeResolver = (path) => {
  return { fileName: path, source: readFileSync(join(WARM_UP, basename(path)), 'utf8') }
}

/**
 * V8 compiles a function when it is first called, and its code cache holds only those. So the compiler is first run on
 * shaders that use what most shaders use. Rarer paths are left out, since every start pays to read the whole cache.
 */
export function makeCodeCache(): Buffer {
  const { script, compiler } = openCompilerScript(resolve(DIST))
  // The cache also tells which functions reached the baseline compiler, and V8 then compiles those at their first call.
  // That would be a quarter of the first shader's time. The flag is put back, since a cache is tied to the flags.
  setFlagsFromString('--no-sparkplug')
  for (const fileName of readdirSync(WARM_UP).filter((name) => name.endsWith('.hlsl'))) {
    const source = readFileSync(join(WARM_UP, fileName), 'utf8')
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
      console.warn(`The code cache is incomplete, because ${fileName} did not compile:\n${(error as Error).message}`)
    }
  }
  setFlagsFromString('--sparkplug')
  return script.createCachedData()
}
