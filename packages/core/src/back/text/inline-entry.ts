import { type Global, type Instruction, type IrFunction, Space } from '../../ir/module.ts'
import { Op, standsInNoBlock } from '../../ir/ops.ts'
import { rewriteFunction } from '../../ir/rewrite.ts'
import { forEachInstruction } from '../../ir/walk.ts'
import type { TextTarget } from './target.ts'

/** Puts the body of the user's entry function in place of the wrapper's call, unless early returns forbid it. */
export function inlineEntryFunction({ module, builder }: TextTarget): void {
  const { entry } = module
  const index = entry.body.findLastIndex(({ op, data }) => op === Op.Call && (data as IrFunction).name === entry.name)
  if (index < 0) return
  const call = entry.body[index]
  const callee = call.data as IrFunction
  const before = entry.body.slice(0, index)
  const after = entry.body.slice(index + 1)
  const finalReturn = callee.body.at(-1)?.op === Op.Return ? callee.body.at(-1) : undefined
  const isTailCall = callee.returnType.kind === 'void' && after.every(({ op }) => op === Op.Return)
  const lacksResult = callee.returnType.kind !== 'void' && finalReturn === undefined
  if (countCalls(module.functions, callee) > 1 || lacksResult || (!isTailCall && returnsEarly(callee, finalReturn))) {
    callee.name += '_body'
    return
  }

  const replacements = new Map<Instruction, Instruction>()
  callee.parameters.forEach((parameter, i) => {
    replacements.set(parameter, call.operands[i])
    lendName(parameter.name, call.operands[i])
  })
  entry.body = before.concat(callee.body, after)
  module.functions = module.functions.filter((each) => each !== callee)
  rewriteFunction(
    builder,
    entry,
    (instruction) => {
      if (instruction !== finalReturn) return undefined
      if (instruction.operands.length > 0) replacements.set(call, instruction.operands[0])
      return null
    },
    replacements,
  )
}

function lendName(name: string, argument: Instruction): void {
  if (name === '' || standsInNoBlock(argument.op)) return
  const source = argument.op === Op.Load ? argument.operands[0] : undefined
  if (source?.op === Op.Global && source.space === Space.Input) (source.data as Global).pointer.name = name
  else argument.name = name
}

function countCalls(functions: IrFunction[], callee: IrFunction): number {
  let count = 0
  for (const { body } of functions.slice(functions.indexOf(callee) + 1)) {
    forEachInstruction(body, ({ data }) => {
      if (data === callee) count++
    })
  }
  return count
}

function returnsEarly({ body }: IrFunction, finalReturn: Instruction | undefined): boolean {
  let found = false
  forEachInstruction(body, (instruction) => {
    if (instruction.op === Op.Return && instruction !== finalReturn) found = true
  })
  return found
}
