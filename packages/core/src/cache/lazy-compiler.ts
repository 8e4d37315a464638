/** The build puts this module in the place of `compiler.ts` in every entry that runs in Node. */
import type * as Compiler from '../compiler.ts'
import { saveCodeCache } from './code-cache.ts'
import { type CompilerScript, openCompilerScript } from './compiler-script.ts'

export { CompileError, formatDiagnostic } from '../api/diagnostic.ts'

let loaded: CompilerScript | undefined

function withCompiler<Result>(use: (compiler: typeof Compiler) => Result): Result {
  loaded ??= openCompilerScript(import.meta.dirname)
  const result = use(loaded.compiler)
  // Only a shader that compiles has been through every step.
  if (loaded.wantsCodeCache) {
    loaded.wantsCodeCache = false
    saveCodeCache(loaded.script)
  }
  return result
}

export const compile: typeof Compiler.compile = (source, options) =>
  withCompiler((compiler) => compiler.compile(source, options))

export const compileAll: typeof Compiler.compileAll = (source, options) =>
  withCompiler((compiler) => compiler.compileAll(source, options))
