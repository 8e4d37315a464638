/** Varyings as linking sees them: whole, or row by row as Direct3D does, where each row has a semantic of its own. */
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import { numericOf, type Type } from '../../../hlsl/types/types.ts'
import { locationCountOf, semanticKey } from '../stage/locations.ts'
import type { Direction, StageVariable } from '../stage/plan.ts'
import type { Member } from './member.ts'

/** The inputs, or the outputs, of one member. */
export interface Side {
  readonly member: Member
  readonly parts: Part[]
}

export interface Part {
  readonly side: Side
  readonly variable: StageVariable
  /** Undefined for a whole variable. */
  readonly row: number | undefined
  readonly semantic: string | undefined
  /** What it meets by: its semantic, in one spelling. */
  readonly key: string | undefined
  readonly type: Type
  /** Where its stage would put it by itself. */
  readonly location: number
}

export function sideOf(member: Member, direction: Direction, byRows: boolean): Side {
  const side: Side = { member, parts: [] }
  const counts = new Map<string, number>()
  const add = (variable: StageVariable, row: number | undefined, type: Type, offset: number): void => {
    const semantic =
      offset === 0 ? variable.semantic : variable.semantic?.replace(/\d*$/, `${variable.semanticIndex + offset}`)
    let key = semantic && `${semanticKey(semantic)} ${variable.frequency === 'patch'} ${variable.stream ?? 0}`
    if (key !== undefined) {
      // The elements of an array of structs share their semantics, and meet in order.
      const count = counts.get(key) ?? 0
      counts.set(key, count + 1)
      key += ` ${count}`
    }
    side.parts.push({ side, variable, row, semantic, key, type, location: variable.location! + offset })
  }
  for (const variable of member.stage.variables) {
    if (variable.direction !== direction || variable.builtin !== undefined) continue
    const rows = rowsOf(variable.type)
    if (rows.length === 1) add(variable, undefined, rows[0], 0)
    else if (!byRows) add(variable, undefined, variable.type, 0)
    else rows.forEach((type, row) => add(variable, row, type, row * locationCountOf(type)))
  }
  return side
}

export function rowsOf(type: Type): NumericType[] {
  if (type.kind === 'array') return new Array<NumericType[]>(type.length).fill(rowsOf(type.element)).flat()
  const numeric = numericOf(type)!
  if (numeric.rows === 1 || numeric.columns === 1) return [numeric.vectorOrScalar(numeric.size)]
  return new Array<NumericType>(numeric.rows).fill(numeric.vector(numeric.columns))
}

/** Whether a location holds the two alike. A `bool` is held as a `uint`, and a 32-bit `half` as a `float`. */
export function isStoredAlike(a: Type, b: Type): boolean {
  if (a.kind === 'array' || b.kind === 'array') {
    return a.kind === 'array' && b.kind === 'array' && a.length === b.length && isStoredAlike(a.element, b.element)
  }
  const [first, second] = [rowsOf(a), rowsOf(b)]
  const spell = ([{ class: kind, bits, size }]: NumericType[]): string =>
    `${kind === 'bool' ? 'uint' : kind} ${bits} ${size}`
  return first.length === second.length && spell(first) === spell(second)
}
