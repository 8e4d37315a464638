import type { Diagnostic } from './diagnostic.ts'
import type { Reflection } from './reflection.ts'

export interface CompileResult {
  spirv: Uint32Array
  reflection: Reflection
  wgsl?: string
  warnings: Diagnostic[]
  /** The names of the files that were included, each once, in order of first use. */
  includes: string[]
}

export interface CompiledEntryPoint extends Pick<CompileResult, 'spirv' | 'reflection' | 'wgsl'> {
  name: string
}

/** Every entry point of a file, or the one that the options choose. */
export interface CompileAllResult extends Pick<CompileResult, 'warnings' | 'includes'> {
  entryPoints: CompiledEntryPoint[]
  /** The name of the one that `compile` would take; undefined where it would ask for a choice. */
  defaultEntryPoint: string | undefined
}
