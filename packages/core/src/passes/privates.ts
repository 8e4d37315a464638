import { type Block, type Global, type Instruction, type Module, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { VOID } from '../ir/types.ts'
import { forEachInstruction } from '../ir/walk.ts'

/** Makes a local of each wanted private global that only the entry point uses, so that it can be split and forwarded. */
export function localizePrivates(module: Module, isWanted: (pointer: Instruction) => boolean): void {
  const candidates = new Set<Instruction>()
  for (const { pointer, isConstant } of module.globals) {
    if (pointer.space === Space.Private && !isConstant && isWanted(pointer)) candidates.add(pointer)
  }
  if (candidates.size === 0) return
  const { entry } = module
  for (const callee of module.functions) {
    if (callee !== entry) forEachInstruction(callee.body, ({ operands }) => candidates.delete(operands[0]))
  }
  const declarations: Block = []
  for (const pointer of candidates) {
    const { initializer } = pointer.data as Global
    pointer.op = Op.Variable
    pointer.space = Space.Function
    pointer.data = undefined
    declarations.push(pointer)
    if (initializer !== undefined)
      declarations.push(module.create(Op.Store, VOID, [pointer, initializer], undefined, pointer.at))
  }
  module.globals = module.globals.filter(({ pointer }) => !candidates.has(pointer))
  forEachInstruction(entry.body, (instruction) => {
    if (instruction.op === Op.Access) instruction.space = instruction.operands[0].space
  })
  entry.body = declarations.concat(entry.body)
}
