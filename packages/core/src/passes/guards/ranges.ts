/**
 * Outside a resource, a write does nothing and a read gives zero. A Vulkan device can see to that, but a browser only
 * keeps the access somewhere within the resource. That makes a stray read harmless, so it needs no branch.
 */
import { Builder } from '../../ir/builder.ts'
import type { Instruction, IrFunction, Module } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { rewriteFunction } from '../../ir/rewrite.ts'
import { forEachInstruction } from '../../ir/walk.ts'
import { guardWrites } from './guard-writes.ts'
import { Knowledge } from './knowledge.ts'
import { emitTests, isBufferAccess, isTexelAccess, keyOfAll, type RangeTest, rangeTestsFor } from './range-tests.ts'
import { mayLeaveResource } from './robust-features.ts'

export function guardRanges(module: Module): void {
  const builder = new Builder(module)
  for (const definition of module.functions) {
    const tests = findTests(module, definition)
    if (tests.size === 0) continue
    guardWrites(builder, definition, tests)
    guardReads(builder, definition, tests)
  }
}

function findTests(module: Module, definition: IrFunction): Map<Instruction, RangeTest[]> {
  const tests = new Map<Instruction, RangeTest[]>()
  const suspects = new Set<Instruction>()
  forEachInstruction(definition.body, (instruction) => {
    if (isTexelAccess(instruction) || (isBufferAccess(instruction) && mayLeaveResource(instruction.operands[0]))) {
      suspects.add(instruction)
    }
  })
  if (suspects.size === 0) return tests
  const knowledge = new Knowledge(module)
  knowledge.walk(definition, (instruction) => {
    const needed = suspects.has(instruction) ? rangeTestsFor(instruction, knowledge) : undefined
    if (needed?.length) tests.set(instruction, needed)
  })
  return tests
}

interface GuardedValue {
  readonly value: Instruction
  readonly condition: Instruction
}

function guardReads(builder: Builder, definition: IrFunction, tests: Map<Instruction, RangeTest[]>): void {
  const conditionsByBlock = new Map<Instruction[], Map<string, Instruction>>()
  const guarded = new Map<Instruction, GuardedValue>()
  const replacements = new Map<Instruction, Instruction>()

  function conditionFor(needed: RangeTest[]): Instruction {
    const conditions = conditionsByBlock.get(builder.block) ?? new Map<string, Instruction>()
    conditionsByBlock.set(builder.block, conditions)
    const key = keyOfAll(needed)
    let condition = conditions.get(key)
    if (condition === undefined) {
      // An index may itself be a read that has been guarded.
      const current = needed.map((test) => ({
        ...test,
        operands: test.operands.map((each) => replacements.get(each) ?? each),
      }))
      conditions.set(key, (condition = emitTests(builder, current)))
      if (condition.op !== Op.Constant) condition.name = 'in_range'
    }
    return condition
  }

  function orZero(condition: Instruction, { op, type, data, name }: Instruction, operands: Instruction[]): Instruction {
    const value = builder.append(op, type, operands, data)
    const chosen = builder.append(Op.Select, type, [condition, value, builder.constants.splat(type, 0)])
    chosen.name = name
    guarded.set(chosen, { value, condition })
    return chosen
  }

  /** A buffer is read leaf by leaf, and one choice can serve for all the leaves of a struct. */
  function guardWhole(construct: Instruction): Instruction | undefined {
    const condition = guarded.get(construct.operands[0])?.condition
    if (condition === undefined || construct.operands.some((part) => guarded.get(part)?.condition !== condition))
      return undefined
    return orZero(
      condition,
      construct,
      construct.operands.map((part) => guarded.get(part)!.value),
    )
  }

  function guard(instruction: Instruction): Instruction | undefined {
    if (instruction.op === Op.Construct) return guardWhole(instruction)
    const needed = tests.get(instruction)
    return needed && orZero(conditionFor(needed), instruction, instruction.operands)
  }

  rewriteFunction(builder, definition, guard, replacements)
}
