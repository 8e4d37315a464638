/**
 * Turns the jumps that end a block early into structure, so that the block can stand in the middle of another:
 * the returns of an inlined function, and the continues of an unrolled loop.
 */
import type { Builder } from '../ir/builder.ts'
import { type Block, type Instruction, NO_OPERANDS } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { SwitchCases } from '../ir/payloads.ts'
import { BOOL, VOID } from '../ir/types.ts'
import { endsWith } from './blocks.ts'

export type Jump = Op.Return | Op.Continue | Op.Break

/** Each guard that takes in the code after it nests that code one deeper. */
const MAX_GUARDS = 24

function captures(control: Op, jump: Jump): boolean {
  return control === Op.Loop ? jump !== Op.Return : control === Op.Switch && jump === Op.Break
}

/** Whether a jump of this kind leaves the block. */
export function hasJump(block: Block, jump: Jump): boolean {
  for (const instruction of block) {
    if (instruction.op === jump) return true
    if (instruction.op < Op.If || captures(instruction.op, jump)) continue
    for (const inner of instruction.blocks) if (hasJump(inner, jump)) return true
  }
  return false
}

/** Puts what `emit` emits in the place of each jump of this kind that leaves the block. */
export function replaceJumps(builder: Builder, block: Block, jump: Jump, emit: (old: Instruction) => void): void {
  for (const instruction of block) {
    if (instruction.op < Op.If || captures(instruction.op, jump)) continue
    for (const inner of instruction.blocks) replaceJumps(builder, inner, jump, emit)
  }
  if (!endsWith(block, jump)) return
  const outer = builder.block
  builder.block = block
  emit(block.pop()!)
  builder.block = outer
}

/** A block that does the same, but runs off its end where this one jumps. A return must carry no value. */
export function removeJumps(builder: Builder, block: Block, jump: Op.Return | Op.Continue): Block {
  removeFinalJumps(block, jump, MAX_GUARDS)
  if (!hasJump(block, jump)) return block
  return builder.nested(() => {
    const hasJumped = builder.variable(BOOL, 'done')
    builder.store(hasJumped, builder.constants.bool(false))
    emitBreakable(builder, jumpsToBreaks(builder, block, jump, hasJumped, false))
  })
}

/** Emits a switch with one case, which a break can leave. */
export function emitBreakable(builder: Builder, block: Block): void {
  const cases: SwitchCases = { values: [[]], defaultIndex: 0, hint: 'none' }
  builder.append(Op.Switch, VOID, [builder.constants.uint(0)], cases).blocks = [block]
}

/** Makes `if (c) { jump } rest` into `if (c) {} else { rest }`, and drops the jumps that nothing follows. */
function removeFinalJumps(block: Block, jump: Jump, guardsLeft: number): void {
  let guards = guardsLeft
  for (let i = 0; i < block.length - 1 && guards > 0; i++) {
    const { op, blocks } = block[i]
    if (op !== Op.If) continue
    const other = alwaysJumps(blocks[0], jump) ? 1 : alwaysJumps(blocks[1], jump) ? 0 : -1
    if (other < 0) continue
    const rest = block.splice(i + 1)
    if (!alwaysJumps(blocks[other], jump)) {
      if (blocks[other].length > 0 && blocks[other].at(-1)!.op >= Op.Break) continue
      blocks[other] = blocks[other].concat(rest)
    }
    guards--
  }
  if (endsWith(block, jump)) block.pop()
  if (endsWith(block, Op.If) || endsWith(block, Op.Switch)) {
    for (const inner of block[block.length - 1].blocks) removeFinalJumps(inner, jump, guards)
  }
}

function alwaysJumps(block: Block, jump: Jump): boolean {
  if (!endsWith(block, Op.If)) return endsWith(block, jump)
  const [whenTrue, whenFalse] = block[block.length - 1].blocks
  return alwaysJumps(whenTrue, jump) && alwaysJumps(whenFalse, jump)
}

/** A break leaves only the nearest loop or switch, so `hasJumped` passes it on from those within the block. */
function jumpsToBreaks(builder: Builder, block: Block, jump: Jump, hasJumped: Instruction, isNested: boolean): Block {
  const outer = builder.block
  const result: Block = []
  builder.block = result
  for (const instruction of block) {
    if (instruction.op === jump) {
      if (isNested) builder.store(hasJumped, builder.constants.bool(true))
      builder.append(Op.Break, VOID, NO_OPERANDS)
      break
    }
    result.push(instruction)
    const { op, blocks } = instruction
    if (blocks.length === 0 || captures(op, jump)) continue
    const catchesBreaks = op !== Op.If
    if (catchesBreaks && !blocks.some((inner) => hasJump(inner, jump))) continue
    for (let i = 0; i < blocks.length; i++) {
      blocks[i] = jumpsToBreaks(builder, blocks[i], jump, hasJumped, isNested || catchesBreaks)
    }
    if (catchesBreaks) emitBreakIf(builder, hasJumped)
  }
  builder.block = outer
  return result
}

export function emitBreakIf(builder: Builder, flag: Instruction): void {
  builder.branch(builder.load(flag), [builder.module.create(Op.Break, VOID, NO_OPERANDS, undefined, builder.at)])
}
