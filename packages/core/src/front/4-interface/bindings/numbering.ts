import type { RegisterClass } from '../resources.ts'
import type { Descriptor } from './descriptors.ts'

/** How far the registers of each class move, where they cannot keep their numbers. */
export const CLASS_SHIFTS: Record<RegisterClass, number> = { b: 0, t: 100, s: 200, u: 300 }

/** The numbers that are taken in each set. A descriptor takes a run of `spanOf` them. */
export class Numbering {
  private readonly spanOf: (descriptor: Descriptor) => number
  private readonly owners = new Map<number, Descriptor>()
  /** For each span. No run below a cursor is free, which keeps the search from starting over each time. */
  private readonly cursors: Map<number, number>[] = []

  constructor(spanOf: (descriptor: Descriptor) => number) {
    this.spanOf = spanOf
  }

  /** What is in the way of a descriptor at this number. */
  rivalOf(descriptor: Descriptor, binding: number): Descriptor | undefined {
    const end = binding + this.spanOf(descriptor)
    for (let number = binding; number < end; number++) {
      const owner = this.owners.get(keyOf(descriptor.set, number))
      if (owner !== undefined) return owner
    }
    return undefined
  }

  take(descriptor: Descriptor, binding: number): number {
    const end = binding + this.spanOf(descriptor)
    for (let number = binding; number < end; number++) {
      this.owners.set(keyOf(descriptor.set, number), descriptor)
    }
    return binding
  }

  /** Gives back one number, for its owner to take a longer run from there. */
  release({ set }: Descriptor, binding: number): void {
    this.owners.delete(keyOf(set, binding))
  }

  takeFree(descriptor: Descriptor, from: number): number {
    const cursors = (this.cursors[this.spanOf(descriptor)] ??= new Map())
    const start = keyOf(descriptor.set, from)
    let binding = cursors.get(start) ?? from
    for (let number = binding; number < binding + this.spanOf(descriptor); number++) {
      if (this.owners.has(keyOf(descriptor.set, number))) binding = number + 1
    }
    cursors.set(start, binding)
    return this.take(descriptor, binding)
  }
}

export function keyOf(set: number, binding: number): number {
  return set * 2 ** 32 + binding
}
