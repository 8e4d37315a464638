/** An unrolled loop has nothing to `continue`, so that sets a flag instead, under which the rest of the round is skipped. */
import type { Builder } from '../../ir/builder.ts'
import type { Block, Instruction } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { BOOL } from '../../ir/types.ts'

/** It takes the instructions of `body` for its own. */
export function withoutContinues(builder: Builder, body: Block): Block {
  if (!body.some(continues)) return body
  return builder.nested(() => {
    const isSkipped = builder.variable(BOOL, 'is_skipped')
    builder.store(isSkipped, builder.constants.bool(false))
    emitWithFlag(builder, body, isSkipped)
  })
}

/** An inner loop keeps its own jumps. */
function continues({ op, blocks }: Instruction): boolean {
  return op === Op.Continue || (op !== Op.Loop && blocks.some((block) => block.some(continues)))
}

function emitWithFlag(builder: Builder, block: Block, isSkipped: Instruction): void {
  const outer = builder.block
  for (const instruction of block) {
    if (instruction.op === Op.Continue) {
      builder.store(isSkipped, builder.constants.bool(true))
      break
    }
    builder.block.push(instruction)
    if (!continues(instruction)) continue
    instruction.blocks = instruction.blocks.map((inner) =>
      builder.nested(() => emitWithFlag(builder, inner, isSkipped)),
    )
    if (instruction === block.at(-1)) break
    const rest: Block = []
    builder.branch(builder.unary(Op.Not, builder.load(isSkipped)), rest)
    builder.block = rest
  }
  builder.block = outer
}
