/** Small functions that a pass adds to a module, so that what takes several steps still reads as one where it is used. */
import { Builder } from '../ir/builder.ts'
import { type Instruction, type IrFunction, NO_OPERANDS } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { VOID } from '../ir/types.ts'

/** A function of its operands alone. */
export interface Helper {
  readonly name: string
  readonly parameterNames: readonly string[]
  readonly emit: (builder: Builder, operands: Instruction[]) => Instruction
}

export function signatureOf({ name }: Helper, operands: Instruction[]): string {
  return `${name}(${operands.map(({ type }) => type.id).join()})`
}

export class HelperFunctions {
  private readonly builder: Builder
  private readonly bySignature = new Map<string, IrFunction>()

  constructor(builder: Builder) {
    this.builder = builder
  }

  call(helper: Helper, operands: Instruction[]): Instruction {
    const signature = signatureOf(helper, operands)
    let callee = this.bySignature.get(signature)
    if (callee === undefined) this.bySignature.set(signature, (callee = this.define(helper, operands)))
    return this.builder.append(Op.Call, callee.returnType, operands, callee)
  }

  private define({ name, parameterNames, emit }: Helper, operands: Instruction[]): IrFunction {
    const { module, at } = this.builder
    const parameters = operands.map(({ type }, i) => {
      const parameter = module.create(Op.Parameter, type, NO_OPERANDS, undefined, at)
      parameter.name = parameterNames[i]
      return parameter
    })
    const builder = new Builder(module)
    builder.at = at
    const result = emit(builder, parameters.slice())
    builder.append(Op.Return, VOID, [result])
    const callee: IrFunction = { name, parameters, returnType: result.type, body: builder.block, at }
    // A new list, since the caller is still walking the old one.
    module.functions = [callee, ...module.functions]
    return callee
  }
}
