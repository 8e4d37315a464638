/**
 * Lowering passes values through nameless variables, and turns `&&`, `||` and `?:` into branches that store to one.
 * This undoes both. No operation traps in a browser, so a branch with no effects may run whatever the condition is.
 */
import type { Builder } from '../../ir/builder.ts'
import { fold } from '../../ir/fold/index.ts'
import { type Block, type Instruction, Space } from '../../ir/module.ts'
import { hasEffect, Op, readsTexels } from '../../ir/ops.ts'
import { isSplatOf, rewriteModule } from '../../ir/rewrite.ts'
import { BOOL } from '../../ir/types.ts'
import { rootOf } from '../../ir/walk.ts'
import type { TextTarget } from './target.ts'
import { Effect, Effects, passesPointers } from './effects.ts'

/** `select` runs both of its arms, so larger ones stay branches. */
const MOST_SELECT_INSTRUCTIONS = 24
const MOST_LOGICAL_INSTRUCTIONS = 256
/** A load and a negation may stand between the store of a left operand and its branch. */
const FIRST_STORE_DISTANCE = 3

interface StoredValue {
  readonly value: Instruction
  readonly block: Block
}

export function removeTemporaries({ module, builder }: TextTarget): void {
  const effects = new Effects(module)
  const stored = new Map<Instruction, StoredValue>()

  rewriteModule(builder, (instruction) => {
    const { op, type, operands, data } = instruction
    if (op === Op.Extract || op === Op.Shuffle) return fold(builder, op, type, operands, data)
    if (op === Op.Load) {
      const known = stored.get(operands[0])
      return known?.block === builder.block ? known.value : undefined
    }
    if (op === Op.Store) {
      if (isTemporary(operands[0])) stored.set(operands[0], { value: operands[1], block: builder.block })
      else stored.delete(rootOf(operands[0]))
    } else if (op === Op.Call) {
      for (const argument of operands) stored.delete(argument)
    } else if (op === Op.If && flattenChoice(builder, effects, instruction)) {
      const [variable, value] = builder.block.at(-1)!.operands
      stored.set(variable, { value, block: builder.block })
      return null
    }
    return undefined
  })
}

function isTemporary({ op, name }: Instruction): boolean {
  return op === Op.Variable && name === ''
}

/** Emits a branch that only chooses a temporary's value as one store, if it can. */
function flattenChoice(builder: Builder, effects: Effects, branch: Instruction): boolean {
  const [whenTrue, whenFalse] = branch.blocks
  const last = whenTrue.at(-1) ?? whenFalse.at(-1)
  if (last?.op !== Op.Store || !isTemporary(last.operands[0])) return false
  const variable = last.operands[0]
  if (variable.type.kind !== 'scalar' && variable.type.kind !== 'vector') return false
  const trueValue = valueAfter(whenTrue, variable, builder.block)
  const falseValue = valueAfter(whenFalse, variable, builder.block)
  if (trueValue === undefined || falseValue === undefined) return false
  if (!branch.blocks.every((arm) => mayAlwaysRun(arm, variable, effects))) return false

  for (const arm of branch.blocks) {
    for (let i = 0; i < arm.length - 1; i++) builder.block.push(arm[i])
  }
  builder.store(variable, choose(builder, branch.operands[0], trueValue, falseValue))
  return true
}

function valueAfter(arm: Block, variable: Instruction, outer: Block): Instruction | undefined {
  const candidates = arm.length > 0 ? arm.slice(-1) : outer.slice(-FIRST_STORE_DISTANCE)
  const store = candidates.findLast(({ op }) => hasEffect(op))
  return store?.op === Op.Store && store.operands[0] === variable ? store.operands[1] : undefined
}

function mayAlwaysRun(arm: Block, variable: Instruction, effects: Effects): boolean {
  const isLogical = variable.type === BOOL
  if (arm.length > (isLogical ? MOST_LOGICAL_INSTRUCTIONS : MOST_SELECT_INSTRUCTIONS)) return false
  const ownVariables = new Set<Instruction>()
  for (let i = 0; i < arm.length - 1; i++) {
    const instruction = arm[i]
    const { op, operands } = instruction
    if ((effects.of(instruction) & ~Effect.ReadsShared) !== 0) return false
    if (op === Op.Variable) ownVariables.add(instruction)
    else if (op === Op.Store) {
      if (!ownVariables.has(rootOf(operands[0]))) return false
    } else if (op === Op.Call) {
      if (!isLogical || passesPointers(instruction)) return false
    } else if (hasEffect(op) || (!isLogical && isCostly(instruction))) return false
  }
  return !ownVariables.has(variable)
}

function isCostly({ op, operands }: Instruction): boolean {
  if (op === Op.Load) return operands[0].space === Space.Workgroup
  return readsTexels(op)
}

function choose(builder: Builder, condition: Instruction, whenTrue: Instruction, whenFalse: Instruction): Instruction {
  if (whenTrue.type === BOOL) {
    if (whenFalse === condition || isSplatOf(whenFalse, 0)) return builder.binary(Op.And, condition, whenTrue)
    if (whenTrue === condition || isSplatOf(whenTrue, 1)) return builder.binary(Op.Or, condition, whenFalse)
    if (condition.op === Op.Not) return choose(builder, condition.operands[0], whenFalse, whenTrue)
  }
  return builder.select(condition, whenTrue, whenFalse)
}
