// The types, variables and functions that a random program has so far.
import type { Random } from '../support/random.ts'

export type Scalar = 'bool' | 'int' | 'uint' | 'float'

/** A scalar has no dimension, a vector one and a matrix two. */
export interface Numeric {
  kind: 'numeric'
  name: string
  scalar: Scalar
  dimensions: number[]
}

export type Type =
  | Numeric
  | { kind: 'array'; name: string; element: Type; length: number }
  | { kind: 'struct'; name: string; members: Type[] }
  | typeof HANDLE

/** A resource as a value, which the compiler must trace back to its declaration. */
export const HANDLE = { kind: 'handle', name: 'StructuredBuffer<int4>' } as const

export interface Variable {
  name: string
  type: Type
  writable: boolean
}

export interface Callee {
  name: string
  result: Type | undefined
  parameters: { direction: 'in' | 'out' | 'inout'; type: Type }[]
}

export const SCALARS: Scalar[] = ['bool', 'int', 'int', 'uint', 'uint', 'float', 'float']

export function numeric(scalar: Scalar, ...dimensions: number[]): Numeric {
  return { kind: 'numeric', name: scalar + dimensions.join('x'), scalar, dimensions }
}

export function times<T>(count: number, make: (index: number) => T) {
  return Array.from({ length: count }, (_, index) => make(index))
}

/** Each scalar of a value, in the order of an initialiser list. */
export function leaves(type: Type, path = ''): { path: string; scalar: Scalar }[] {
  if (type.kind === 'handle') return [{ path: `${path}[1].x`, scalar: 'int' }]
  if (type.kind === 'struct') return type.members.flatMap((member, i) => leaves(member, `${path}.m${i}`))
  if (type.kind === 'array') return times(type.length, (i) => leaves(type.element, `${path}[${i}]`)).flat()
  const [length, ...rest] = type.dimensions
  if (length === undefined) return [{ path, scalar: type.scalar }]
  return times(length, (i) => leaves(numeric(type.scalar, ...rest), `${path}[${i}]`)).flat()
}

export class Scope {
  readonly random: Random
  readonly aggregates: Type[] = []
  readonly variables: Variable[] = []
  readonly callees: Callee[] = []
  /** In this function. Drivers inline everything, so calls multiply the work. */
  callsLeft = 0
  /** Whether the program keeps to what WebGPU has. */
  readonly isPortable: boolean
  /** Whether it writes only to its own variables and to `results`, so that it can be a fragment shader too. */
  readonly isDrawable: boolean
  private readonly hasHandles: boolean
  private names = 0

  constructor(random: Random) {
    this.random = random
    this.isPortable = random(4) > 0
    this.isDrawable = this.isPortable && random(2) === 0
    this.hasHandles = random(4) === 0
  }

  pick<T>(items: readonly T[]): T {
    return items[this.random(items.length)]
  }

  /** Favours the end of the list, so that values are used soon after they are made. */
  pickRecent<T>(items: readonly T[]): T {
    return items[Math.max(this.random(items.length), this.random(items.length))]
  }

  newName(prefix: string) {
    return `${prefix}${this.names++}`
  }

  anyNumeric(): Numeric {
    const size = () => 2 + this.random(3)
    const shape = this.random(8)
    if (shape === 0) return numeric(this.pick(['float', 'float', 'float', 'int', 'bool']), size(), 2 + this.random(2))
    return shape < 4 ? numeric(this.pick(SCALARS), size()) : numeric(this.pick(SCALARS))
  }

  anyType(): Type {
    return this.aggregates.length > 0 && this.random(3) === 0 ? this.pick(this.aggregates) : this.anyNumeric()
  }

  /** What a variable, a parameter or a result may have. */
  anyValueType(): Type {
    return this.hasHandles && this.random(4) === 0 ? HANDLE : this.anyType()
  }

  /** Forgets the variables that `work` declares. */
  nested<T>(work: () => T): T {
    const { length } = this.variables
    const result = work()
    this.variables.length = length
    return result
  }
}
