import { resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { openCompilerScript } from '../../packages/core/src/cache/compiler-script.ts'
import { DIST } from './dist.ts'
import { warmUp } from './warm-up.ts'

/**
 * V8 compiles a function when it is first called, and its code cache holds only those. So the compiler is first warmed
 * up. Rarer paths are left out, since every start pays to read the whole cache.
 */
export function makeCodeCache(): Buffer {
  const { script, compiler } = openCompilerScript(resolve(DIST))
  // The cache also tells which functions reached the baseline compiler, and V8 then compiles those at their first call.
  // That would be a quarter of the first shader's time. The flag is put back, since a cache is tied to the flags.
  setFlagsFromString('--no-sparkplug')
  warmUp(compiler)
  setFlagsFromString('--sparkplug')
  return script.createCachedData()
}
