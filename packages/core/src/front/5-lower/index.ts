import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import { type LoweringStyle, PLAIN_LOWERING } from '../../ir/back-end.ts'
import type { Instruction, Module } from '../../ir/module.ts'
import { isConstant, Op } from '../../ir/ops.ts'
import type { Scalar } from '../../ir/payloads.ts'
import type { ConstantEvaluator } from '../3-check/tree.ts'
import type { InterfacePlan, InterfaceUse } from '../4-interface/index.ts'
import { lowerValue } from './expressions.ts'
import { Lowering } from './lowering.ts'
import { StageLowering } from './stage/index.ts'
import { Uniforms } from './uniforms.ts'

export interface LoweredEntryPoint extends InterfaceUse {
  readonly module: Module
}

/** Turns an entry point, and only what it can reach, into IR. */
export function lower(
  plan: InterfacePlan,
  style: LoweringStyle,
  options: CompileOptions,
  reporter: Reporter,
): LoweredEntryPoint {
  const context = new Lowering(plan.program, plan.entry.stage, style, options, reporter)
  context.uniforms = new Uniforms(context, plan.resources)
  const stage = new StageLowering(context, plan.entry)
  context.stageServices = stage
  stage.lowerEntry(plan.stage)
  reporter.failIfErrors()
  return { module: context.module, implicitBuiltins: stage.implicitBuiltins, readMembers: context.uniforms.readMembers }
}

/** The checker's constants are lowered into a module of their own, so that the compiler has one constant folder. */
export function createEvaluator(options: CompileOptions, reporter: Reporter): ConstantEvaluator {
  let context: Lowering | undefined
  return (expression) => {
    context ??= new Lowering(
      {
        globals: [],
        blocks: [],
        functions: [],
        coherentTypes: [],
        namedStages: new Map(),
        techniques: new Map(),
        variableCount: 0,
      },
      'compute',
      PLAIN_LOWERING,
      options,
      reporter,
    )
    context.builder.block = []
    const value = lowerValue(context, expression)
    return isConstant(value.op) ? scalarsOf(value) : undefined
  }
}

function scalarsOf({ op, data, operands }: Instruction): Scalar[] {
  return op === Op.Constant ? [data as Scalar] : operands.flatMap(scalarsOf)
}
