/** The one shape of a back end: how it wants its IR, and what it makes of that. */
import type { CompileOptions, Stage, TargetName } from '../api/options.ts'
import type { Reflection, Resource as ReflectedResource } from '../api/reflection.ts'
import type { CompiledCode } from '../api/result.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import type { BindingPoint, Module, Resource } from './module.ts'

export interface LoweringStyle {
  /** For the options that name targets. */
  readonly target: TargetName
  /** Text is read by people, so for it every variable of the source stays a variable. */
  readonly keepsVariables: boolean
  /** The target has no storage images of unknown format. */
  readonly needsImageFormats: boolean
}

/** It folds the most, so it decides for every target which resources are used. */
export const PLAIN_LOWERING: LoweringStyle = { target: 'spirv', keepsVariables: false, needsImageFormats: false }

/** What the reflection says of a descriptor, or of the push constants. */
export type ReflectedBinding = ReflectedResource | NonNullable<Reflection['pushConstants']>

export interface BackEndInput {
  /** Legal IR, which is the back end's own to rewrite. */
  readonly module: Module
  /** Resources that the module mentions although the interface has them as unused. */
  readonly unused: ReadonlySet<Resource>
  /** All that no target decides. The back end adds its own part, here and in `reflected`. */
  readonly reflection: Reflection
  readonly reflected: ReadonlyMap<BindingPoint, ReflectedBinding>
  readonly options: CompileOptions
  readonly reporter: Reporter
}

export interface BackEnd {
  isAskedFor(options: CompileOptions): boolean
  /** Where given, an entry point of another stage is left out, not refused, if its file has one of these too. */
  readonly hasStage?: (stage: Stage) => boolean
  readonly lowering: LoweringStyle
  /** Whether the option `optimize` applies to its IR. */
  readonly takesOptimizedIr: boolean
  write(input: BackEndInput): Partial<CompiledCode>
}
