import type { Instruction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { ImageAccess, Payload } from '../ir/payloads.ts'
import type { Type } from '../ir/types.ts'
import { emptyList } from '../memory/lists.ts'

/** The values that are already computed and still visible, by what computes them. */
export class ValueTable {
  private readonly byHash = new Map<number, number>()
  private readonly values = emptyList<Instruction>()
  /** Tells apart equal loads that saw different memory. */
  private readonly epochs: number[] = []
  private hash = 0

  /** `forgetSince` takes this, at the end of a block. */
  get mark(): number {
    return this.values.length
  }

  forgetSince(mark: number): void {
    this.values.length = mark
    this.epochs.length = mark
  }

  find(op: Op, type: Type, operands: Instruction[], data: Payload, epoch: number): Instruction | undefined {
    let hash = op + type.id * 256 + epoch * 65599 + hashOfData(op, data)
    for (let i = 0; i < operands.length; i++) hash = (Math.imul(hash, 0x01000193) + operands[i].id) | 0
    this.hash = hash & 0x3fffffff
    // An index may be left from a block that has ended, and then names nothing or something else.
    const index = this.byHash.get(this.hash)
    if (index === undefined || index >= this.values.length) return undefined
    const known = this.values[index]
    if (known.op !== op || known.type !== type || this.epochs[index] !== epoch) return undefined
    if (known.operands.length !== operands.length || !sameData(op, known.data, data)) return undefined
    for (let i = 0; i < operands.length; i++) if (known.operands[i] !== operands[i]) return undefined
    return known
  }

  /** Adds the instruction that `find` has just failed to find. */
  add(instruction: Instruction, epoch: number): void {
    this.byHash.set(this.hash, this.values.length)
    this.values.push(instruction)
    this.epochs.push(epoch)
  }
}

function hashOfData(op: Op, data: Payload): number {
  if (typeof data === 'number') return data * 7919
  if (op === Op.Resource) return (data as { at: number }).at * 7919
  if (op !== Op.Shuffle) return 0
  let hash = 0
  for (const component of data as readonly number[]) hash = hash * 9 + component + 1
  return hash * 7919
}

function sameData(op: Op, a: Payload, b: Payload): boolean {
  if (a === b) return true
  if (op === Op.Shuffle) return sameItems(a as readonly number[], b as readonly number[])
  if (op !== Op.ImageFetch && op !== Op.ImageSampleExplicit && op !== Op.ImageGather) return false
  const [first, second] = [a as ImageAccess, b as ImageAccess]
  return first.component === second.component && sameItems(first.roles, second.roles)
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i])
}
