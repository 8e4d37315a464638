/**
 * Puts each write that may be out of range under an `if`. Neighbouring writes with the same tests share one, and what
 * only they need moves into it, so that it holds whole statements.
 */
import type { Builder } from '../../ir/builder.ts'
import { type Block, type Instruction, type IrFunction, type Resource, Space } from '../../ir/module.ts'
import { hasEffect, isPure, Op } from '../../ir/ops.ts'
import { forEachInstruction, rootOf } from '../../ir/walk.ts'
import { appendAll } from '../../lists.ts'
import { emitTests, keyOfAll, type RangeTest } from './range-tests.ts'

/** Takes from `tests` what it has seen to, so that only reads are left. */
export function guardWrites(builder: Builder, definition: IrFunction, tests: Map<Instruction, RangeTest[]>): void {
  if (![...tests.keys()].some(({ op }) => hasEffect(op))) return
  definition.body = new WriteGuard(builder, definition, tests).rewrite(definition.body)
}

class WriteGuard {
  private readonly builder: Builder
  private readonly tests: Map<Instruction, RangeTest[]>
  private readonly useCounts = new Map<Instruction, number>()

  constructor(builder: Builder, { body }: IrFunction, tests: Map<Instruction, RangeTest[]>) {
    this.builder = builder
    this.tests = tests
    forEachInstruction(body, ({ operands }) => count(this.useCounts, operands))
  }

  rewrite(block: Block): Block {
    const output: Block = []
    let start = 0
    for (let i = 0; i < block.length; i++) {
      const { op, blocks } = block[i]
      if (!hasEffect(op)) continue
      for (let j = 0; j < blocks.length; j++) blocks[j] = this.rewrite(blocks[j])
      const tests = this.tests.get(block[i])
      if (tests === undefined) {
        appendAll(output, block.slice(start, i + 1))
      } else {
        i = this.lastWriteAlike(block, i, keyOfAll(tests))
        this.builder.block = output
        this.emitGuarded(block.slice(start, i + 1), tests)
      }
      start = i + 1
    }
    appendAll(output, block.slice(start))
    return output
  }

  /** What stands between the writes may have to run ahead of them all, so it must not read what they write. */
  private lastWriteAlike(block: Block, first: number, key: string): number {
    let last = first
    for (let i = first + 1; i < block.length && !this.useCounts.has(block[last]); i++) {
      if (!hasEffect(block[i].op)) {
        if (readsWritableResource(block[i])) break
      } else if (keyOfAll(this.tests.get(block[i]) ?? []) === key) last = i
      else break
    }
    return last
  }

  /** `steps` ends with the last of the writes, and has no other effects. */
  private emitGuarded(steps: Block, tests: RangeTest[]): void {
    const { builder } = this
    const inside = this.movableAmong(steps, tests)
    const guarded = steps.filter((step) => inside.has(step))
    const last = steps[steps.length - 1]
    appendAll(
      builder.block,
      steps.filter((step) => !inside.has(step)),
    )
    for (const step of guarded) this.dropTests(step, tests)
    builder.at = last.at
    if (!this.useCounts.has(last)) return builder.branch(emitTests(builder, tests), guarded)

    // The atomic operation's users are left as they are, since it turns into the load of its result.
    const original = builder.variable(last.type, 'original')
    builder.store(original, builder.constants.splat(last.type, 0))
    const exchange = builder.nested(() =>
      builder.store(original, builder.append(last.op, last.type, last.operands, last.data)),
    )
    builder.branch(emitTests(builder, tests), guarded.slice(0, -1).concat(exchange))
    builder.block.push(Object.assign(last, { op: Op.Load, operands: [original], data: undefined }))
  }

  private movableAmong(steps: Block, tests: RangeTest[]): Set<Instruction> {
    const inside = new Set<Instruction>()
    const usesInside = new Map<Instruction, number>()
    const tested = new Set(tests.flatMap(({ operands }) => operands))
    for (const step of steps.toReversed()) {
      const isOnlyForWrites = usesInside.get(step) === (this.useCounts.get(step) ?? -1) && !tested.has(step)
      if (!hasEffect(step.op) && !(isOnlyForWrites && mayMove(step))) continue
      inside.add(step)
      count(usesInside, step.operands)
    }
    return inside
  }

  private dropTests(access: Instruction, passed: RangeTest[]): void {
    const left = this.tests.get(access)?.filter(({ key }) => !passed.some((test) => test.key === key))
    if (left?.length) this.tests.set(access, left)
    else this.tests.delete(access)
  }
}

function count(counts: Map<Instruction, number>, operands: Instruction[]): void {
  for (const operand of operands) counts.set(operand, (counts.get(operand) ?? 0) + 1)
}

function readsWritableResource({ op, operands }: Instruction): boolean {
  if (op !== Op.Load || operands[0].space !== Space.Buffer) return op === Op.ImageRead
  return (rootOf(operands[0]).operands[0].data as Resource).isWritable
}

/** The load of a nameless variable stays beside its store, where a text target can do without the variable. */
function mayMove({ op, operands }: Instruction): boolean {
  if (op === Op.Load) return operands[0].op !== Op.Variable || operands[0].name !== ''
  return isPure(op) || op === Op.ImageRead
}
