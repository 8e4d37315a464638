import { isCommutative } from '../ir/fold.ts'
import type { Instruction } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { Derivative, ImageAccess, Payload } from '../ir/payloads.ts'
import type { Type } from '../ir/types.ts'

const NONE = -1

/**
 * The values that are visible at a point of a function, found by what they compute.
 * A `version` tells apart the reads of something that changes. Entries leave in the reverse of the order they came.
 */
export class ValueTable {
  size = 0
  private readonly heads: number[]
  private readonly values: Instruction[] = []
  private readonly hashes: number[] = []
  private readonly versions: number[] = []
  private readonly nexts: number[] = []
  /** Of the last search. */
  private hash = 0

  constructor(expectedSize: number) {
    this.heads = new Array<number>(1 << (32 - Math.clz32(expectedSize | 15))).fill(NONE)
  }

  find(op: Op, type: Type, operands: Instruction[], data: Payload, version: number): Instruction | undefined {
    const hash = (this.hash = hashOf(op, operands, data, version))
    for (let entry = this.heads[hash & (this.heads.length - 1)]; entry !== NONE; entry = this.nexts[entry]) {
      if (this.hashes[entry] !== hash || this.versions[entry] !== version) continue
      const value = this.values[entry]
      if (value.op !== op || value.type !== type || !sameOperands(value, operands)) continue
      if (value.data === data || sameData(op, value.data, data)) return value
    }
    return undefined
  }

  /** Adds the value that the last search did not find. */
  add(value: Instruction, version: number): void {
    const entry = this.size++
    const bucket = this.hash & (this.heads.length - 1)
    this.values[entry] = value
    this.hashes[entry] = this.hash
    this.versions[entry] = version
    this.nexts[entry] = this.heads[bucket]
    this.heads[bucket] = entry
  }

  truncate(size: number): void {
    while (this.size > size) {
      const entry = --this.size
      this.heads[this.hashes[entry] & (this.heads.length - 1)] = this.nexts[entry]
    }
  }
}

/** The order of the operands does not count, so that `a + b` meets `b + a`. */
function hashOf(op: Op, operands: Instruction[], data: Payload, version: number): number {
  let hash = op + Math.imul(version, 0x2c1b3c6d)
  for (let i = 0; i < operands.length; i++) {
    const mixed = Math.imul(operands[i].id, 0x9e3779b1)
    hash = (hash + (mixed ^ (mixed >>> 15))) | 0
  }
  if (typeof data === 'number') hash += Math.imul(data, 0x297a2d39)
  else if (op === Op.Resource) hash += (data as { at: number }).at << 4
  return hash & 0x3fffffff
}

function sameOperands(value: Instruction, operands: Instruction[]): boolean {
  const own = value.operands
  if (own.length === 2 && own[0] === operands[1] && own[1] === operands[0] && isCommutative(value.op)) return true
  return sameItems(own, operands)
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false
  return true
}

function sameData(op: Op, a: Payload, b: Payload): boolean {
  switch (op) {
    case Op.Shuffle:
      return sameItems(a as readonly number[], b as readonly number[])
    case Op.Derivative: {
      const { axis, precision } = a as Derivative
      return axis === (b as Derivative).axis && precision === (b as Derivative).precision
    }
    case Op.ImageFetch:
    case Op.ImageSample:
    case Op.ImageSampleExplicit:
    case Op.ImageGather: {
      const { roles, component } = a as ImageAccess
      return component === (b as ImageAccess).component && sameItems(roles, (b as ImageAccess).roles)
    }
    default:
      return false
  }
}
