/** The build puts this module in the place of `compiler.ts` in every entry that runs in Node. */
import type * as Compiler from '../compiler.ts'
import { openCompilerScript } from './compiler-script.ts'

export { CompileError, formatDiagnostic } from '../api/diagnostic.ts'

let loaded: typeof Compiler | undefined

function compiler(): typeof Compiler {
  return (loaded ??= openCompilerScript(import.meta.dirname).compiler)
}

export const compile: typeof Compiler.compile = (source, options) => compiler().compile(source, options)
export const compileAll: typeof Compiler.compileAll = (source, options) => compiler().compileAll(source, options)
