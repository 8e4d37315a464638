import { Builder } from '../ir/builder.ts'
import { fold } from '../ir/fold.ts'
import type { Instruction, Module } from '../ir/module.ts'
import { isPure, Op } from '../ir/ops.ts'
import type { Payload } from '../ir/payloads.ts'
import type { Type } from '../ir/types.ts'
import { peephole } from './peepholes.ts'
import { ValueTable } from './value-table.ts'

/** A builder that never computes a pure value again where an earlier result is visible. */
export class SharingBuilder extends Builder {
  readonly values: ValueTable

  constructor(module: Module) {
    super(module)
    this.values = new ValueTable(module.bound >> 1)
  }

  override emit(op: Op, type: Type, operands: Instruction[], data?: Payload): Instruction {
    return (
      fold(this, op, type, operands, data) ??
      peephole(this, op, type, operands, data) ??
      this.append(op, type, operands, data)
    )
  }

  override append(op: Op, type: Type, operands: Instruction[], data?: Payload): Instruction {
    if (!isPure(op)) return super.append(op, type, operands, data)
    const known = this.values.find(op, type, operands, data, 0)
    if (known !== undefined) return known
    const instruction = super.append(op, type, operands, data)
    this.values.add(instruction, 0)
    return instruction
  }

  /** Emits a pure instruction that already exists, and gives what now stands for it. */
  adopt(instruction: Instruction): Instruction {
    const { op, type, operands, data } = instruction
    return (
      fold(this, op, type, operands, data) ?? peephole(this, op, type, operands, data) ?? this.share(instruction, 0)
    )
  }

  /** Emits an instruction that already exists, unless one just like it has the same version. */
  share(instruction: Instruction, version: number): Instruction {
    const known = this.values.find(instruction.op, instruction.type, instruction.operands, instruction.data, version)
    if (known !== undefined) return known
    this.values.add(instruction, version)
    this.block.push(instruction)
    return instruction
  }
}
