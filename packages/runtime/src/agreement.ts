import type { Layout, Resource } from '../../core/src/api/reflection.ts'
import { fail } from './errors.ts'

/** A resource or the push constants, as one stage declares it. */
export type Declaration = Pick<Resource, 'name' | 'layout'> & Partial<Resource> & { stage: string }

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}

/** One stage may leave out the last members of a constant buffer. */
function sameMembers(a: Layout | undefined, b: Layout | undefined): boolean {
  const others = b?.members ?? []
  return others.every((member, i) => sameJson(member, a?.members?.[i] ?? member))
}

export function sameResource(a: Declaration, b: Declaration): boolean {
  const sameStride = a.kind !== 'storageBuffer' || a.layout?.size === b.layout?.size
  return a.name === b.name && a.kind === b.kind && a.count === b.count && sameStride && sameMembers(a.layout, b.layout)
}

export function failConflict(set: number, binding: number, a: Declaration, b: Declaration): never {
  const describe = ({ stage, type, name }: Declaration): string => `${type ?? 'push constants'} ${name} (${stage})`
  const advice = a.name === b.name ? 'Declare and use it alike' : 'Give each its own register, or set bindingShift'
  fail(`${describe(a)} and ${describe(b)} disagree about binding ${binding} of set ${set}. ${advice}`)
}
