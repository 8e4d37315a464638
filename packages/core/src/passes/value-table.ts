import type { Instruction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { ImageAccess, Payload } from '../ir/payloads.ts'
import type { Type } from '../ir/types.ts'
import { emptyList } from '../lists.ts'

/** The values that are already computed and still visible, by what computes them. */
export class ValueTable {
  private readonly byHash = new Map<number, number>()
  private readonly values = emptyList<Instruction>()
  /** Tells apart equal loads that saw different memory. */
  private readonly epochs: number[] = []
  private count = 0
  private hash = 0

  /** `forgetSince` takes this, at the end of a block. */
  get mark(): number {
    return this.count
  }

  forgetSince(mark: number): void {
    this.count = mark
  }

  find(op: Op, type: Type, operands: Instruction[], data: Payload, epoch: number): Instruction | undefined {
    let hash = op + type.id * 256 + epoch * 65599
    if (typeof data === 'number') hash += data * 7919
    else if (data !== undefined) hash += hashOfData(op, data)
    for (let i = 0; i < operands.length; i++) hash = (Math.imul(hash, 0x01000193) + operands[i].id) | 0
    this.hash = hash & 0x3fffffff
    // An index may be left from a block that has ended, and then names nothing or something else.
    const index = this.byHash.get(this.hash)
    if (index === undefined || index >= this.count) return undefined
    const known = this.values[index]
    if (known.op !== op || known.type !== type || this.epochs[index] !== epoch) return undefined
    if (known.operands.length !== operands.length || (known.data !== data && !sameData(op, known.data, data)))
      return undefined
    for (let i = 0; i < operands.length; i++) if (known.operands[i] !== operands[i]) return undefined
    return known
  }

  /** Adds the instruction that `find` has just failed to find. */
  add(instruction: Instruction, epoch: number): void {
    const index = this.count++
    this.byHash.set(this.hash, index)
    this.values[index] = instruction
    this.epochs[index] = epoch
  }
}

function hashOfData(op: Op, data: Payload): number {
  if (op === Op.Resource) return (data as { at: number }).at * 7919
  if (op !== Op.Shuffle) return 0
  let hash = 0
  const components = data as readonly number[]
  for (let i = 0; i < components.length; i++) hash = hash * 9 + components[i] + 1
  return hash * 7919
}

function sameData(op: Op, a: Payload, b: Payload): boolean {
  if (op === Op.Shuffle) return sameItems(a as readonly number[], b as readonly number[])
  if (op !== Op.ImageFetch && op !== Op.ImageSampleExplicit && op !== Op.ImageGather) return false
  const [first, second] = [a as ImageAccess, b as ImageAccess]
  return first.component === second.component && sameItems(first.roles, second.roles)
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i])
}
