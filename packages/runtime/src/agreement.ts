import type { Resource } from '@unplugin-hlsl/core/api'
import { fail } from './errors.ts'
import type { Shader } from './shader-types.ts'

/** A resource or the push constants, as one stage declares it. */
export type Declaration = Pick<Resource, 'name' | 'layout' | 'used'> & Partial<Resource> & { stage: string }

export function declarationsOf({ reflection: { stage, resources, pushConstants } }: Shader): Declaration[] {
  return [...resources, ...(pushConstants ? [pushConstants] : [])].map((each) => ({ used: true, ...each, stage }))
}

/** What decides a resource's bytes. Defaults, annotations and use may differ between stages. */
const SHAPE = [
  'name',
  'type',
  'count',
  'layout',
  'members',
  'offset',
  'arrayStride',
  'matrixStride',
  'rowMajor',
  'size',
]

export function shapeOf(declaration: Declaration): string {
  return JSON.stringify(declaration, SHAPE)
}

export function sameResource(a: Declaration, b: Declaration): boolean {
  return shapeOf(a) === shapeOf(b)
}

/** The name that tells a resource from another stage's of the same name. */
export function stagedName({ stage, name }: Declaration): string {
  return `${stage}.${name}`
}

/** Those of `others` that have its name and are something else. */
export function namesakesOf(declaration: Declaration, others: Declaration[]): Declaration[] {
  return others.filter((other) => other.name === declaration.name && !sameResource(other, declaration))
}

export function failAmbiguous(a: Declaration, b: Declaration): never {
  const advice = a.stage === b.stage ? 'rename one' : `write '${stagedName(a)}' and '${stagedName(b)}'`
  fail(`two different resources are named ${a.name}; ${advice}`)
}

export function failConflict(set: number, binding: number, a: Declaration, b: Declaration): never {
  const advice = a.stage === b.stage ? 'set bindingShift' : 'link the stages'
  fail(
    `${a.name} (${a.stage}) and ${b.name} (${b.stage}) disagree about binding ${binding} of set ${set}; ` +
      `declare them alike, or ${advice}`,
  )
}
