import type { Resource } from '@unplugin-hlsl/core/api'
import { fail } from './errors.ts'
import type { Shader } from './shader-types.ts'

/** A resource or the push constants, as one stage declares it. */
export type Declaration = Pick<Resource, 'name' | 'layout'> & Partial<Resource> & { stage: string }

export function declarationsOf({ reflection: { stage, resources, pushConstants } }: Shader): Declaration[] {
  return [...resources, ...(pushConstants ? [pushConstants] : [])].map((each) => ({ ...each, stage }))
}

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b)
}

export function sameResource(a: Declaration, b: Declaration): boolean {
  return sameJson([a.name, a.type, a.count, a.layout], [b.name, b.type, b.count, b.layout])
}

export function failConflict(set: number, binding: number, a: Declaration, b: Declaration): never {
  fail(
    `${a.name} (${a.stage}) and ${b.name} (${b.stage}) disagree about binding ${binding} of set ${set}; ` +
      'declare them alike, or set bindingShift',
  )
}
