import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { ArrayType } from '../../../ir/types.ts'
import type { TextTarget } from '../target.ts'
import { BufferPlace } from './places.ts'

/** An array that is only read, an element at a time. */
export class FetchedArray extends BufferPlace {
  private readonly fetch: (index: Instruction) => Instruction

  constructor(target: TextTarget, type: ArrayType, fetch: (index: Instruction) => Instruction) {
    super(target, type)
    this.fetch = fetch
  }

  part(index: Instruction): BufferPlace {
    return new FetchedValue(this.target, this.fetch(index))
  }
}

class FetchedValue extends BufferPlace {
  private readonly value: Instruction

  constructor(target: TextTarget, value: Instruction) {
    super(target, value.type)
    this.value = value
  }

  part(index: Instruction): BufferPlace {
    const { target, value } = this
    return new FetchedValue(target, target.builder.emit(Op.ExtractDynamic, this.typeOfPart(index), [value, index]))
  }

  override load(): Instruction {
    return this.value
  }
}
