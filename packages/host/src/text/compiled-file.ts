import type { CompileAllResult, CompiledEntryPoint, ShaderFunction } from '@unplugin-hlsl/core/api'

/** What an import gives for one set of macros. */
export type CompiledFile = Pick<CompileAllResult, 'entryPoints' | 'defaultEntryPoint' | 'techniques'> & {
  /** Exported as `vertex` and `fragment`. */
  pair?: { vertex: CompiledEntryPoint; fragment: CompiledEntryPoint }
  functions?: Record<string, ShaderFunction>
}

/** The macros that tell a variant from the others. One that is switched off is `false`. */
export type VariantMacros = Record<string, boolean | number | string>

export interface Variant {
  macros: VariantMacros
  file: CompiledFile
}

/** All that one import exports. With `vary=` it has only variants, and with Unity's keywords it has both. */
export interface CompiledModule {
  plain?: CompiledFile
  variants?: Variant[]
}
