import type { CompileOptions } from '@unplugin-hlsl/core/api'

type Defines = NonNullable<CompileOptions['defines']>

/** The results of those variants that asked about the same macros, by the values of these. */
interface Group<Result> {
  readonly names: string[]
  readonly results: Map<string, Result>
}

function withoutParameters(macro: string): string {
  return macro.split('(')[0]
}

function keyOf(names: string[], defines: Defines): string {
  return JSON.stringify(names.map((name) => (Object.hasOwn(defines, name) ? [defines[name]] : [])))
}

/**
 * A compile depends only on the macros that the shader asked about. So a variant that agrees with an earlier one on
 * those is the same shader, as are all the qualities of a shadow that is switched off.
 */
export class SharedVariants<Result> {
  private readonly varied: readonly string[]
  private readonly groups = new Map<string, Group<Result>>()

  /** `varied` has every macro in which two variants may differ. */
  constructor(varied: readonly string[]) {
    this.varied = varied
  }

  /** `compile` must pass its argument on as the compiler's `watchedMacros`. */
  resultFor(defines: Defines, compile: (watchedMacros: Map<string, boolean>) => Result): Result {
    for (const { names, results } of this.groups.values()) {
      const known = results.get(keyOf(names, defines))
      if (known !== undefined) return known
    }
    const watched = new Map(this.varied.map((name) => [withoutParameters(name), false]))
    const result = compile(watched)
    const names = this.varied.filter((name) => watched.get(withoutParameters(name)))
    const group = this.groups.get(names.join()) ?? { names, results: new Map() }
    this.groups.set(names.join(), group)
    group.results.set(keyOf(names, defines), result)
    return result
  }
}
