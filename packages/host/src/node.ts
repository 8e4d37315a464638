import { compile } from '@unplugin-hlsl/core'
import type { CompileOptions, CompileResult } from '@unplugin-hlsl/core/api'
import { validateOptions } from '@unplugin-hlsl/core/validate-options'
import { IncludeDirs } from './files/include-dirs.ts'
import { ShaderFiles } from './files/shader-files.ts'

export { CompileError, formatDiagnostic } from '@unplugin-hlsl/core/api'
export type * from '@unplugin-hlsl/core/api'

export interface CompileFileOptions extends CompileOptions {
  /** Searched for includes, after the including file's folder and before npm packages. */
  includeDirs?: string[]
}

/** Reads a shader and its includes, and compiles it. Nothing is cached. */
export function compileFile(path: string, options: CompileFileOptions = {}): CompileResult {
  validateOptions(options, ['includeDirs'])
  return new ShaderFiles(path, new IncludeDirs(options.includeDirs)).run(compile, options)
}
