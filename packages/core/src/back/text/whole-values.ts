/**
 * The IR reads and writes a buffer leaf by leaf. Where an aggregate is declared there just as it is as a value, this
 * joins the leaves again, and lets one struct declaration serve for both.
 */
import { type Block, type Instruction, Space } from '../../ir/module.ts'
import { hasEffect, Op } from '../../ir/ops.ts'
import { rewriteModule } from '../../ir/rewrite.ts'
import { partCount, type Type, VOID } from '../../ir/types.ts'
import type { TextTarget } from './target.ts'

export function joinLeaves(target: TextTarget): void {
  if (target.module.resources.length === 0) return
  joinStores(target)
  joinLoads(target)
}

/** The pointer to the aggregate that `pointer` is part number `index` of. */
function wholeOf(pointer: Instruction, index: number): Instruction | undefined {
  if (pointer.op !== Op.Access || pointer.space !== Space.Buffer) return undefined
  const [whole, part] = pointer.operands
  const isAggregate = whole.type.kind === 'struct' || whole.type.kind === 'array'
  return isAggregate && part.op === Op.Constant && part.data === index ? whole : undefined
}

/** The aggregate whose parts, in order, are just what these loads or stores reach. */
function commonWhole(target: TextTarget, accesses: Instruction[], op: Op): Instruction | undefined {
  const whole = accesses[0]?.op === op ? wholeOf(accesses[0].operands[0], 0) : undefined
  if (whole === undefined || partCount(whole.type) !== accesses.length) return undefined
  if (whole.op === Op.Global && !target.readsBuffersWhole) return undefined
  const isComplete = accesses.every(
    (access, i) => access.op === op && !target.builtinCalls.has(access) && wholeOf(access.operands[0], i) === whole,
  )
  return isComplete ? whole : undefined
}

function shareDeclaration(target: TextTarget, value: Type, stored: Type): boolean {
  if (value === stored) return true
  if (value.kind === 'array' && stored.kind === 'array') {
    return value.length === stored.length && shareDeclaration(target, value.element, stored.element)
  }
  if (value.kind !== 'struct' || stored.kind !== 'struct' || value.hasLayout) return false
  const shared = target.sharedStructs.get(value)
  if (shared !== undefined) return shared === stored
  const isAlike =
    value.name === stored.name &&
    value.members.length === stored.members.length &&
    value.members.every(
      ({ name, type }, i) => name === stored.members[i].name && shareDeclaration(target, type, stored.members[i].type),
    )
  if (isAlike) target.sharedStructs.set(value, stored)
  return isAlike
}

function joinStores(target: TextTarget): void {
  const { builder } = target
  const joined = new Set<Instruction>()
  let run: Instruction[] = []
  let block: Block | undefined

  function joinEndOfRun(): boolean {
    const [pointer] = run.at(-1)!.operands
    const count = pointer.op === Op.Access ? partCount(pointer.operands[0].type) : 0
    if (count < 2 || wholeOf(pointer, count - 1) === undefined) return false
    const stores = run.slice(-count)
    const whole = commonWhole(target, stores, Op.Store)
    if (whole === undefined) return false
    const parts = stores.map((store) => store.operands[1])
    const source = commonSource(parts)
    const isAlike = source !== undefined && shareDeclaration(target, source.type, whole.type)
    const value = isAlike ? source : builder.append(Op.Construct, whole.type, parts)
    for (const store of stores) joined.add(store)
    run.splice(-count, count, builder.append(Op.Store, VOID, [whole, value]))
    return true
  }

  rewriteModule(builder, (instruction) => {
    const { op, operands } = instruction
    const isBufferStore = op === Op.Store && operands[0].space === Space.Buffer
    const interrupts = op === Op.Load ? operands[0].space === Space.Buffer : hasEffect(op) && !isBufferStore
    if (run.length > 0 && (interrupts || block !== builder.block)) run = []
    block = builder.block
    if (!isBufferStore) return undefined
    block.push(instruction)
    run.push(instruction)
    while (joinEndOfRun());
    return null
  })
  if (joined.size > 0) rewriteModule(builder, (instruction) => (joined.has(instruction) ? null : undefined))
}

/** The value that `parts` were taken from, in order. */
export function commonSource(parts: Instruction[]): Instruction | undefined {
  const [source] = parts[0].operands
  const isWhole = parts.every(({ op, operands, data }, i) => op === Op.Extract && operands[0] === source && data === i)
  return isWhole ? source : undefined
}

function joinLoads(target: TextTarget): void {
  const { builder } = target
  /** The loads that would still give the same value. */
  const current = new Set<Instruction>()
  let block: Block | undefined
  rewriteModule(builder, (instruction) => {
    const { op, type, operands } = instruction
    if (current.size > 0 && (hasEffect(op) || block !== builder.block)) current.clear()
    block = builder.block
    if (op === Op.Load && operands[0].space === Space.Buffer) current.add(instruction)
    if (op !== Op.Construct || !operands.every((part) => current.has(part))) return undefined
    const whole = commonWhole(target, operands, Op.Load)
    if (whole === undefined || !shareDeclaration(target, type, whole.type)) return undefined
    const load = builder.append(Op.Load, type, [whole])
    load.name = instruction.name
    current.add(load)
    return load
  })
}
