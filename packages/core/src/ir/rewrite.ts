import { emptyList } from '../lists.ts'
import type { Builder } from './builder.ts'
import type { Block, Instruction, IrFunction, Module } from './module.ts'
import { Op } from './ops.ts'
import { forEachInstruction } from './walk.ts'

export function walkModule(module: Module, visit: (instruction: Instruction) => void): void {
  for (const { body } of module.functions) forEachInstruction(body, visit)
}

/** Gives what replaces the instruction, `null` to drop it, or `undefined` to keep it. It may emit code before it. */
export type Rewriter = (instruction: Instruction) => Instruction | null | undefined

/** Visits each instruction after its blocks, with its operands already replaced. */
export function rewriteFunction(
  builder: Builder,
  target: IrFunction,
  visit: Rewriter,
  replacements = new Map<Instruction, Instruction>(),
): void {
  function replaceOperands({ operands }: Instruction): void {
    for (let i = 0; i < operands.length; i++) operands[i] = replacements.get(operands[i]) ?? operands[i]
  }

  function rewriteBlock(block: Block): Block {
    const output: Block = emptyList()
    for (const instruction of block) {
      const { blocks } = instruction
      if (replacements.size > 0) replaceOperands(instruction)
      for (let i = 0; i < blocks.length; i++) blocks[i] = rewriteBlock(blocks[i])
      builder.block = output
      builder.at = instruction.at
      const result = visit(instruction)
      if (result === undefined) output.push(instruction)
      else if (result !== null) replacements.set(instruction, result)
    }
    return output
  }

  target.body = rewriteBlock(target.body)
}

export function rewriteModule(builder: Builder, visit: Rewriter): void {
  for (const each of builder.module.functions) rewriteFunction(builder, each, visit)
}

/** The components of a constant scalar or vector. */
export function constantComponents(value: Instruction): number[] | undefined {
  if (value.op === Op.Constant) return [Number(value.data)]
  if (value.op !== Op.ConstantComposite || value.type.kind !== 'vector') return undefined
  return value.operands.map((part) => Number(part.data))
}

/** It is a constant scalar or vector with `expected` in each component. */
export function isSplatOf(value: Instruction, expected: number): boolean {
  return constantComponents(value)?.every((component) => Object.is(component, expected)) ?? false
}
