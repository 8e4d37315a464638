import type { CompileOptions, KeywordSet } from '@unplugin-hlsl/core/api'
import type { VariantMacros } from '../text/compiled-file.ts'

/** The macros of one variant: as `variants()` takes them, and as the compiler does. */
export interface Combination {
  macros: VariantMacros
  defines: NonNullable<CompileOptions['defines']>
}

/** Alternatives, of which each variant takes one. */
export type Axis = Combination[]

const DECIMAL = /^-?(0|[1-9]\d*)?(\.\d+)?(?<=\d)$/

/** From `vary=`. A switch has no values. */
export function axisOfMacro(name: string, values: string[]): Axis {
  if (values.length === 0) return axisOfMacro(name, ['false', 'true'])
  const asNumbers = values.map((value) => (DECIMAL.test(value) ? Number(value) : value))
  // `1` and `1.0` differ in HLSL, and would be one number.
  const keys = new Set(asNumbers.map(String)).size === values.length ? asNumbers : values
  return values.map((value, index) => {
    // Unlike `false`, `null` is off to `#ifdef` as well as to `#if`.
    if (value === 'false') return { macros: { [name]: false }, defines: { [name]: null } }
    if (value === 'true') return { macros: { [name]: true }, defines: { [name]: true } }
    return { macros: { [name]: keys[index] }, defines: { [name]: value } }
  })
}

/** From Unity's pragmas. A set is left out if the import itself settles or varies one of its keywords. */
export function axesOfKeywords(sets: KeywordSet[], isSettled: (keyword: string) => boolean): Axis[] {
  const distinct = new Map(sets.map(({ keywords }) => [keywords.join(' '), keywords]))
  return [...distinct.values()].flatMap((keywords) => {
    const named = keywords.filter((keyword) => keyword !== null)
    if (named.length === 0 || named.some(isSettled)) return []
    const allOff = Object.fromEntries(named.map((keyword) => [keyword, false]))
    return [
      keywords.map((keyword) => {
        const on = keyword === null ? {} : { [keyword]: true }
        return { macros: { ...allOff, ...on }, defines: on }
      }),
    ]
  })
}

export function countCombinations(axes: Axis[]): number {
  return axes.reduce((count, axis) => count * axis.length, 1)
}

export function combinationsOf(axes: Axis[]): Combination[] {
  const extend = (earlier: Combination[], axis: Axis): Combination[] =>
    earlier.flatMap((combination) => axis.map((choice) => merge(combination, choice)))
  return axes.reduce(extend, [{ macros: {}, defines: {} }])
}

export function firstCombination(axes: Axis[]): Combination {
  return combinationsOf(axes.map((axis) => axis.slice(0, 1)))[0]
}

/** A keyword that two sets share is on if either chose it. */
function merge(first: Combination, second: Combination): Combination {
  const stillOn = Object.entries(first.macros).filter(([, value]) => value !== false)
  return {
    macros: { ...first.macros, ...second.macros, ...Object.fromEntries(stillOn) },
    defines: { ...first.defines, ...second.defines },
  }
}
