/** What is known at compile time of the handles within a value: which resource each one is. */
import type { Position } from '../diagnostics/span.ts'
import type { Resource } from '../ir/module.ts'
import { partCount, type Type } from '../ir/types.ts'

/** One resource, or any element of it. */
export interface Assigned {
  readonly resource: Resource
  /** Where it was last assigned, or else named. */
  readonly at: Position
}

/** Which of two resources it is depends on what happens at run time. */
export interface Conflict {
  readonly first: Assigned
  readonly second: Assigned
}

/** Undefined where nothing is assigned. An array has one for each part; anything else speaks for all the parts. */
export type Origin = undefined | Assigned | Conflict | Origin[]

/** A part that is chosen at run time. */
export const ANY_PART = -1

/** Gives `a` itself where it already covers `b`. */
export function join(a: Origin, b: Origin): Origin {
  if (a === b || b === undefined) return a
  if (a === undefined) return b
  if (Array.isArray(a)) {
    const parts = a.map((part, i) => join(part, partOf(b, i)))
    return parts.every((part, i) => part === a[i]) ? a : parts
  }
  if (Array.isArray(b)) return b.map((part) => join(a, part))
  if ('first' in a) return a
  if ('first' in b) return b
  return a.resource === b.resource ? a : { first: a, second: b }
}

export function partOf(origin: Origin, index: number): Origin {
  if (!Array.isArray(origin)) return origin
  return index === ANY_PART ? origin.reduce(join, undefined) : origin[index]
}

/** `replace` gives the new origin of a part from its old one. */
export function withPart(origin: Origin, type: Type, index: number, replace: (part: Origin) => Origin): Origin {
  if (index === ANY_PART) {
    const blend = (part: Origin): Origin => join(part, replace(part))
    return Array.isArray(origin) ? origin.map(blend) : blend(origin)
  }
  const parts = Array.isArray(origin) ? origin.slice() : new Array<Origin>(partCount(type)).fill(origin)
  parts[index] = replace(parts[index])
  return parts
}

export function assignedAt(origin: Origin, at: Position): Origin {
  return origin !== undefined && 'resource' in origin ? { resource: origin.resource, at } : origin
}

/** The same for origins that name the same resources. `numbers` tells resources apart, and grows as needed. */
export function keyOf(origin: Origin, numbers: Map<Resource, number>): string {
  if (origin === undefined) return ''
  if (Array.isArray(origin)) return `[${origin.map((part) => keyOf(part, numbers)).join()}]`
  if ('first' in origin) return '?'
  if (!numbers.has(origin.resource)) numbers.set(origin.resource, numbers.size)
  return String(numbers.get(origin.resource))
}
