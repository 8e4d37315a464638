/**
 * WGSL evaluates an expression of constants when it compiles, and rejects the shader if that overflows, divides by
 * zero or leaves a function's domain, all of which are plain values at run time. A `let` makes an operand a run-time one.
 */
import type { Builder } from '../../../ir/builder.ts'
import type { Global, Instruction } from '../../../ir/module.ts'
import { isAddress, isComparison, isConstant, isFormula, isRearrangement, Op } from '../../../ir/ops.ts'
import { constantComponents, rewriteModule } from '../../../ir/rewrite.ts'
import { F16, partCount, scalarOf } from '../../../ir/types.ts'
import type { Target } from '../target.ts'

const MOST_SUBGROUP_LANES = 128

/** No constant expression gives an infinity or a NaN, so the entry point stores such initial values. */
export function deferNonFiniteInitializers({ module, builder }: Target): void {
  const finite = new Set<Instruction>()
  function isFinite(constant: Instruction): boolean {
    if (constant.op === Op.Constant) return Number.isFinite(Number(constant.data))
    if (!finite.has(constant) && constant.operands.every(isFinite)) finite.add(constant)
    return finite.has(constant)
  }

  const stores = builder.nested(() => {
    for (const global of module.globals) {
      if (global.initializer === undefined || isFinite(global.initializer)) continue
      builder.at = global.pointer.at
      builder.store(global.pointer, global.initializer)
      global.initializer = undefined
      global.isConstant = false
    }
  })
  module.entry.body = stores.concat(module.entry.body)
}

export function guardConstantExpressions(target: Target): void {
  const { builder } = target
  const expressions = new Set<Instruction>()
  function isKnown(value: Instruction): boolean {
    if (value.op === Op.Global) return (value.data as Global).isConstant
    return isConstant(value.op) || value.op === Op.SpecConstant || expressions.has(value)
  }

  rewriteModule(builder, (instruction) => {
    const { op, operands } = instruction
    const risky = riskyOperand(target, instruction, isKnown)
    if (risky >= 0) operands[risky] = atRunTime(builder, operands[risky])
    const isEvaluated = isFormula(op) || isAddress(op) || op === Op.Load
    if (!isEvaluated || operands.length === 0 || !operands.every(isKnown)) return undefined
    if (cannotFail(instruction)) expressions.add(instruction)
    else operands[0] = atRunTime(builder, operands[0])
    return undefined
  })
}

function atRunTime(builder: Builder, value: Instruction): Instruction {
  const variable = builder.variable(value.type, 'operand')
  builder.store(variable, value)
  return builder.load(variable)
}

function cannotFail({ op, type, operands }: Instruction): boolean {
  if (op === Op.Load || isAddress(op) || isRearrangement(op) || op === Op.Transpose || op === Op.Select) return true
  if (op === Op.Not || op === Op.And || op === Op.Or || op === Op.Any || op === Op.All) return true
  if (isComparison(op)) return true
  if (op === Op.Convert) return scalarOf(operands[0].type).class !== 'float' && scalarOf(type) !== F16
  // Integers wrap, but a literal alone is of an abstract type, which does not.
  const wraps = op === Op.Add || op === Op.Subtract || op === Op.Multiply
  return wraps && scalarOf(type).class !== 'float' && !operands.every((operand) => isConstant(operand.op))
}

/** The index of an operand that WGSL checks by itself, whatever the others are, and may reject; else -1. */
function riskyOperand(target: Target, instruction: Instruction, isKnown: (value: Instruction) => boolean): number {
  const { op, type, operands } = instruction
  if (operands.length < 2 || !isKnown(operands[1])) return -1
  const values = constantComponents(operands[1])
  switch (op) {
    case Op.Access:
    case Op.ExtractDynamic:
      return areBelow(values, partCount(operands[0].type) || 2 ** 31) ? -1 : 1
    case Op.ShiftLeft:
    case Op.ShiftRight:
      return areBelow(values, 32) ? -1 : 1
    case Op.Divide:
    case Op.Remainder:
      return scalarOf(type).class === 'float' || values?.includes(0) === false ? -1 : 1
    case Op.Subgroup:
      return target.builtinCalls.has(instruction) && !areBelow(values, MOST_SUBGROUP_LANES) ? 1 : -1
    case Op.Clamp:
      return isKnown(operands[2]) && !ascend(values, constantComponents(operands[2])) ? 1 : -1
    case Op.SmoothStep:
      return isKnown(operands[0]) && !ascend(constantComponents(operands[0]), values) ? 1 : -1
    default:
      return -1
  }
}

function areBelow(values: number[] | undefined, limit: number): boolean {
  return values?.every((value) => value >= 0 && value < limit) ?? false
}

function ascend(lows: number[] | undefined, highs: number[] | undefined): boolean {
  return lows !== undefined && highs !== undefined && lows.every((low, i) => low < highs[i])
}
