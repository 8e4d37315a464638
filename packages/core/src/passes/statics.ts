/** Makes `static` variables into constants or into locals of the entry point, where their uses allow. */
import { Builder } from '../ir/builder.ts'
import { type Global, type Instruction, type IrFunction, type Module, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { forEachInstruction, rootOf } from './blocks.ts'

function isVariableStatic(global: Global): boolean {
  return global.pointer.space === Space.Private && !global.isConstant
}

export function markUnwrittenStatics(module: Module): void {
  const candidates = module.globals.filter((global) => isVariableStatic(global) && global.initializer !== undefined)
  if (candidates.length === 0) return
  const written = new Set<Instruction>()
  const noteWrites = (instruction: Instruction): void => {
    if (instruction.op < Op.Store) return
    for (const operand of instruction.operands) if (operand.space === Space.Private) written.add(rootOf(operand))
  }
  for (const fn of module.functions) forEachInstruction(fn.body, noteWrites)
  for (const global of candidates) global.isConstant = !written.has(global.pointer)
}

/** `others` are the functions that the entry point may still call. */
export function localizeStatics(module: Module, others: Iterable<IrFunction>): void {
  if (!module.globals.some(isVariableStatic)) return
  const shared = new Set<Instruction>()
  const noteUses = (instruction: Instruction): void => {
    for (const operand of instruction.operands) if (operand.op === Op.Global) shared.add(operand)
  }
  for (const fn of others) forEachInstruction(fn.body, noteUses)

  const builder = new Builder(module)
  const remaining: Global[] = []
  for (const global of module.globals) {
    const { pointer, initializer } = global
    if (!isVariableStatic(global) || shared.has(pointer)) {
      remaining.push(global)
      continue
    }
    pointer.op = Op.Variable
    pointer.space = Space.Function
    pointer.data = undefined
    builder.block.push(pointer)
    if (initializer !== undefined) builder.store(pointer, initializer)
  }
  module.globals = remaining
  module.entry.body = builder.block.concat(module.entry.body)
}
