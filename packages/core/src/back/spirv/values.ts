import { WHOLE_FILE } from '../../diagnostics/span.ts'
import { Instruction, NO_OPERANDS } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { Type } from '../../ir/types.ts'
import { objectTable } from '../../lists.ts'

/** What the writer knows of each instruction. It is kept here because the IR must not change: WGSL reads it too. */
export class ValueTable {
  /** SPIR-V's id, or 0 until the first mention. */
  readonly ids: Int32Array
  readonly isLive: Uint8Array
  /** For a load from a promoted variable, or a needless phi: the value that it gives. */
  readonly replacements: (Instruction | undefined)[]
  /** For a promoted variable: its value at the point that the walk has reached. */
  readonly contents: Instruction[]
  private bound: number

  constructor(bound: number, mostNewValues: number) {
    this.bound = bound
    this.ids = new Int32Array(bound + mostNewValues)
    this.isLive = new Uint8Array(bound + mostNewValues)
    this.replacements = objectTable(bound + mostNewValues)
    this.contents = objectTable(mostNewValues > 0 ? bound : 0) as Instruction[]
  }

  resolve(value: Instruction): Instruction {
    let resolved = value
    for (let next = this.replacements[value.id]; next !== undefined; next = this.replacements[next.id]) resolved = next
    return resolved
  }

  /** A parameter of a basic block. It has one operand for each of the block's predecessors. */
  phi(type: Type, operands: Instruction[]): Instruction {
    return new Instruction(this.bound++, Op.Parameter, type, operands, undefined, WHOLE_FILE)
  }

  /** A constant with no parts, which is written as `OpConstantNull`. */
  zero(type: Type): Instruction {
    return new Instruction(this.bound++, Op.ConstantComposite, type, NO_OPERANDS, undefined, WHOLE_FILE)
  }
}
