import type { Diagnostic } from './diagnostic.ts'
import type { Reflection } from './reflection.ts'

/** An entry point, in each target that was asked for. */
export interface CompiledCode {
  /** Empty with `spirv: false`. */
  spirv: Uint32Array
  wgsl?: string
}

export interface CompileResult extends CompiledCode {
  reflection: Reflection
  warnings: Diagnostic[]
  /** The names of the files that were included, each once, in order of first use. */
  includes: string[]
}

export interface CompiledEntryPoint extends CompiledCode {
  name: string
  reflection: Reflection
}

/** Every entry point of a file, or the one that the options choose. */
export interface CompileAllResult extends Pick<CompileResult, 'warnings' | 'includes'> {
  entryPoints: CompiledEntryPoint[]
  /** The name of the one that `compile` would take; undefined where it would ask for a choice. */
  defaultEntryPoint: string | undefined
}
