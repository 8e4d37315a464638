import type { CompileOptions } from '../../api/options.ts'
import type { Reflection } from '../../api/reflection.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Module } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import type { Scalar } from '../../ir/payloads.ts'
import type { ConstantEvaluator, Program } from '../3-check/tree.ts'
import type { DeclaredResource } from '../4-interface/bindings.ts'
import { planResources } from '../4-interface/resources.ts'
import type { EntryPoint } from '../4-interface/stage/index.ts'
import { lowerValue } from './expressions.ts'
import { Lowering, type Target } from './lowering.ts'
import { StageLowering } from './stage/index.ts'
import { Uniforms } from './uniforms.ts'

export interface LoweredEntryPoint {
  readonly module: Module
  readonly resources: DeclaredResource[]
  reflectStage(): Pick<Reflection, 'inputs' | 'outputs' | 'builtins'>
}

/** Turns an entry point, and only what it can reach, into IR. */
export function lower(
  program: Program,
  entry: EntryPoint,
  target: Target,
  options: CompileOptions,
  reporter: Reporter,
): LoweredEntryPoint {
  const context = new Lowering(program, entry.stage, target, options, reporter)
  context.uniforms = new Uniforms(context, planResources(program, entry.definition, reporter))
  const stage = new StageLowering(context, entry)
  context.stageServices = stage
  stage.lowerEntry()
  reporter.failIfErrors()
  return { module: context.module, resources: context.uniforms.resources, reflectStage: () => stage.reflect() }
}

/** The checker's constants are lowered into a module of their own, so that the compiler has one constant folder. */
export function createEvaluator(options: CompileOptions, reporter: Reporter): ConstantEvaluator {
  let context: Lowering | undefined
  return (expression) => {
    context ??= new Lowering(
      { globals: [], blocks: [], functions: [], variableCount: 0 },
      'compute',
      'spirv',
      options,
      reporter,
    )
    context.builder.block = []
    const value = lowerValue(context, expression)
    return value.op === Op.Constant ? (value.data as Scalar) : undefined
  }
}
