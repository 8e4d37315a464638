/**
 * WGSL evaluates an expression of constants when it compiles, and rejects the shader if that overflows, divides by
 * zero or leaves a function's domain, all of which are plain values at run time. A `var` makes an operand a
 * run-time one. A `let` would not do: Firefox looks through it, at an index and wherever there are overrides.
 */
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
  const { module, builder, mutableVariables } = target
  /** The variables that are given a known value, and their loads. */
  const held = new Map<Instruction, Instruction>()
  const expressions = new Set<Instruction>()
  function isKnown(value: Instruction): boolean {
    if (value.op === Op.Global) return (value.data as Global).isConstant
    return isConstant(value.op) || value.op === Op.SpecConstant || expressions.has(value)
  }

  function noteVariables(instruction: Instruction): void {
    const { op, operands } = instruction
    const [first, second] = operands
    if (op === Op.Store && first.op === Op.Variable && (isKnown(second) || held.has(second))) {
      if (module.specConstants.length > 0) mutableVariables.add(first)
      else held.set(first, held.get(second) ?? second)
    } else if (op === Op.Load && held.has(first)) {
      held.set(instruction, held.get(first)!)
    } else if (
      (op === Op.Access || op === Op.ExtractDynamic) &&
      held.has(second) &&
      !isIndexOf(first, held.get(second)!)
    ) {
      mutableVariables.add(second.operands[0])
    }
  }

  rewriteModule(builder, (instruction) => {
    const { op, operands } = instruction
    noteVariables(instruction)
    const risky = riskyOperand(target, instruction, isKnown)
    if (risky >= 0) operands[risky] = atRunTime(target, operands[risky])
    const isEvaluated = isFormula(op) || isAddress(op) || op === Op.Load
    if (!isEvaluated || operands.length === 0 || !operands.every(isKnown)) return undefined
    if (cannotFail(instruction)) expressions.add(instruction)
    else operands[0] = atRunTime(target, operands[0])
    return undefined
  })
}

function atRunTime({ builder, mutableVariables }: Target, value: Instruction): Instruction {
  const variable = builder.variable(value.type, 'operand')
  mutableVariables.add(variable)
  builder.store(variable, value)
  return builder.load(variable)
}

function cannotFail({ op, type, operands }: Instruction): boolean {
  if (op === Op.Load || isAddress(op) || isRearrangement(op) || op === Op.Transpose || op === Op.Select) return true
  if (op === Op.Not || op === Op.And || op === Op.Or || op === Op.Any || op === Op.All) return true
  if (isComparison(op)) return true
  return op === Op.Convert && scalarOf(operands[0].type).class !== 'float' && scalarOf(type) !== F16
}

/** The index of an operand that WGSL checks by itself, whatever the others are, and may reject; else -1. */
function riskyOperand(target: Target, instruction: Instruction, isKnown: (value: Instruction) => boolean): number {
  const { op, type, operands } = instruction
  if (operands.length < 2 || !isKnown(operands[1])) return -1
  const values = constantComponents(operands[1])
  switch (op) {
    case Op.Access:
    case Op.ExtractDynamic:
      return isIndexOf(operands[0], operands[1]) ? -1 : 1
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

function isIndexOf(whole: Instruction, index: Instruction): boolean {
  return areBelow(constantComponents(index), partCount(whole.type) || 2 ** 31)
}

function areBelow(values: number[] | undefined, limit: number): boolean {
  return values?.every((value) => value >= 0 && value < limit) ?? false
}

function ascend(lows: number[] | undefined, highs: number[] | undefined): boolean {
  return lows !== undefined && highs !== undefined && lows.every((low, i) => low < highs[i])
}
