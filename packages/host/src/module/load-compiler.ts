import { createRequire } from 'node:module'
import type * as Compiler from '@unplugin-hlsl/core'

let compiler: typeof Compiler | undefined

/** Loading it takes longer than a build of cache hits does. The `imports` of package.json say where it is. */
export function loadCompiler(): typeof Compiler {
  return (compiler ??= createRequire(import.meta.filename)('#compiler') as typeof Compiler)
}
