/** The wrapper of an exported function: an entry that has parameters and a result, and takes its uniforms among them. */
import type { CompileOptions } from '../../api/options.ts'
import type { Reporter } from '../../diagnostics/reporter.ts'
import type { Place } from '../../hlsl/emit/place.ts'
import { isOutput } from '../../hlsl/types/parameters.ts'
import type { LoweringStyle } from '../../ir/back-end.ts'
import { type Instruction, type Module, NO_OPERANDS, Space } from '../../ir/module.ts'
import { Op } from '../../ir/ops.ts'
import { walkModule } from '../../ir/rewrite.ts'
import { VOID } from '../../ir/types.ts'
import type { Variable } from '../3-check/tree.ts'
import { type FunctionPlan, isResource } from '../4-interface/plain-functions.ts'
import { initializeOnce } from './lasting-statics.ts'
import { Lowering } from './lowering.ts'
import { holdsMatrices, OuterValues } from './outer-values.ts'
import { StageLowering } from './stage/index.ts'
import { Uniforms } from './uniforms.ts'
import type { StaticVariable } from './variables.ts'

export interface LoweredFunction {
  readonly module: Module
  /** The entry's parameter for each argument and uniform that is a plain value. */
  readonly values: ReadonlyMap<Variable, Instruction>
  /** The `static` variables that it reaches, and that something changes. */
  readonly state: StaticVariable[]
}

export function lowerFunction(
  plan: FunctionPlan,
  style: LoweringStyle,
  options: CompileOptions,
  reporter: Reporter,
): LoweredFunction {
  const { program, definition, uniforms } = plan
  const context = new Lowering(program, 'fragment', style, options, reporter)
  const { module } = context
  context.uniforms = new Uniforms(context, plan.resources)
  context.stageServices = new StageLowering(context, { definition, stage: 'fragment' })
  const wrapper = new Wrapper(context)
  for (const uniform of uniforms) wrapper.declareUniform(uniform)
  context.defineEntry(definition.name, definition, () => wrapper.call(plan))
  reporter.failIfErrors()

  module.entry.returnType = wrapper.outer.typeOf(context.irType(definition.result.type))
  const state = initializeOnce(context)
  wrapper.takeUniforms()
  module.entry.parameters = [...wrapper.values.values()]
  return { module, values: wrapper.values, state }
}

class Wrapper {
  readonly outer: OuterValues
  readonly values = new Map<Variable, Instruction>()
  private readonly context: Lowering
  private readonly uniforms = new Map<Variable, Instruction>()

  constructor(context: Lowering) {
    this.context = context
    this.outer = new OuterValues(context)
  }

  declareUniform(variable: Variable): void {
    const { context } = this
    const { name, type, start, id } = variable
    const { pointer } = context.module.addGlobal(name, context.irType(type), Space.Private, start)
    context.variablePlaces[id] = context.places.pointer(pointer, type)
    this.uniforms.set(variable, pointer)
  }

  call({ definition }: FunctionPlan): void {
    const { context, outer } = this
    const { builder } = context
    const places = definition.parameters.map((parameter) => this.placeOf(parameter))
    const result = context.call(definition, places)
    definition.parameters.forEach((variable, i) => {
      const pointer = this.values.get(variable)
      if (pointer?.space !== Space.Function || !holdsMatrices(pointer.type)) return
      builder.store(pointer, outer.turn(places[i].load(), pointer.type))
    })
    if (result !== undefined) builder.append(Op.Return, VOID, [outer.turn(result, outer.typeOf(result.type))])
  }

  /** Only those that the code names become parameters. */
  takeUniforms(): void {
    const { module, builder } = this.context
    const used = new Set<Instruction>()
    walkModule(module, ({ operands }) => {
      if (operands.at(0)?.op === Op.Global) used.add(operands[0])
    })
    const stores = builder.nested(() => {
      for (const [variable, pointer] of this.uniforms) {
        if (!used.has(pointer)) continue
        builder.at = variable.start
        builder.store(pointer, this.outer.turn(this.addParameter(variable), pointer.type))
      }
    })
    module.entry.body = stores.concat(module.entry.body)
  }

  private placeOf(variable: Variable): Place {
    const { context, outer } = this
    const { builder, places } = context
    if (isResource(variable)) return context.globalPlace(variable)
    const { name, type } = variable
    const parameter = this.addParameter(variable)
    if (!isOutput(variable)) return places.value(outer.turn(parameter, context.irType(type)), type)
    parameter.space = Space.Function
    if (!holdsMatrices(parameter.type)) return places.pointer(parameter, type)
    const copy = places.temporary(type, name)
    copy.store(outer.turn(builder.load(parameter), context.irType(type)))
    return copy
  }

  private addParameter(variable: Variable): Instruction {
    const { context } = this
    const type = this.outer.typeOf(context.irType(variable.type))
    const parameter = context.module.create(Op.Parameter, type, NO_OPERANDS, undefined, variable.start)
    parameter.name = variable.name
    this.values.set(variable, parameter)
    return parameter
  }
}
