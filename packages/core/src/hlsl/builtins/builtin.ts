/** What the checker and lowering ask of the tables of intrinsics and methods. */
import type { CompileOptions } from '../../api/options.ts'
import type { ErrorCode } from '../../diagnostics/codes.ts'
import type { Span } from '../../diagnostics/span.ts'
import type { Instruction } from '../../ir/module.ts'
import type { EmitContext } from '../emit/context.ts'
import type { Place } from '../emit/place.ts'
import type { Type } from '../types/types.ts'

export interface BuiltinRequest {
  /** Literal types are still literal. An enum is given as its underlying type. None is the error type. */
  readonly argumentTypes: readonly Type[]
  /** The `T` of `Load<T>`, and whether its matrices are row-major. */
  readonly templateArgument: { readonly type: Type; readonly rowMajor: boolean } | undefined
  readonly options: CompileOptions
}

export interface BuiltinParameter {
  readonly type: Type
  /**
   * An `in` argument is converted to `type`. An `out` or `inout` one must be assignable, and its place converts to and
   * from `type`. A `reference` one must be assignable, and is given as the place that it is, whatever `type` says.
   * A `deferred` one is converted, and given as a place so that the expansion decides when to read it.
   */
  readonly direction: 'in' | 'out' | 'inout' | 'reference' | 'deferred'
}

export interface ResolvedBuiltin {
  readonly name: string
  /** One for each argument. The checker reports any argument that does not convert, and warns of truncation. */
  readonly parameters: readonly BuiltinParameter[]
  readonly returnType: Type
  /** With constant arguments, its expansion folds to a constant. */
  readonly isFoldable: boolean
  /** Emits the call, and gives its value unless it returns `void`. */
  expand(context: EmitContext, call: BuiltinCall): Instruction | undefined
}

/** A call whose arguments have been evaluated, from left to right. Each list is indexed by parameter. */
export interface BuiltinCall {
  readonly builtin: ResolvedBuiltin
  /** Set for `in` parameters. */
  readonly values: Instruction[]
  /** Set for the others. */
  readonly places: readonly Place[]
  /** Set for string arguments. */
  readonly strings: readonly string[]
  /** For a method. Its `load()` gives the handle. */
  readonly object: Place | undefined
  readonly span: Span
}

export interface BuiltinRefusal {
  readonly code: ErrorCode
  /** Names the function, and lists its forms where that helps. */
  readonly message: string
}

export type BuiltinResolution = ResolvedBuiltin | BuiltinRefusal
