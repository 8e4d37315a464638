/** Rewrites a function so that its only `Return` is its last instruction, which is what inlining needs. */
import { Builder } from '../ir/builder.ts'
import { type Block, type Instruction, type IrFunction, type Module, NO_OPERANDS } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { BOOL, VOID } from '../ir/types.ts'
import { forEachInstruction } from '../ir/walk.ts'
import { emptyList } from '../lists.ts'

/** Each one nests the rest of the function one level deeper. */
const MOST_RETURNS_MOVED = 16

function countReturns(block: Block): number {
  let count = 0
  forEachInstruction(block, ({ op }) => void (op === Op.Return && count++))
  return count
}

function alwaysReturns(block: Block): boolean {
  const last = block.at(-1)
  return last?.op === Op.Return || (last?.op === Op.If && last.blocks.every(alwaysReturns))
}

/** Moves what follows `if (…) return` into the `else`. Gives whether every return is then the last thing that runs. */
function moveReturnsToTail(block: Block): boolean {
  const at = block.findIndex(({ blocks }) => blocks.some((inner) => countReturns(inner) > 0))
  if (at < 0) return true
  const { op, blocks } = block[at]
  if (op !== Op.If) return false
  if (at < block.length - 1) {
    const leaving = blocks.findIndex(alwaysReturns)
    if (leaving < 0) return false
    const rest = block.splice(at + 1)
    if (!alwaysReturns(blocks[1 - leaving])) blocks[1 - leaving] = blocks[1 - leaving].concat(rest)
  }
  return blocks.every(moveReturnsToTail)
}

/** Without `force`, it gives up (and says so) where that would take a loop and a flag. */
export function unifyReturns(module: Module, callee: IrFunction, returnCount: number, force: boolean): boolean {
  const { body, returnType } = callee
  if (returnCount === 0 || (returnCount === 1 && body.at(-1)!.op === Op.Return)) return true
  const areTails = returnCount <= MOST_RETURNS_MOVED && moveReturnsToTail(body)
  if (!areTails && !force) return false

  const builder = new Builder(module)
  builder.at = callee.at
  const result = returnType === VOID ? undefined : builder.variable(returnType, 'result')
  const hasReturned = areTails ? undefined : builder.variable(BOOL, 'hasReturned')
  const leave = (): void => void builder.append(Op.Break, VOID, NO_OPERANDS)

  function rewrite(block: Block): void {
    for (const instruction of block) {
      if (instruction.op === Op.Return) return replaceReturn(instruction)
      const returnsBefore = returnsSeen
      builder.block.push(instruction)
      const { blocks } = instruction
      for (let i = 0; i < blocks.length; i++) blocks[i] = builder.nested(() => rewrite(blocks[i]))
      // A break leaves only the nearest loop or switch, so each one passes it on.
      if (hasReturned !== undefined && returnsSeen > returnsBefore && instruction.op !== Op.If) {
        builder.branch(builder.load(hasReturned), builder.nested(leave))
      }
    }
  }
  let returnsSeen = 0
  function replaceReturn({ operands }: Instruction): void {
    returnsSeen++
    if (result !== undefined) builder.store(result, operands[0])
    if (hasReturned === undefined) return
    builder.store(hasReturned, builder.constants.bool(true))
    leave()
  }

  if (hasReturned === undefined) {
    rewrite(body)
  } else {
    builder.store(hasReturned, builder.constants.bool(false))
    const once = builder.nested(() => rewrite(body))
    builder.loop(
      emptyList(),
      once,
      builder.nested(() => builder.append(Op.BreakUnless, VOID, [builder.constants.bool(false)])),
    )
  }
  builder.append(Op.Return, VOID, result === undefined ? NO_OPERANDS : [builder.load(result)])
  callee.body = builder.block
  return true
}
