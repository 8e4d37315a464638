import { type Instruction, type IrFunction, type Module, NO_OPERANDS } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { forEachInstruction } from '../../../ir/walk.ts'

/** For each function, its parameter for each of the globals that it or its callees used. */
export type PassedGlobals = Map<IrFunction, Map<Instruction, Instruction>>

/** Makes the globals parameters, from the entry down to where they are used, as no variable can hold a texture. */
export function passDown(module: Module, globals: ReadonlySet<Instruction>): PassedGlobals {
  const passed: PassedGlobals = new Map()
  for (const each of module.functions) {
    const own = new Map<Instruction, Instruction>()
    const parameterFor = (global: Instruction): Instruction => {
      if (!own.has(global)) own.set(global, module.create(Op.Parameter, global.type, NO_OPERANDS, undefined, each.at))
      return own.get(global)!
    }
    forEachInstruction(each.body, (instruction) => {
      const needed = instruction.op === Op.Call ? passed.get(instruction.data as IrFunction) : undefined
      const operands = [...instruction.operands, ...(needed?.keys() ?? [])]
      if (!operands.some((operand) => globals.has(operand))) return
      instruction.operands = operands.map((operand) => (globals.has(operand) ? parameterFor(operand) : operand))
    })
    each.parameters = [...each.parameters, ...own.values()]
    passed.set(each, own)
  }
  return passed
}
