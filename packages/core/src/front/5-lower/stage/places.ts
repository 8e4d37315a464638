/** What the wrapper passes for the parameters of an entry point. */
import { zeroOf } from '../../../hlsl/emit/convert.ts'
import { Place } from '../../../hlsl/emit/place.ts'
import { type Type, typeName } from '../../../hlsl/types/types.ts'
import type { Instruction } from '../../../ir/module.ts'
import type { Split } from '../../4-interface/stage/plan.ts'
import type { Transfer } from './transfer.ts'

/** Loading it reads the stage's inputs, and storing to it writes the outputs. */
export class VaryingPlace extends Place {
  private readonly transfer: Transfer
  private readonly input: Split | undefined
  private readonly output: Split | undefined

  constructor(transfer: Transfer, type: Type, input: Split | undefined, output: Split | undefined) {
    super(transfer.context, type)
    this.transfer = transfer
    this.input = input
    this.output = output
  }

  load(): Instruction {
    return this.input === undefined ? zeroOf(this.context, this.type) : this.transfer.read(this.input)
  }

  store(value: Instruction): void {
    if (this.output !== undefined) this.transfer.write(this.output, value)
  }
}

/** A geometry shader's stream, which has methods and no value. */
export class StreamPlace extends Place {
  readonly vertex: Split
  readonly index: number

  constructor(transfer: Transfer, type: Type, vertex: Split, index: number) {
    super(transfer.context, type)
    this.vertex = vertex
    this.index = index
  }

  override get isGlobal(): boolean {
    return true
  }

  load(): Instruction {
    return refuseStreamCopy(this)
  }

  store(): void {
    refuseStreamCopy(this)
  }
}

export function refuseStreamCopy({ context, type }: Place): never {
  const message = `a '${typeName(type)}' cannot be copied; pass the entry point's own stream as an 'inout' parameter`
  return context.reporter.fail('unsupported', message, context.builder.at)
}
