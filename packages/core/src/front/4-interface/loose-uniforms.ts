/** The order of the members of `$Globals`: those with a `register(c…)` come first, by their offsets. */
import type { Reporter } from '../../diagnostics/reporter.ts'
import { layoutOf, type Packing } from '../../hlsl/types/layout.ts'
import { Modifier } from '../../hlsl/types/modifiers.ts'
import type { Declared } from '../../hlsl/types/types.ts'

export const UNPLACED = Number.MAX_VALUE

interface LooseUniform {
  readonly declared: Declared
  bytes: number
}

export function byOffset(a: LooseUniform, b: LooseUniform): number {
  return a.bytes - b.bytes
}

/** A buffer has room for all of each member, so one that starts within another loses its place. */
export function moveOverlapping(uniforms: readonly LooseUniform[], packing: Packing, reporter: Reporter): void {
  let last: { name: string; end: number } | undefined
  for (const uniform of uniforms.filter(({ bytes }) => bytes !== UNPLACED).sort(byOffset)) {
    const { name, type, modifiers } = uniform.declared
    if (last === undefined || uniform.bytes >= last.end) {
      last = { name, end: uniform.bytes + layoutOf(type, packing, (modifiers & Modifier.RowMajor) !== 0).size }
    } else {
      uniform.bytes = UNPLACED
      const message = `the register of '${name}' lies within '${last.name}', so it is moved; take its offset from the reflection`
      reporter.warn('moved-offset', message, uniform.declared)
    }
  }
}
