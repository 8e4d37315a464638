import { type Instruction, type IrFunction, type Module, Space } from '../../ir/module.ts'
import { converges, hasEffect, isControlFlow, Op } from '../../ir/ops.ts'
import { forEachInstruction } from '../../ir/walk.ts'

/** What running an instruction or a function involves, apart from its own local variables. */
export enum Effect {
  None = 0,
  /** Of memory that outlives the function: private, workgroup, buffers and images. */
  ReadsShared = 1,
  WritesShared = 2,
  /** The result depends on which invocations take part. */
  Converges = 4,
  Loops = 8,
  HasBarrier = 16,
}

export class Effects {
  private readonly functions = new Map<IrFunction, Effect>()

  constructor(module: Module) {
    for (const each of module.functions) {
      let effects = Effect.None
      forEachInstruction(each.body, (instruction) => {
        effects |= this.of(instruction)
      })
      this.functions.set(each, effects)
    }
  }

  /** Its blocks are not counted. */
  of({ op, operands, data }: Instruction): Effect {
    switch (op) {
      case Op.Load:
        return operands[0].space === Space.Function ? Effect.None : Effect.ReadsShared
      case Op.Store:
        return operands[0].space === Space.Function ? Effect.None : Effect.WritesShared
      case Op.ImageRead:
        return Effect.ReadsShared
      case Op.Barrier:
        return Effect.WritesShared | Effect.HasBarrier
      case Op.Call:
        return this.functions.get(data as IrFunction)!
      case Op.Loop:
        return Effect.Loops
      default:
        if (converges(op)) return Effect.Converges
        return hasEffect(op) && !isControlFlow(op) ? Effect.WritesShared : Effect.None
    }
  }
}

export function passesPointers(call: Instruction): boolean {
  return call.operands.some((operand) => operand.space !== Space.None)
}
