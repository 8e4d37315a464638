import type { CompileOptions } from './api/options.ts'
import type { CompileResult } from './api/result.ts'
import { validateOptions } from './api/validate-options.ts'
import { compile } from './compiler.ts'
import { IncludeDirs } from './files/include-dirs.ts'
import { ShaderFiles } from './files/shader-files.ts'

export { CompileError, formatDiagnostic } from './api/diagnostic.ts'
export type * from './api/diagnostic.ts'
export type * from './api/options.ts'
export type * from './api/reflection.ts'
export type * from './api/result.ts'

export interface CompileFileOptions extends CompileOptions {
  /** Searched for includes, after the including file's folder and before npm packages. */
  includeDirs?: string[]
}

/** Reads a shader and its includes, and compiles it. Nothing is cached. */
export function compileFile(path: string, options: CompileFileOptions = {}): CompileResult {
  validateOptions(options, ['includeDirs'])
  return new ShaderFiles(path, new IncludeDirs(options.includeDirs)).run(compile, options)
}
